//! The names, directions and pitch that all presets share.

use crate::patch::{Mass, Patch};

pub const MIDDLE_C_HZ: f64 = 261.625_565_300_598_6;
pub const UP: [f64; 3] = [0.0, 1.0, 0.0];
pub const DOWN: [f64; 3] = [0.0, -1.0, 0.0];
/// The anchor that passes a voice's force on to the body.
pub const BRIDGE: &str = "bridge";

/// Beads are numbered from 1.
pub fn bead_id(number: usize) -> String {
    format!("bead {number}")
}

/// Where a mass is placed, or the origin if there is no such mass.
pub fn position_of(patch: &Patch, id: &str) -> [f64; 3] {
    patch.masses.iter().find(|mass| mass.id == id).map_or([0.0; 3], |mass: &Mass| mass.position)
}

/// The point that is `metres` times `direction` away from a mass.
pub fn beside(patch: &Patch, id: &str, direction: [f64; 3], metres: f64) -> [f64; 3] {
    let position = position_of(patch, id);
    [0, 1, 2].map(|axis| position[axis] + metres * direction[axis])
}
