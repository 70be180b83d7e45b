//! `sproing solid`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::PossibleValuesParser;
use sproing_core::analysis;
use sproing_core::solids::Solid;
use sproing_files::mesh::{MATERIALS, Size};
use sproing_files::{count, patch};

use crate::destination::{self, Destination};
use crate::input;
use crate::outcome::Outcome;
use crate::terminal::{is_standard_stream, warn};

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

pub fn run(options: &Options) -> Result<Outcome> {
    let path = &options.output;
    destination::refuse_to_overwrite(&options.mesh, path)?;
    let (material_name, material) = MATERIALS
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(&options.material))
        .expect("clap takes only these names");

    // It is filled at any size first, since the size that rings at middle C depends on the mesh.
    let shape = input::shape(&options.mesh)?;
    let filled = match options.resolution {
        Some(resolution) => Solid::with_resolution(&shape, material, 1.0, resolution)?,
        None => Solid::new(&shape, material, 1.0)?,
    };
    let size = options.size.map_or(Size::USUAL, Size::Metres);
    let (solid, metres) = size.cast(&filled, material)?;

    let patch = solid.patch(&patch_name(&options.mesh));
    let (_, remark) = analysis::examine(&patch).context("at that size it cannot be played")?;
    if let Some(remark) = remark {
        warn(remark.words);
    }
    if solid.parts() > 1 {
        warn(format!("Struts join the {} pieces of its mesh.", solid.parts()));
    }

    let text = patch::write(&patch);
    if is_standard_stream(path) {
        return Ok(text.into());
    }
    let file = save(&text, path).with_context(|| destination::cannot_write(path))?;
    let report = format!(
        "{} tetrahedra, {}, {}; {metres:.2} m of {material_name}, {:.2} Hz\n",
        solid.tetrahedra().next().unwrap_or(0),
        count(patch.masses.len(), "mass"),
        count(patch.springs.len(), "spring"),
        solid.pitch_hz(),
    );
    Ok(Outcome { report, file: Some(file) })
}

fn patch_name(mesh: &Path) -> String {
    match mesh.file_stem() {
        Some(stem) if !is_standard_stream(stem) => stem.to_string_lossy().into_owned(),
        _ => "Solid".to_owned(),
    }
}

fn save(text: &str, path: &Path) -> io::Result<Destination> {
    let destination = Destination::open(path)?;
    destination.file().write_all(text.as_bytes())?;
    Ok(destination)
}
