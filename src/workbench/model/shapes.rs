//! The generators, which add a whole shape that plays at once.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};
use sproing_core::builders::Shape;
use sproing_core::{Mallet, Mic, Patch, Spring};

use super::arranging::{insert, move_selection};
use super::building::set_first_level;
use super::draft::Draft;
use super::edit_error::EditError;
use super::numbers::parse_number;
use super::part::Part;
use super::position::position_of;

pub const ALL: [Shape; 7] =
    [Shape::String, Shape::StiffString, Shape::Ring, Shape::Net, Shape::Skin, Shape::Plate, Shape::Bar];
const MAX_TENSION_PERCENT: f64 = 95.0;
const MIC_HEIGHT_METRES: f64 = 0.4;
/// How far under the lowest mass a new shape goes.
const CLEARANCE_METRES: f64 = 0.7;
/// The spring that joins a shape would swing a bead at this frequency. It passes the sound on, and leaves both their character.
const JOINT_HZ: f64 = 260.0;
const BEAD_KILOGRAMS: f64 = 0.001;

pub fn name(shape: Shape) -> &'static str {
    match shape {
        Shape::String => "String",
        Shape::Ring => "Ring",
        Shape::Net => "Net",
        Shape::Bar => "Bar",
        Shape::Skin => "Round skin",
        Shape::Plate => "Plate",
        Shape::StiffString => "Stiff string",
    }
}

pub fn parse_size(shape: Shape, typed: &str) -> Result<usize, EditError> {
    let (least, most) = shape.sizes();
    match typed.trim().parse() {
        Ok(size) if (least..=most).contains(&size) => Ok(size),
        _ => Err(EditError::ShapeSize { shape: name(shape), least, most }),
    }
}

/// Reads a percentage, and returns it as a share.
pub fn parse_tension(shape: Shape, typed: &str) -> Result<f64, EditError> {
    // Only a bar is stiff without tension.
    let least_percent = if shape == Shape::Bar { 0.0 } else { 1.0 };
    match parse_number(typed) {
        Ok(percent) if (least_percent..=MAX_TENSION_PERCENT).contains(&percent) => Ok(percent / 100.0),
        _ => Err(EditError::ShapeTension { least_percent, most_percent: MAX_TENSION_PERCENT }),
    }
}

/// Puts a shape under what is there, with a mallet and a microphone, and selects it.
pub fn add_shape(draft: &mut Draft, shape: Shape, size: usize, tension: f64) {
    let lowest = draft.patch.masses.iter().map(|mass| mass.position[1]).reduce(f64::min);
    // A whole number of decimetres keeps it on the grid.
    let height = lowest.map_or(0.0, |lowest| ((lowest - CLEARANCE_METRES) * 10.0).floor() / 10.0);
    let added = playable(shape, size, tension);
    if added.bending > 0.0 {
        draft.patch_mut().engine = added.engine;
        draft.patch_mut().bending = added.bending;
    }
    insert(draft, added);
    move_selection(draft, DVec3::Y * height);
}

/// The same, but hung by a spring from the selected mass, or else from the one that is played. It has no mallet of its own.
pub fn join_shape(draft: &mut Draft, shape: Shape, size: usize, tension: f64) -> Result<(), EditError> {
    let patch = &draft.patch;
    let free = |index: &usize| !patch.masses[*index].fixed;
    let selected = draft.selection.iter().filter_map(|part| part.as_mass()).filter(free).collect::<Vec<_>>();
    let played = patch
        .exciters
        .first()
        .and_then(|exciter| patch.masses.iter().position(|mass| mass.id == exciter.aim().0));
    let chosen = if let [only] = selected[..] { Some(only) } else { played };
    let from = chosen.or((0..patch.masses.len()).find(free)).ok_or(EditError::NothingToJoin)?;
    let from = patch.masses[from].clone();
    let has_exciter = !patch.exciters.is_empty();

    add_shape(draft, shape, size, tension);
    let Some(mallet) = draft.patch.exciters.last().cloned() else { return Ok(()) };
    let to = mallet.aim().0;
    let offset = DVec3::from(from.position) - position_of(&draft.patch, to);
    move_selection(draft, DVec3::new(offset.x, 0.0, offset.z));
    if has_exciter {
        draft.selection.remove(&Part::Exciter(draft.patch.exciters.len() - 1));
        draft.patch_mut().exciters.pop();
    }
    let kilograms = from.mass.unwrap_or_default().min(BEAD_KILOGRAMS);
    draft.patch_mut().springs.push(Spring::new(&from.id, to, kilograms * (TAU * JOINT_HZ).powi(2)));
    Ok(())
}

fn playable(shape: Shape, size: usize, tension: f64) -> Patch {
    let mut patch = shape.build(size, tension);
    // It is struck and heard off every line of symmetry, and away from the rim, where little moves. But a bar is
    // played on its top rail: struck beside that, it would twist at a pitch too near the one it is tuned to.
    let sideways = if shape == Shape::Bar { 0.0 } else { 1.0 };
    // A string's bead is on a node of some partial if its number shares a factor with the number of springs.
    let is_string = matches!(shape, Shape::String | Shape::StiffString);
    let springs = patch.springs.len();
    let is_off_nodes =
        |bead: usize| !is_string || (1..springs).all(|partial| !(partial * bead).is_multiple_of(springs));
    let struck = nearest_free_mass(&patch, dvec3(-0.6, 0.2, -0.3 * sideways), &is_off_nodes);
    let heard = nearest_free_mass(&patch, dvec3(0.45, 0.2, 0.35 * sideways), &is_off_nodes);

    let mut mic = Mic::new(&heard, (position_of(&patch, &heard) + MIC_HEIGHT_METRES * DVec3::Y).into());
    mic.gain = match shape {
        // In a net the push spreads out, so less of it reaches any one bead.
        Shape::Net | Shape::Skin => 1.0 + size as f64 / 3.0,
        Shape::Plate => 1.5 + size as f64 / 2.0,
        Shape::Bar => 2.0,
        Shape::String | Shape::StiffString | Shape::Ring => 1.5,
    };
    patch.exciters.push(Mallet::new(&struck, DVec3::NEG_Y.into()).into());
    patch.mics.push(mic);
    set_first_level(&mut patch);
    patch
}

/// Returns its id. Only masses whose index `may_be` allows are tried.
fn nearest_free_mass(patch: &Patch, point: DVec3, may_be: &dyn Fn(usize) -> bool) -> String {
    let distance = |index: &usize| point.distance(patch.masses[*index].position.into());
    let allowed = (0..patch.masses.len()).filter(|&index| !patch.masses[index].fixed && may_be(index));
    let nearest = allowed.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map(|index| patch.masses[index].id.clone()).unwrap_or_default()
}
