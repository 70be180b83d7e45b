//! What all the voices share.

use glam::Vec3;

use super::incoming::Incoming;
use super::keys::Channel;
use super::sympathy::Shaking;
use super::tuning::Tuning;
use crate::dsp::clock::Clock;
use crate::program::Program;
use crate::source::command::{CHANNELS, CONTROLLERS};

pub struct World {
    /// Its coefficients are those that `tuning` is gliding towards.
    pub program: Program,
    pub tuning: Tuning,
    pub clock: Clock,
    pub channels: [Channel; CHANNELS],
    /// For each channel, how far each controller is from where it rests.
    pub controllers: Vec<[f32; CONTROLLERS]>,
    /// The displacements that the first voice was last to be let go from.
    pub release_shape: Vec<Vec3>,
    pub incoming: Incoming,
    pub shaking: Shaking,
}
