//! `sproing solid`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;
use sproing_core::solids::modal::ModalSolid;
use sproing_core::solids::{Material, Shape, Solid};
use sproing_core::{Patch, analysis};
use sproing_elements::{Effort, cautions, solve};
use sproing_files::mesh::{MATERIALS, Size, material_named};
use sproing_files::{count, patch};
use sproing_shapes::{Mesh, Object, Real};

use crate::destination::{self, Destination};
use crate::input;
use crate::outcome::Outcome;
use crate::terminal::{is_standard_stream, warn};

/// A wall may be so thin and so thick, as shares of the size.
const WALLS: RangeInclusive<f64> = 0.001..=0.2;

#[derive(Args)]
pub struct Options {
    /// An OBJ, STL, glTF or PLY file, - for standard input, or one of tuning-fork, wine-glass, mug, handbell,
    /// church-bell, cymbal, marimba-bar, bar, plate, cube, bowl and bell
    mesh: PathBuf,
    /// The patch file to write, or - for standard output
    #[arg(short, long, value_name = "PATCH")]
    output: PathBuf,
    /// What it is made of [default: a built-in object's own, or bronze]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(MATERIALS.map(|(name, _)| name)))]
    material: Option<String>,
    /// Its longest side, from 0.01 to 100 [default: its own, or the size that rings at middle C]
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    size: Option<f64>,
    /// Make a wall this thick of the file's surface, or with 0 take it as closed [default: 2% of an open one's size]
    #[arg(long, value_name = "METRES", allow_hyphen_values = true)]
    wall: Option<f64>,
    /// Write a lattice of tetrahedra instead of the true modes, with so many cubes along that side, from 1 to 48
    #[arg(long, value_name = "N")]
    resolution: Option<usize>,
}

/// What is to ring.
struct Subject {
    mesh: Mesh,
    size: Size,
    real: Option<Real>,
    effort: Effort,
}

pub fn run(options: &Options) -> Result<Outcome> {
    let path = &options.output;
    destination::refuse_to_overwrite(&options.mesh, path)?;
    if let Some(size) = options.size {
        Material::BRONZE.check_at(size)?;
    }
    let subject = match options.mesh.to_str().and_then(Object::named) {
        Some(object) if !options.mesh.is_file() => built_in(&object, options)?,
        _ => from_file(options)?,
    };
    let material = options.material.as_deref().or(subject.real.map(|real| real.material));
    let (material_name, material) = MATERIALS[material.and_then(material_named).unwrap_or(0)];

    let name = patch_name(&options.mesh);
    let (patch, contents, metres) = match options.resolution {
        Some(resolution) => lattice(&subject, material, resolution, &name),
        None => true_modes(&subject, material, &name),
    }?;
    let (program, remark) = analysis::examine(&patch).context("at that size it cannot be played")?;
    if let Some(remark) = remark {
        warn(remark.words);
    }

    let text = patch::write(&patch);
    if is_standard_stream(path) {
        return Ok(text.into());
    }
    let file = save(&text, path).with_context(|| destination::cannot_write(path))?;
    let decimals = if metres < 1.0 { 3 } else { 2 };
    let report = format!(
        "{contents}, {}, {}; {metres:.decimals$} m of {material_name}, {:.2} Hz\n",
        count(patch.masses.len(), "mass"),
        count(patch.springs.len(), "spring"),
        program.pitch_hz(),
    );
    Ok(Outcome { report, file: Some(file) })
}

fn built_in(object: &Object, options: &Options) -> Result<Subject> {
    ensure!(options.wall.is_none(), "--wall is for a model from a file, and {} is built in", object.name);
    let mesh = (object.mesh)();
    let size = options.size.or(object.real.map(|_| mesh.size() / 1000.0)).map_or(Size::USUAL, Size::Metres);
    Ok(Subject { mesh, size, real: object.real, effort: Effort::for_object(object) })
}

fn from_file(options: &Options) -> Result<Subject> {
    let wall_share = |own_metres: Option<f64>| match (options.wall, options.size.or(own_metres)) {
        (Some(0.0), _) => Some(0.0),
        (wall, metres) => Some(wall? / metres?).filter(|share| WALLS.contains(share)),
    };
    let model = input::model(&options.mesh)?
        .finish_with(wall_share)
        .with_context(|| options.mesh.display().to_string())?;
    let metres = options.size.or(model.metres);
    if options.wall.is_some() && wall_share(model.metres).is_none() {
        let metres = metres.context("the file does not say how large it is, so --wall needs --size")?;
        let [least, most] = [WALLS.start(), WALLS.end()].map(|share| (share * metres) as f32);
        bail!("at that size the wall must be 0, or between {least} and {most} metres");
    }
    for note in &model.notes {
        warn(note);
    }
    let size = metres.map_or(Size::USUAL, |metres| Size::Metres((metres * model.growth).min(100.0)));
    Ok(Subject { mesh: model.mesh, size, real: None, effort: Effort::USUAL })
}

/// Returns the solid, and its size in metres. `pitch` is the frequency that sets the size, if that is not known.
fn solved(
    subject: &Subject,
    material: Material,
    effort: Effort,
    pitch: fn(&ModalSolid) -> f64,
) -> Result<(ModalSolid, f64)> {
    let vibrations =
        Arc::new(solve(&subject.mesh, material.poissons_ratio, effort).context("the model will not ring")?);
    // A built-in object has been checked against another program.
    if subject.real.is_none() {
        for caution in cautions(&vibrations) {
            warn(caution);
        }
    }
    let blow_seconds = subject.real.map(|real| real.blow_seconds);
    let at_size = |metres| ModalSolid::new(Arc::clone(&vibrations), material, metres, blow_seconds);
    let metres = subject.size.metres(pitch(&at_size(1.0)?));
    Ok((at_size(metres)?, metres))
}

/// Returns the patch, what it holds, and its size in metres.
fn true_modes(subject: &Subject, material: Material, name: &str) -> Result<(Patch, String, f64)> {
    let (solid, metres) = solved(subject, material, subject.effort, ModalSolid::note_hz)?;
    let (point, direction) = solid.sweet_spot();
    let patch = solid.patch(name, point, direction);
    let contents = count(patch.springs.len(), "mode");
    Ok((patch, contents, metres))
}

/// The same, for a lattice that is retuned to the true lowest mode.
fn lattice(
    subject: &Subject,
    material: Material,
    resolution: usize,
    name: &str,
) -> Result<(Patch, String, f64)> {
    let shape = Shape::new(&subject.mesh.vertices, &subject.mesh.triangles)?;
    let filled = Solid::with_resolution(&shape, material, 1.0, resolution)?;
    let (true_solid, metres) =
        solved(subject, material, Effort { modes: 6, ..subject.effort }, ModalSolid::lowest_hz)?;
    let solid = filled.retuned(material, metres, true_solid.lowest_hz())?;
    if solid.parts() > 1 {
        warn(format!("Struts join the {} pieces of its mesh.", solid.parts()));
    }
    Ok((solid.patch(name), format!("{} tetrahedra", solid.tetrahedra().next().unwrap_or(0)), metres))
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
