//! Fades a voice in and out, and blocks what is too slow to hear.

use std::f32::consts::{PI, SQRT_2};

use crate::program::MAX_CHANNELS;

/// Takes 0.15 dB from A0, and 36 dB from a swing in slow motion.
const CUTOFF_HZ: f32 = 12.0;

/// A displaced mass is a steady offset. To keep that from thumping, the fade in comes before the
/// high-pass filter and the fade out after it.
pub struct Gate {
    sample_rate: f32,
    opening: Ramp,
    closing: Ramp,
    tangent: f32,
    /// The two integrators of a state-variable filter, for each channel.
    filters: [[f32; 2]; MAX_CHANNELS],
}

#[derive(Clone, Copy)]
struct Ramp {
    progress: f32,
    per_sample: f32,
}

impl Ramp {
    const WAITING: Self = Self { progress: 0.0, per_sample: 0.0 };
    const DONE: Self = Self { progress: 1.0, per_sample: 0.0 };

    fn advance(&mut self) -> f32 {
        self.progress = (self.progress + self.per_sample).min(1.0);
        self.progress * self.progress * (3.0 - 2.0 * self.progress)
    }
}

impl Gate {
    pub fn shut(sample_rate: f32) -> Self {
        Self {
            sample_rate,
            opening: Ramp::DONE,
            closing: Ramp::DONE,
            // So small an angle is its own tangent.
            tangent: PI * CUTOFF_HZ / sample_rate,
            filters: Default::default(),
        }
    }

    pub fn is_shut(&self) -> bool {
        self.closing.progress >= 1.0
    }

    /// Opens a gate that is shut.
    pub fn open(&mut self, seconds: f32) {
        self.opening = Ramp { progress: 0.0, per_sample: self.per_sample(seconds) };
        self.closing = Ramp::WAITING;
        self.filters = Default::default();
    }

    /// Closes within `seconds`, or sooner if it is already closing faster.
    pub fn close(&mut self, seconds: f32) {
        self.closing.per_sample = self.closing.per_sample.max(self.per_sample(seconds));
    }

    fn per_sample(&self, seconds: f32) -> f32 {
        1.0 / (seconds * self.sample_rate).max(1.0)
    }

    /// Adds what passes of `frame` to `mix`.
    pub fn pass(&mut self, frame: &[f32], mix: &mut [f32]) {
        if self.is_shut() {
            return;
        }
        let (before, after) = (self.opening.advance(), 1.0 - self.closing.advance());
        let feedback = self.tangent + SQRT_2;
        let scale = 1.0 / (1.0 + self.tangent * feedback);
        for ((sample, mix), [band, low]) in frame.iter().zip(mix).zip(&mut self.filters) {
            let high = (before * sample - feedback * *band - *low) * scale;
            *low += 2.0 * self.tangent * (*band + self.tangent * high);
            *band += 2.0 * self.tangent * high;
            *mix += after * high;
        }
    }
}
