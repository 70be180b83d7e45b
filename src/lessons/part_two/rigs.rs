//! What more than one lesson of part two is built from.

use glam::Vec2;
use sproing_core::host::Shape;
use sproing_core::{Mallet, Mic, Patch};

use crate::format;

const MIDDLE_C_HZ: f64 = 261.625_565_300_598_6;

/// Equal beads from x = -1 to 1. They are masses 1 to `beads`.
pub fn string(beads: usize, tension: f64, pitch_hz: f64) -> Patch {
    let mut patch = Shape::String.build(beads, tension);
    transpose(&mut patch, pitch_hz / MIDDLE_C_HZ);
    patch
}

pub fn transpose(patch: &mut Patch, ratio: f64) {
    patch.springs.iter_mut().for_each(|spring| spring.stiffness *= ratio * ratio);
}

pub fn mic_over(patch: &Patch, mass: usize) -> Mic {
    let [x, y, z] = patch.masses[mass].position;
    Mic::new(&patch.masses[mass].id, [x, y + 0.45, z])
}

pub fn mallet_over(patch: &Patch, mass: usize, hardness: f64, impulse: Option<f64>) -> Mallet {
    let mut mallet = Mallet::new(&patch.masses[mass].id, [0.0, -1.0, 0.0]);
    (mallet.hardness, mallet.impulse) = (hardness, impulse);
    mallet
}

pub fn free_masses(patch: &Patch) -> Vec<usize> {
    (0..patch.masses.len()).filter(|&mass| !patch.masses[mass].fixed).collect()
}

/// The index of the point nearest to `at`, if it is within `reach`.
pub fn nearest(points: impl Iterator<Item = Vec2>, at: Vec2, reach: f32) -> Option<usize> {
    let near = points.map(|point| point.distance(at)).enumerate().filter(|(_, distance)| *distance <= reach);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

pub fn roved(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

/// A slider's value as it is shown, and as it is spoken.
pub fn reading(value: f64, decimals: u32, symbol: &str, spoken: &str) -> [String; 2] {
    [format::amount(value, decimals, symbol), format!("{} {spoken}", format::number(value, decimals))]
}
