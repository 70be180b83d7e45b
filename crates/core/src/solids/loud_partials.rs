//! The loudest overtones of a solid's finest mesh, each played as one mass on a spring.
//!
//! The ear often takes an overtone for an object's note, and a coarse mesh has no mode at its pitch. So these ring on
//! beside whichever mesh is in use, and the meshes give only the fundamental and the rest.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::losses::Losses;
use crate::dsp::resonance::{Resonance, SPENT};
use crate::dsp::simd::{LANES, gather};

#[derive(Debug, Serialize, Deserialize)]
pub struct LoudPartial {
    /// As a multiple of the fundamental.
    pub frequency: f32,
    /// For each mass, the swing that the pickup hears after a kick there along each axis.
    pub swings: Vec<Vec3>,
}

impl LoudPartial {
    pub const MOST: usize = 16;

    /// Its power, added up over kicks at every mass.
    pub fn loudness(&self) -> f32 {
        self.swings.iter().map(|swing| swing.length_squared()).sum()
    }

    /// The squared amplitude of a tone that decays as the fundamental does, and is as loud over so many of its radians.
    pub fn power(&self, mass: usize, kick: Vec3, losses: Losses, radians: f64) -> f32 {
        let energy = |frequency: f64| {
            let rate = losses.decay_rate(frequency).max(1e-12);
            -(-2.0 * rate * radians).exp_m1() / rate
        };
        self.swings[mass].dot(kick).powi(2) * (energy(self.frequency.into()) / energy(1.0)) as f32
    }
}

/// Four of them, as they ring.
#[derive(Clone, Copy, Default)]
struct Four {
    swing: f32x4,
    stride: f32x4,
    frequency: f32x4,
    resonance: Resonance,
    audible: f32x4,
}

#[derive(Default)]
pub struct RingingPartials {
    fours: [Four; LoudPartial::MOST / LANES],
    turn_per_frame: f64,
}

impl RingingPartials {
    /// Sets how many radians the fundamental turns in a frame.
    pub fn tune(&mut self, partials: &[LoudPartial], losses: Losses, turn_per_frame: f64) {
        let quicker = if self.turn_per_frame > 0.0 { turn_per_frame / self.turn_per_frame } else { 1.0 };
        self.turn_per_frame = turn_per_frame;
        for (first, four) in (0..).step_by(LANES).zip(&mut self.fours) {
            let decay = gather(partials, first, |it| {
                (losses.decay_rate(it.frequency.into()) * turn_per_frame) as f32
            });
            four.frequency = gather(partials, first, |partial| partial.frequency).fast_max(f32x4::ONE);
            four.resonance = Resonance::new(four.frequency, decay, turn_per_frame as f32);
            four.audible = Resonance::audible_share(four.frequency * turn_per_frame as f32);
            four.stride *= quicker as f32;
        }
    }

    pub fn strike(&mut self, partials: &[LoudPartial], mass: usize, kick: Vec3) {
        for (first, four) in (0..).step_by(LANES).zip(&mut self.fours) {
            let swings = gather(partials, first, |partial| partial.swings[mass].dot(kick));
            four.stride += swings * four.frequency * four.resonance.reach;
        }
    }

    /// Stops those that are spent, before they reach the slow subnormal numbers.
    pub fn tick(&mut self) {
        for four in &mut self.fours {
            let is_moving = four.swing.abs().fast_max(four.stride.abs()).simd_ge(f32x4::splat(SPENT));
            four.swing &= is_moving;
            four.stride &= is_moving;
        }
    }

    /// The amplitude of one tone with all their power.
    pub fn amplitude(&self) -> f32 {
        let power = |four: &Four| {
            let stride_power = four.stride * four.stride / four.resonance.pull.fast_max(f32x4::splat(1e-30));
            ((four.swing * four.swing + stride_power) * four.audible).reduce_add()
        };
        self.fours.iter().map(power).sum::<f32>().sqrt()
    }

    #[inline]
    pub fn next_sample(&mut self) -> f32 {
        let mut sum = f32x4::ZERO;
        for four in &mut self.fours {
            four.stride -= four.swing * four.resonance.pull + four.stride * four.resonance.drag;
            four.swing += four.stride;
            sum += four.swing * four.audible;
        }
        sum.reduce_add()
    }
}
