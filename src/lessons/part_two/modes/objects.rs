//! The things whose modes are shown.

use sproing_core::{Patch, builders};

use crate::lessons::part_two::patches::{free_masses, mallet_over, mic_over, string, transpose};

const PITCH_HZ: f64 = 165.0;
const DRUM_HZ: f64 = 261.6256;
const UNEQUAL_GRAMS: [f64; 6] = [0.45, 1.1, 0.6, 1.5, 0.9, 3.0];
/// The membrane's beads across and back.
pub const MEMBRANE_COLUMNS: usize = 4;
pub const MEMBRANE_ROWS: usize = 3;
/// Heights in this lesson are as they are drawn, which is this many times larger than life.
pub const MAGNIFY: f32 = 14.0;
/// The most height that any bead may have.
pub const HIGHEST: f32 = 0.36;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Object {
    #[default]
    String,
    Membrane,
    UnequalMasses,
}

impl Object {
    pub const ALL: [Self; 3] = [Self::String, Self::Membrane, Self::UnequalMasses];
    pub const NAMES: [&str; 3] = ["String", "Membrane", "Unequal masses"];

    pub fn patch(self) -> Patch {
        let mut patch = match self {
            Self::String => string(8, 0.9, PITCH_HZ),
            Self::Membrane => membrane(),
            Self::UnequalMasses => unequal_string(),
        };
        let first = free_masses(&patch)[0];
        patch.name = Self::NAMES[self as usize].into();
        patch.exciters = vec![mallet_over(&patch, first, 0.8, None).into()];
        patch.mics = vec![mic_over(&patch, first)];
        patch.damping = 0.8;
        patch.internal_friction = 1e-8;
        patch.full_scale = Some(f64::from(HIGHEST / MAGNIFY) / 0.62);
        patch
    }
}

fn membrane() -> Patch {
    let mut patch = builders::small_drum();
    transpose(&mut patch, PITCH_HZ / DRUM_HZ);
    patch
}

fn unequal_string() -> Patch {
    let mut patch = string(UNEQUAL_GRAMS.len(), 0.9, PITCH_HZ);
    for (bead, grams) in patch.masses[1..].iter_mut().zip(UNEQUAL_GRAMS) {
        bead.mass = Some(grams / 1000.0);
    }
    patch
}
