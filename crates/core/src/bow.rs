//! A bow's friction. The mass rides with the hair until the springs tear it loose, and sliding grips less
//! than sticking, so it flies back until the hair catches it again.
//!
//! Left to itself, a stroke may settle on any of the string's modes. A player learns to start it on the note. Here the
//! arm can do that by easing the bow once in each of the first few periods, and then leaving the string to itself.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::dsp::noise::noise;
use crate::dsp::simd::{larger, smaller};

/// Friction at high speed, as a share of the grip at rest.
const SLIDING: f32 = 0.35;
/// The slip, as a share of the bow's speed, at which friction has fallen half way to that.
const SLIP_SCALE: f32 = 1.5;
/// In periods of the fundamental: how long the bow takes to get up to speed, and to lift.
const START_PERIODS: f32 = 8.0;
const LIFT_PERIODS: f32 = 3.0;
/// The arm guides the stroke for this many periods, and lets go of it over as many more.
const GUIDED_PERIODS: f32 = 14.0;
/// The share of each of those periods in which it eases the bow.
const EASED_SHARE: f32 = 0.25;
/// With no key to hold it, a stroke lasts this many seconds of simulated time.
const STROKE_SECONDS: f64 = 1.0;
/// How many rough places on the hair go by in a period.
const GRAINS_PER_PERIOD: f32 = 48.0;

/// The pressure of a bow that states none.
pub const MEDIUM_PRESSURE: f32 = 0.5;

/// One bow of a program. Each grip is the most newtons that it holds without slipping, at full velocity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BowHair {
    pub mass: u32,
    pub direction: Vec3,
    pub speed: f32,
    pub pressure: f32,
    pub noise: f32,
    /// At full pressure.
    pub full_grip: f32,
    /// The firmest that was found to play the note.
    pub tuneful_grip: f32,
    /// The lightest that safely outweighs the patch's losses, at its own speed.
    pub least_grip: f32,
    pub guidance: Guidance,
}

/// When the arm eases the bow in time with the note.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Guidance {
    None,
    AtFirst,
    /// For a patch on which no grip holds the note by itself.
    Always,
}

impl BowHair {
    /// The grip goes as the square of the pressure. But up to medium pressure it is held to one that plays the note, and
    /// only then catches up. `damping_scale` says how much heavier this note's losses are than the patch's own.
    fn grip(&self, pressure: f32, damping_scale: f32) -> f32 {
        let unheld = self.full_grip * pressure * pressure;
        let held = unheld.min(self.tuneful_grip.max(self.least_grip * damping_scale));
        held + (unheld - held) * beyond_medium(pressure).powi(3)
    }
}

/// From 0, at medium pressure or less, to 1 at full pressure.
fn beyond_medium(pressure: f32) -> f32 {
    ((pressure - MEDIUM_PRESSURE) / (1.0 - MEDIUM_PRESSURE)).max(0.0)
}

/// What routes do to a stroke: a factor on its speed, and what they add to its pressure and its noise.
#[derive(Clone, Copy)]
pub struct Gesture {
    pub speed_factor: f32,
    pub more_pressure: f32,
    pub more_noise: f32,
}

impl Default for Gesture {
    fn default() -> Self {
        Self { speed_factor: 1.0, more_pressure: 0.0, more_noise: 0.0 }
    }
}

/// Where one bow touches its mass.
#[derive(Clone, Copy, Default)]
pub struct Rub {
    /// The hair's speed against the mass.
    slip: f32,
    /// The velocity that the mass gains for each unit of impulse.
    mobility: f32,
    /// As the gesture leaves them.
    speed: f32,
    grip: f32,
    noise: f32,
    /// How much guidance there is at first, and how much of it lasts, both from 0 to 1.
    first_guidance: f32,
    lasting_guidance: f32,
}

/// The arm that draws all of one voice's bows.
#[derive(Clone, Copy, Default)]
pub struct Arm {
    velocity: f32,
    /// Both from 0 to 1.
    speed: f32,
    weight: f32,
    seconds_left: f64,
    /// Since the stroke began. Whole periods are no longer counted once the first guidance is over.
    periods: f32,
    roughness: Roughness,
    pub gesture: Gesture,
}

/// The unevenness of the hair, from -1 to 1, as it goes by.
#[derive(Clone, Copy, Default)]
struct Roughness {
    seed: u32,
    grain: u32,
    /// How far it is from the last grain to the next, from 0 to 1.
    between: f32,
    last: f32,
    next: f32,
}

impl Roughness {
    fn advance(&mut self, periods: f32) {
        self.between += periods * GRAINS_PER_PERIOD;
        if self.between >= 1.0 {
            self.between = self.between.fract();
            self.grain = self.grain.wrapping_add(1);
            self.last = std::mem::replace(&mut self.next, noise(self.seed, self.grain) as f32);
        }
    }

    fn now(&self) -> f32 {
        self.last + (self.next - self.last) * self.between
    }
}

impl Arm {
    pub fn begin(velocity: f32, seed: u32, gesture: Gesture) -> Self {
        let roughness = Roughness { seed, ..Roughness::default() };
        Self { velocity, weight: 1.0, seconds_left: STROKE_SECONDS, roughness, gesture, ..Self::default() }
    }

    /// Works out what holds for a bow until the gesture or the voice's pace changes.
    pub fn prepare(&self, hair: &BowHair, rub: &mut Rub, mobility: f32, damping_scale: f32) {
        let effort = self.velocity * self.gesture.speed_factor;
        let pressure = (hair.pressure + self.gesture.more_pressure).clamp(0.0, 1.0);
        rub.mobility = mobility.max(f32::MIN_POSITIVE);
        rub.speed = effort * hair.speed;
        rub.grip = effort * hair.grip(pressure, damping_scale);
        rub.first_guidance = if hair.guidance == Guidance::None { 0.0 } else { 1.0 };
        rub.lasting_guidance =
            if hair.guidance == Guidance::Always { 1.0 - beyond_medium(pressure) } else { 0.0 };
        rub.noise = (hair.noise + self.gesture.more_noise).clamp(0.0, 1.0);
    }

    pub fn is_down(&self) -> bool {
        self.weight > 0.0
    }

    /// Moves on by one step. `is_key_down` says whether a key is down, if there is one.
    #[inline]
    pub fn advance(&mut self, seconds: f32, periods: f32, is_key_down: Option<bool>) {
        self.seconds_left -= f64::from(seconds);
        self.speed = smaller(self.speed + periods * START_PERIODS.recip(), 1.0);
        self.periods += periods;
        if self.periods >= 2.0 * GUIDED_PERIODS + 1.0 {
            self.periods -= 1.0;
        }
        self.roughness.advance(periods);
        if !is_key_down.unwrap_or(self.seconds_left > 0.0) {
            self.weight = (self.weight - periods / LIFT_PERIODS).max(0.0);
        }
    }

    /// Returns the impulse that friction gave in the step just taken. Worked out beforehand, it could not hold the mass
    /// to the hair exactly.
    ///
    /// The mass has this `velocity` along the bow.
    #[inline]
    pub fn rub(&self, rub: &mut Rub, velocity: f32, seconds: f32) -> f32 {
        let slip_scale = SLIP_SCALE * rub.speed;
        let sticking = slip_scale / (slip_scale + rub.slip.abs() + f32::MIN_POSITIVE);
        let friction = self.guide(SLIDING + (1.0 - SLIDING) * sticking, rub);
        let most = self.weight * rub.grip * friction * (1.0 + rub.noise * self.roughness.now()) * seconds;

        let lag = self.speed * rub.speed - velocity;
        let impulse = smaller(larger(lag * rub.mobility.recip(), -most), most);
        rub.slip = lag - impulse * rub.mobility;
        impulse
    }

    /// Blends the friction with the grip that the arm imposes at the start of a stroke.
    #[inline]
    fn guide(&self, friction: f32, rub: &Rub) -> f32 {
        let fading = smaller(2.0 - self.periods * GUIDED_PERIODS.recip(), rub.first_guidance);
        let guidance = larger(fading, rub.lasting_guidance);
        if guidance <= 1e-6 {
            return friction;
        }
        let imposed = if self.periods.fract() > 1.0 - EASED_SHARE { 0.0 } else { 1.0 };
        friction + (imposed - friction) * guidance
    }
}
