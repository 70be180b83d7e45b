//! A bow's friction. The mass rides with the hair until the springs tear it loose, and sliding grips less
//! than sticking, so it flies back until the hair catches it again.

use std::f32::consts::TAU;

use super::kernel::Kernel;
use super::pace::Step;
use super::world::World;

/// Friction at high speed, as a share of the grip at rest.
const SLIDING: f32 = 0.35;
/// The slip, as a share of the bow's speed, at which friction has fallen half way to that.
const SLIP_SCALE: f32 = 1.5;
/// In periods of the fundamental: how long the bow takes to get up to speed, and to lift.
const START_PERIODS: f32 = 8.0;
const LIFT_PERIODS: f32 = 3.0;
/// With no key to hold it, a stroke lasts this many seconds of simulated time.
const STROKE_SECONDS: f64 = 1.0;

/// The arm that draws all of one voice's bows.
#[derive(Clone, Copy, Default)]
pub struct Arm {
    velocity: f32,
    /// Both from 0 to 1.
    speed: f32,
    weight: f32,
    seconds_left: f64,
}

impl Arm {
    pub fn begin(velocity: f32) -> Self {
        Self { velocity, speed: 0.0, weight: 1.0, seconds_left: STROKE_SECONDS }
    }

    pub fn is_down(&self) -> bool {
        self.weight > 0.0
    }

    /// Corrects the step just taken for friction. Done beforehand, it could not hold the mass to the hair
    /// exactly. `slips` has each bow's latest sliding speed, and `is_key_down` says whether a key is down, if there is one.
    pub fn rub(
        &mut self,
        kernel: &mut dyn Kernel,
        lane: usize,
        step: Step,
        world: &World,
        slips: &mut [f32],
        is_key_down: Option<bool>,
    ) {
        let periods = step.drift * world.tuning.now.fundamental as f32 / TAU;
        self.seconds_left -= f64::from(step.drift);
        self.speed = (self.speed + periods / START_PERIODS).min(1.0);
        if !is_key_down.unwrap_or(self.seconds_left > 0.0) {
            self.weight = (self.weight - periods / LIFT_PERIODS).max(0.0);
        }
        for (hair, slip) in world.program.bows.iter().zip(slips) {
            let inverse_mass = world.tuning.now.bodies[hair.mass as usize].inverse_mass;
            let full_speed = self.velocity * hair.speed;
            let [_, velocity] = kernel.feel(lane, hair.mass);
            let lag = self.speed * full_speed - velocity.dot(hair.direction);
            let sticking =
                SLIP_SCALE * full_speed / (SLIP_SCALE * full_speed + slip.abs()).max(f32::MIN_POSITIVE);
            let grip = self.weight * self.velocity * hair.grip * (SLIDING + (1.0 - SLIDING) * sticking);
            let impulse = (lag / inverse_mass).max(-grip * step.kick).min(grip * step.kick);
            *slip = lag - impulse * inverse_mass;
            kernel.amend(lane, hair.mass, impulse * hair.direction, step.drift);
        }
    }
}
