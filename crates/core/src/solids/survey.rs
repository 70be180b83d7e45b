//! Measures how loud each of a solid's meshes is when it is kicked, so that a coarse one can be made as loud as the
//! finest.
//!
//! By reciprocity, the pickup hears a kick at some mass just as that mass moves after a kick under the pickup. So one
//! trial kick on the finest mesh does for every place that could be struck.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::level::Level;
use super::motion::Motion;
use super::step::{Losses, Step};
use crate::rigid::outer_square;

/// About as long as the ear takes to judge loudness.
const TRIAL_SECONDS: f64 = 0.2;
/// The least and the most that the fundamental turns in a trial, whatever its pitch.
const FEWEST_RADIANS: f64 = 50.0;
const MOST_RADIANS: f64 = 1500.0;
const LONGEST_TURN: f64 = 0.15;
/// A trial ends early once the fundamental has fallen to this share of its swing.
const FAINTEST_SWING: f32 = 1e-3;
/// The masses' motion is sampled at every step of the first clang, which is this long, and then at one step in eight.
const CLANG_STEPS: u32 = 1024;

/// Each power is the squared amplitude of a tone that is as loud and decays as the fundamental does.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    /// For each mass of the finest mesh, the quadratic form that gives the power from a kick there.
    power_forms: Vec<Mat3>,
    /// For each mesh, the power of its overtones after a kick of strength 1 under its pickup.
    overtone_powers: Vec<f32>,
}

impl Survey {
    /// `levels` has the finest first, and `frequency` is the fundamental's in rad/s.
    pub fn new(levels: &[Level], frequency: f64, losses: Losses) -> Self {
        let radians = (frequency * TRIAL_SECONDS).clamp(FEWEST_RADIANS, MOST_RADIANS);
        let finest = &levels[0];
        let mut motion = at_rest(finest, losses);
        motion.kick_under_pickup();
        let (power, power_forms) = listen(motion, finest, radians);
        // A near neighbour of the fundamental can cancel part of it, so a tenth is always left to the overtones.
        let fundamental_power = finest.fundamental_gain.powi(4).min(0.9 * power);

        let mut overtone_powers = vec![power - fundamental_power];
        for mesh in &levels[1..] {
            let mut motion = at_rest(mesh, losses);
            motion.kick_overtones_under_pickup(mesh, 1.0);
            overtone_powers.push(listen(motion, mesh, radians).0);
        }
        Self { power_forms, overtone_powers }
    }

    /// The amplitude of a tone as loud as the finest mesh is after a kick at one of its masses.
    pub fn loudness(&self, mass: usize, kick: Vec3) -> f32 {
        (self.power_forms[mass] * kick).dot(kick).max(f32::MIN_POSITIVE).sqrt()
    }

    /// The strength of the kick under a mesh's pickup that gives its overtones this power.
    pub fn strength_for(&self, level: usize, power: f32) -> f32 {
        (power.max(0.0) / self.overtone_powers[level].max(1e-20)).sqrt()
    }
}

fn at_rest(mesh: &Level, losses: Losses) -> Motion {
    let mut motion = Motion::with_capacity(mesh.shape.len());
    motion.reset(mesh);
    motion.step = Step::new(Step::longest_turn(mesh, losses).min(LONGEST_TURN), losses);
    motion
}

/// Lets a mesh ring. Returns the power that the pickup hears, and for each mass the power of its motion as a form.
fn listen(mut motion: Motion, mesh: &Level, radians: f64) -> (f32, Vec<Mat3>) {
    let mut forms = vec![Mat3::ZERO; mesh.shape.len()];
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
    (heard_energy / tone_energy, forms.into_iter().map(|form| form / tone_energy).collect())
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
