//! Measures how loud each of a solid's meshes is when it is kicked, so that a coarse one can be made as loud as the
//! finest.
//!
//! By reciprocity, the pickup hears a kick at some mass just as that mass moves after a kick under the pickup. So one
//! trial kick on the finest mesh does for every place that could be struck.

use std::f64::consts::TAU;

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::level::Level;
use super::losses::Losses;
use super::motion::Motion;
use super::step::Step;
use crate::rigid::outer_square;

/// About as long as the ear takes to judge loudness.
pub const TRIAL_SECONDS: f64 = 0.2;
/// The least and the most that the fundamental turns in a trial, whatever its pitch.
const FEWEST_RADIANS: f64 = 50.0;
const MOST_RADIANS: f64 = 1500.0;
const LONGEST_TURN: f64 = 0.15;
/// A trial ends early once the fundamental has fallen to this share of its swing.
const FAINTEST_SWING: f32 = 1e-3;
/// The masses' motion is sampled at every step of the first clang, which is this long, and then at one step in eight.
const CLANG_STEPS: u32 = 1024;
/// When one mesh takes over from another, the overtones of both are compared over this many radians of the fundamental.
pub const HANDOVER_RADIANS: f64 = 6.0 * TAU;
/// The amounts of smoothing that a mesh can give its overtones when it takes over.
const SMOOTHING_PASSES: [usize; 9] = [0, 1, 2, 4, 8, 16, 32, 64, 128];
/// Smoothing goes no further than leaves this share of the power. To be as loud, the rest would have to move far more
/// than the sound suggests.
const LEAST_SMOOTHED_SHARE: f32 = 1e-3;

/// Each power is the squared amplitude of a tone that is as loud and decays as the fundamental does.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    /// For each mass of the finest mesh, the quadratic form that gives the power from a kick there.
    power_forms: Vec<Mat3>,
    /// For each mesh, the power of its overtones after a kick of strength 1 under its pickup.
    overtone_powers: Vec<f32>,
    /// For each mesh, the power with which that kick begins after each usable amount of `SMOOTHING_PASSES`.
    smoothed_powers: Vec<Vec<f32>>,
}

impl Survey {
    /// `levels` has the finest first, and `frequency` is the fundamental's in rad/s.
    pub fn new(levels: &[Level], frequency: f64, losses: Losses) -> Self {
        let radians = (frequency * TRIAL_SECONDS).clamp(FEWEST_RADIANS, MOST_RADIANS);
        let finest = &levels[0];
        let mut motion = at_rest(finest, losses);
        motion.kick_under_pickup();
        let mut power_forms = vec![Mat3::ZERO; finest.shape.len()];
        let power = listen(motion, finest, radians, &mut power_forms);
        // A near neighbour of the fundamental can cancel part of it, so a tenth is always left to the overtones.
        let fundamental_power = finest.fundamental_gain.powi(4).min(0.9 * power);

        let mut overtone_powers = vec![power - fundamental_power];
        overtone_powers.extend(levels[1..].iter().map(|mesh| overtone_power(mesh, losses, 0, radians)));
        let smoothed_powers = levels.iter().map(|mesh| smoothed_powers(mesh, losses)).collect();
        Self { power_forms, overtone_powers, smoothed_powers }
    }

    /// The amplitude of a tone as loud as the finest mesh is after a kick at one of its masses.
    pub fn loudness(&self, mass: usize, kick: Vec3) -> f32 {
        (self.power_forms[mass] * kick).dot(kick).max(f32::MIN_POSITIVE).sqrt()
    }

    /// The strength of the kick under a mesh's pickup that gives its overtones this power.
    pub fn strength_for(&self, level: usize, power: f32) -> f32 {
        strength(power, self.overtone_powers[level])
    }

    /// The strength and the passes of smoothing for a kick whose overtones begin with this power. It has at least
    /// `wanted_passes`, if the mesh allows so many.
    pub fn smoothed_kick_for(&self, level: usize, power: f32, wanted_passes: usize) -> (f32, usize) {
        let powers = &self.smoothed_powers[level];
        let choice = SMOOTHING_PASSES.partition_point(|&passes| passes < wanted_passes).min(powers.len() - 1);
        (strength(power, powers[choice]), SMOOTHING_PASSES[choice])
    }
}

fn strength(wanted_power: f32, unit_power: f32) -> f32 {
    (wanted_power.max(0.0) / unit_power.max(1e-20)).sqrt()
}

fn smoothed_powers(mesh: &Level, losses: Losses) -> Vec<f32> {
    let mut powers: Vec<f32> = Vec::new();
    for passes in SMOOTHING_PASSES {
        let power = overtone_power(mesh, losses, passes, HANDOVER_RADIANS);
        if powers.first().is_some_and(|unsmoothed| power < LEAST_SMOOTHED_SHARE * unsmoothed) {
            break;
        }
        powers.push(power);
    }
    powers
}

fn overtone_power(mesh: &Level, losses: Losses, smoothing_passes: usize, radians: f64) -> f32 {
    let mut motion = at_rest(mesh, losses);
    motion.kick_overtones_under_pickup(mesh, 1.0, smoothing_passes);
    listen(motion, mesh, radians, &mut [])
}

fn at_rest(mesh: &Level, losses: Losses) -> Motion {
    let mut motion = Motion::with_capacity(mesh.shape.len());
    motion.reset(mesh);
    motion.step = Step::new(Step::longest_turn(mesh, losses).min(LONGEST_TURN), losses);
    motion
}

/// Lets a mesh ring, and returns the power that the pickup hears. `forms` is empty, or starts as a zero for each mass
/// and ends as the power of that mass's motion.
fn listen(mut motion: Motion, mesh: &Level, radians: f64, forms: &mut [Mat3]) -> f32 {
    let mut heard_energy = 0.0;
    // These are for a fundamental that starts with a swing of 1.
    let mut swing = 1.0;
    let mut tone_energy = 0.0;
    for index in 0..(radians / motion.step.turn) as u32 {
        let heard = motion.advance(mesh);
        heard_energy += heard * heard;
        swing *= motion.step.decay as f32;
        tone_energy += swing * swing / 2.0;
        if let Some(weight) = sampling_weight(index) {
            for (form, displacement) in forms.iter_mut().zip(motion.displacements()) {
                *form += outer_square(displacement) * weight;
            }
        }
        if swing < FAINTEST_SWING {
            break;
        }
    }
    for form in forms {
        *form /= tone_energy;
    }
    heard_energy / tone_energy
}

/// How many steps this one stands for, if it is sampled. The golden ratio picks them, as it keeps time with no mode.
fn sampling_weight(index: u32) -> Option<f32> {
    const GOLDEN_SHARE: u32 = 0x9E37_79B9;
    if index < CLANG_STEPS {
        Some(1.0)
    } else {
        (index.wrapping_mul(GOLDEN_SHARE) <= u32::MAX / 8).then_some(8.0)
    }
}
