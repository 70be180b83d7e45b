//! The generators, which add a whole string, ring, net or bar that plays at once.

use glam::{DVec3, dvec3};
use sproing_core::builders::Shape;
use sproing_core::{Mallet, Mass, Mic, Patch};

use super::arranging::{insert, move_selection};
use super::draft::Draft;
use super::edit_error::EditError;
use super::numbers::parse_number;
use super::position::position_of;

pub const ALL: [Shape; 4] = [Shape::String, Shape::Ring, Shape::Net, Shape::Bar];
const MAX_TENSION_PERCENT: f64 = 95.0;
const MIC_HEIGHT_METRES: f64 = 0.4;
/// How far under the lowest mass a new shape goes.
const CLEARANCE_METRES: f64 = 0.7;

pub fn name(shape: Shape) -> &'static str {
    match shape {
        Shape::String => "String",
        Shape::Ring => "Ring",
        Shape::Net => "Net",
        Shape::Bar => "Bar",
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
    insert(draft, playable(shape, size, tension));
    move_selection(draft, DVec3::Y * height);
}

fn playable(shape: Shape, size: usize, tension: f64) -> Patch {
    let mut patch = shape.build(size, tension);
    // It is struck and heard off every line of symmetry, and away from the rim, where little moves. But a bar is
    // played on its top rail: struck beside that, it would twist at a pitch too near the one it is tuned to.
    let sideways = if shape == Shape::Bar { 0.0 } else { 1.0 };
    let struck = nearest_free_mass(&patch, dvec3(-0.6, 0.2, -0.3 * sideways));
    let heard = nearest_free_mass(&patch, dvec3(0.45, 0.2, 0.35 * sideways));

    let mut mic = Mic::new(&heard, (position_of(&patch, &heard) + MIC_HEIGHT_METRES * DVec3::Y).into());
    mic.gain = match shape {
        // In a net the push spreads out, so less of it reaches any one bead.
        Shape::Net => 1.0 + size as f64 / 3.0,
        Shape::Bar => 2.0,
        Shape::String | Shape::Ring => 1.5,
    };
    patch.exciters.push(Mallet::new(&struck, DVec3::NEG_Y.into()).into());
    patch.mics.push(mic);
    patch
}

/// Returns its id.
fn nearest_free_mass(patch: &Patch, point: DVec3) -> String {
    let distance = |mass: &Mass| point.distance(mass.position.into());
    let free = patch.masses.iter().filter(|mass| !mass.fixed);
    let nearest = free.min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.map(|mass| mass.id.clone()).unwrap_or_default()
}
