//! `sproing solid`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};
use clap::Args;
use clap::builder::PossibleValuesParser;
use sproing_core::analysis;
use sproing_core::solids::{Shape, Solid};
use sproing_files::mesh::{self, MATERIALS, SHAPES, Size};
use sproing_files::{count, patch};

use crate::input;
use crate::output::{self, Destination, warn};

#[derive(Args)]
pub struct Options {
    /// An OBJ or STL file, - for standard input, or one of bar, plate, cube, bowl and bell
    mesh: PathBuf,
    /// The patch file to write, or - for standard output
    #[arg(short, long, value_name = "PATCH")]
    output: PathBuf,
    /// What it is made of
    #[arg(long, default_value = "bronze", ignore_case = true, value_parser = PossibleValuesParser::new(MATERIALS.map(|(name, _)| name)))]
    material: String,
    /// Its longest side, from 0.01 to 100 [default: the size that rings at middle C]
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    size: Option<f64>,
    /// Cubes along that side, from 1 to 48 [default: the most that run in real time]
    #[arg(long, value_name = "N")]
    resolution: Option<usize>,
}

pub fn run(options: &Options) -> Result<String> {
    let Options { mesh: source, output: path, .. } = options;
    output::spare(source, path)?;
    let material = MATERIALS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(&options.material))
        .unwrap_or(&MATERIALS[0]);
    let mould = match (shape(source)?, options.resolution) {
        (shape, Some(resolution)) => Solid::with_resolution(&shape, material.1, 1.0, resolution)?,
        (shape, None) => Solid::new(&shape, material.1, 1.0)?,
    };
    let (solid, metres) =
        options.size.map_or(Size::USUAL, Size::Metres).cast(&mould, material.1).map_err(Error::msg)?;
    let name =
        source.file_stem().filter(|stem| *stem != "-").map_or("Solid".into(), |stem| stem.to_string_lossy());
    let patch = solid.patch(&name);
    let (_, remark) = analysis::examine(&patch).context("at that size it cannot be played")?;
    remark.iter().for_each(|remark| warn(&remark.words));
    if solid.parts() > 1 {
        warn(&format!("Struts join the {} pieces of its mesh.", solid.parts()));
    }

    let text = patch::write(&patch);
    if path == Path::new("-") {
        return Ok(text);
    }
    let write = || {
        let destination = Destination::open(path)?;
        destination.file().write_all(text.as_bytes())?;
        destination.keep()
    };
    write().with_context(|| format!("cannot write {}", path.display()))?;
    Ok(format!(
        "{} tetrahedra, {}, {}; {metres:.2} m of {}, {:.2} Hz\n",
        solid.tetrahedra().next().unwrap_or(0),
        count(patch.masses.len(), "mass"),
        count(patch.springs.len(), "spring"),
        material.0,
        solid.pitch_hz(),
    ))
}

/// A file comes before a built-in shape of the same name.
fn shape(path: &Path) -> Result<Shape> {
    if let Some((_, shape)) =
        SHAPES.iter().find(|(name, _)| path.as_os_str().eq_ignore_ascii_case(name) && !path.is_file())
    {
        return Ok(shape());
    }
    let bytes = input::bytes(path, mesh::MAX_BYTES)?;
    mesh::Reader::new(bytes)
        .and_then(mesh::Reader::finish)
        .map_err(|cause| anyhow!("{}: {cause}", path.display()))
}
