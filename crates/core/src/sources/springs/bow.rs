//! A bow's friction. The mass rides with the hair until the springs tear it loose, and sliding grips less
//! than sticking, so it flies back until the hair catches it again.
//!
//! Left to itself, a stroke may settle on any of the string's modes. A player learns to start it on the note. Here the
//! arm does that by easing the bow once in each of the first few periods, and then leaves the string to itself.

use super::modulation::Offsets;
use crate::dsp::noise::noise;
use crate::program::BowHair;
use crate::route::Target;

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

/// The arm that draws all of one voice's bows.
#[derive(Clone, Copy, Default)]
pub struct Arm {
    velocity: f32,
    /// Both from 0 to 1.
    speed: f32,
    weight: f32,
    seconds_left: f64,
    /// Since the stroke began. The count stops once the guidance is over.
    periods: f32,
    roughness: Roughness,
    /// What the routes do to the speed, the pressure and the noise.
    speed_factor: f32,
    more_pressure: f32,
    more_noise: f32,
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
    pub fn begin(velocity: f32, seed: u32, offsets: &Offsets) -> Self {
        let roughness = Roughness { seed, ..Roughness::default() };
        let mut arm =
            Self { velocity, weight: 1.0, seconds_left: STROKE_SECONDS, roughness, ..Self::default() };
        arm.follow(offsets);
        arm
    }

    pub fn follow(&mut self, offsets: &Offsets) {
        self.speed_factor = offsets.factor(Target::Strength);
        self.more_pressure = offsets.of(Target::Pressure);
        self.more_noise = offsets.of(Target::Noise);
    }

    pub fn is_down(&self) -> bool {
        self.weight > 0.0
    }

    /// Moves on by one step. `is_key_down` says whether a key is down, if there is one.
    #[inline]
    pub fn advance(&mut self, seconds: f32, periods: f32, is_key_down: Option<bool>) {
        self.seconds_left -= f64::from(seconds);
        self.speed = (self.speed + periods * START_PERIODS.recip()).min(1.0);
        self.periods = (self.periods + periods).min(2.0 * GUIDED_PERIODS);
        self.roughness.advance(periods);
        if !is_key_down.unwrap_or(self.seconds_left > 0.0) {
            self.weight = (self.weight - periods / LIFT_PERIODS).max(0.0);
        }
    }

    /// Returns the impulse that friction gave in the step just taken. Worked out beforehand, it could not hold the mass
    /// to the hair exactly.
    ///
    /// The mass has this `velocity` along the bow, and gains `mobility` in velocity for each unit of impulse. `slip` is
    /// its speed against the hair, which is kept from step to step.
    #[inline]
    pub fn rub(&self, hair: &BowHair, slip: &mut f32, velocity: f32, mobility: f32, seconds: f32) -> f32 {
        let effort = self.velocity * self.speed_factor;
        let slip_scale = SLIP_SCALE * effort * hair.speed;
        let sticking = slip_scale / (slip_scale + slip.abs()).max(f32::MIN_POSITIVE);
        let noise = (hair.noise + self.more_noise).clamp(0.0, 1.0);
        let friction = (SLIDING + (1.0 - SLIDING) * sticking) * (1.0 + noise * self.roughness.now());
        let pressure = (hair.pressure + self.more_pressure).clamp(0.0, 1.0);
        let most =
            self.weight * effort * hair.full_grip * pressure * pressure * self.guide(friction) * seconds;

        let lag = self.speed * effort * hair.speed - velocity;
        let impulse = (lag / mobility.max(f32::MIN_POSITIVE)).max(-most).min(most);
        *slip = lag - impulse * mobility;
        impulse
    }

    /// Blends the friction with the grip that the arm imposes at the start of a stroke.
    #[inline]
    fn guide(&self, friction: f32) -> f32 {
        let guidance = (2.0 - self.periods * GUIDED_PERIODS.recip()).min(1.0);
        if guidance <= 1e-6 {
            return friction;
        }
        let imposed = if self.periods.fract() > 1.0 - EASED_SHARE { 0.0 } else { 1.0 };
        friction + (imposed - friction) * guidance
    }
}
