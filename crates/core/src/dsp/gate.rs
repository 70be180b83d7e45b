//! Fades a voice in and out, and blocks what is too slow to hear.

use std::f32::consts::{PI, SQRT_2};

use wide::f32x4;

use super::clock::Span;
use super::smoothing::ease;
use super::tracks::MAX_TRACKS;

/// Takes 0.15 dB from A0, and 36 dB from a swing in slow motion.
const CUTOFF_HZ: f32 = 12.0;

/// A displaced mass is a steady offset. To keep that from thumping, the fade in comes before the
/// high-pass filter and the fade out after it.
pub struct Gate {
    sample_rate: f32,
    opening: Ramp,
    closing: Ramp,
    tangent: f32,
    /// The two integrators of a state-variable filter, for each pair of channels.
    filters: [[f32x4; 2]; MAX_TRACKS / 2],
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
        ease(self.progress)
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

    /// Blocks what is slower than this too.
    pub fn raise_cutoff(&mut self, hz: f32) {
        self.tangent = self.tangent.max(PI * hz / self.sample_rate);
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

    /// Adds what passes of a few frames to `mix`, which has `channels` samples to a frame.
    /// Channels go through in pairs, since a filter spends most of its time waiting for itself.
    pub fn pass(&mut self, pairs: &[[Span; 2]], mix: &mut [f32], channels: usize) {
        let is_open = self.opening.progress >= 1.0 && self.closing.per_sample == 0.0;
        let tangent = self.tangent;
        let feedback = tangent + SQRT_2;
        let scale = 1.0 / (1.0 + tangent * feedback);
        let high_to_band = f32x4::splat(2.0 * tangent * scale);
        let high_to_low = f32x4::splat(2.0 * tangent * tangent * scale);
        let band_to_low = f32x4::splat(2.0 * tangent);
        let feedback = f32x4::splat(feedback);

        // Every pair of channels goes over the same stretch of the fades.
        let ramps_at_start = (self.opening, self.closing);
        for (pair, ([left, right], filter)) in pairs.iter().zip(&mut self.filters).enumerate() {
            let (mut opening, mut closing) = ramps_at_start;
            let [mut band, mut low] = *filter;
            for (frame, (&left, &right)) in mix.chunks_exact_mut(channels).zip(left.iter().zip(right)) {
                let mut input = f32x4::from([left, right, 0.0, 0.0]);
                let mut gain = f32x4::splat(scale);
                if !is_open {
                    input *= f32x4::splat(opening.advance());
                    gain *= f32x4::splat(1.0 - closing.advance());
                }
                let high = input - low - feedback * band;
                low = low + band_to_low * band + high_to_low * high;
                band += high_to_band * high;

                let [left, right, ..] = (high * gain).to_array();
                match frame.get_mut(2 * pair..) {
                    Some([first, second, ..]) => {
                        *first += left;
                        *second += right;
                    }
                    Some([first]) => *first += left,
                    _ => {}
                }
            }
            *filter = [band, low];
            self.opening = opening;
            self.closing = closing;
        }
    }
}
