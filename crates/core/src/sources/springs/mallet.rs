//! The push of a mallet or a plectrum. Its length and strength are set in simulated time, so every note is equally loud.

use std::f64::consts::{PI, TAU};

use super::modulation::Offsets;
use crate::dsp::noise::noise;
use crate::program::MalletHead;
use crate::route::Target;
use crate::source::Snapshot;

/// In periods of the fundamental. The softest push lasts one.
const HARDEST_PUSH: f64 = 0.05;
/// How much softer the mallet is at velocity 0 than at 1.
const VELOCITY_SOFTENING: f32 = 0.3;
/// In periods. Nothing is pushed after this, so a snapshot shows the whole of any push.
const SCRAPE: f64 = Snapshot::FORCE_PERIODS as f64;
const GRAINS_PER_PERIOD: f64 = 20.0;
const SCRAPE_DEPTH: f64 = 0.3;

/// How many periods a push of this hardness lasts, once the routes have had their say.
pub fn push_periods(hardness: f32, offsets: &Offsets) -> f64 {
    HARDEST_PUSH.powf((hardness + offsets.of(Target::Hardness)).clamp(-0.5, 2.0).into())
}

/// One mallet's push on one voice.
#[derive(Clone, Copy, Default)]
pub struct Stroke {
    strength: f64,
    periods: f64,
    noise: f64,
    seed: u32,
    plucks: bool,
    /// In periods of the fundamental.
    pub elapsed: f64,
    delivered: f64,
}

impl Stroke {
    /// `strength` multiplies the mallet's impulse.
    pub fn begin(head: &MalletHead, velocity: f32, strength: f32, seed: u32, offsets: &Offsets) -> Self {
        let hardness = (head.hardness - VELOCITY_SOFTENING * (1.0 - velocity)).max(0.0);
        Self {
            strength: strength.into(),
            periods: push_periods(hardness, offsets).min(1.0),
            noise: if head.plucks {
                0.0
            } else {
                (head.noise + offsets.of(Target::Noise)).clamp(0.0, 1.0).into()
            },
            seed,
            plucks: head.plucks,
            elapsed: 0.0,
            delivered: 0.0,
        }
    }

    pub fn is_pushing(&self) -> bool {
        let push = if self.plucks { 1.0 + self.periods / 2.0 } else { self.periods };
        self.elapsed < if self.noise > 0.0 { SCRAPE } else { push }
    }

    /// The share of the mallet's impulse that falls in the next stretch of time.
    ///
    /// It is a difference of the running total. Sampling the force instead would lose a third of a
    /// push that lasts 1.3 steps.
    pub fn advance(&mut self, periods: f64) -> f32 {
        self.elapsed += periods;
        let total = if self.plucks { self.pluck() } else { self.blow() + self.noise * self.scrape() };
        let share = total - self.delivered;
        self.delivered = total;
        (self.strength * share) as f32
    }

    fn blow(&self) -> f64 {
        let phase = (self.elapsed / self.periods).min(1.0);
        phase - (TAU * phase).sin() / TAU
    }

    /// The force rises evenly for exactly one period, which sets no harmonic swinging, and then falls as half a
    /// cosine.
    fn pluck(&self) -> f64 {
        let release = self.periods / 2.0;
        let phase = ((self.elapsed - 1.0) / release).clamp(0.0, 1.0);
        (self.elapsed.min(1.0).powi(2) + release * (phase + (PI * phase).sin() / PI)) / 2.0
    }

    /// Wanders from zero and back to it, so noise roughens a push without changing its size.
    fn scrape(&self) -> f64 {
        if self.noise == 0.0 || self.elapsed >= SCRAPE {
            return 0.0;
        }
        let position = self.elapsed * GRAINS_PER_PERIOD;
        let (before, after) = (noise(self.seed, position as u32), noise(self.seed, position as u32 + 1));
        let wander = before + (after - before) * (PI / 2.0 * position.fract()).sin().powi(2);
        SCRAPE_DEPTH * (PI * (self.elapsed / SCRAPE).sqrt()).sin().powi(2) * wander
    }
}
