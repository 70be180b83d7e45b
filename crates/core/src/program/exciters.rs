//! The exciters of a program, each with its strength worked out.

use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct MalletHead {
    pub mass: u32,
    pub impulse: Vec3,
    pub hardness: f32,
    pub noise: f32,
    /// Whether it is a plectrum, whose `impulse` is its greatest force times one period.
    pub plucks: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct HammerHead {
    pub mass: u32,
    pub direction: Vec3,
    pub kilograms: f32,
    pub speed: f32,
    pub hardness: f32,
    pub exponent: f32,
}
