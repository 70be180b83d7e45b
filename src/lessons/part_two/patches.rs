//! What the patches of part two are built from.

use sproing_core::builders::Shape;
use sproing_core::{Mallet, Mic, Patch};

const MIDDLE_C_HZ: f64 = 261.625_565_300_598_6;

/// Equal beads from x = -1 to 1. They are masses 1 to `beads`.
pub fn string(beads: usize, tension: f64, pitch_hz: f64) -> Patch {
    let mut patch = Shape::String.build(beads, tension);
    transpose(&mut patch, pitch_hz / MIDDLE_C_HZ);
    patch
}

/// Multiplies every frequency by `ratio`.
pub fn transpose(patch: &mut Patch, ratio: f64) {
    for spring in &mut patch.springs {
        spring.stiffness *= ratio * ratio;
    }
}

pub fn mic_over(patch: &Patch, mass: usize) -> Mic {
    let [x, y, z] = patch.masses[mass].position;
    Mic::new(&patch.masses[mass].id, [x, y + 0.45, z])
}

pub fn mallet_over(patch: &Patch, mass: usize, hardness: f64, impulse: Option<f64>) -> Mallet {
    let mut mallet = Mallet::new(&patch.masses[mass].id, [0.0, -1.0, 0.0]);
    mallet.hardness = hardness;
    mallet.impulse = impulse;
    mallet
}

pub fn free_masses(patch: &Patch) -> Vec<usize> {
    (0..patch.masses.len()).filter(|&mass| !patch.masses[mass].fixed).collect()
}
