//! Sets the level and the pan of a voice, gliding so that a change does not click.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use super::clock::Span;
use super::smoothing::share;

const GLIDE_SECONDS: f64 = 0.005;
/// A gain this near its target is put there.
const NEAR_ENOUGH: f32 = 1e-4;

/// How much of each channel goes where: left to left, right to left, left to right, right to right, and each further
/// channel to itself.
#[derive(Clone, Copy, PartialEq)]
pub struct Gains([f32; 5]);

impl Gains {
    const UNITY: Self = Self([1.0, 0.0, 0.0, 1.0, 1.0]);

    /// A pan moves power from one side to the other, and keeps its sum. The far side's microphone is mixed into the
    /// near side as it goes, so that what only it hears is not lost.
    pub fn new(gain: f32, pan: f32) -> Self {
        if pan == 0.0 {
            return Self(Self::UNITY.0.map(|unity| unity * gain));
        }
        let (sine, cosine) = (FRAC_PI_4 * (1.0 + pan)).sin_cos();
        let left = gain * SQRT_2 * cosine.max(0.0);
        let right = gain * SQRT_2 * sine;
        let into_left = (-pan).max(0.0) / 2.0;
        let into_right = pan.max(0.0) / 2.0;
        Self([
            left * (1.0 - into_left),
            left * into_left,
            right * into_right,
            right * (1.0 - into_right),
            gain,
        ])
    }

    fn pan(&self, spans: &mut [Span], frame: usize) {
        let [left_to_left, right_to_left, left_to_right, right_to_right, _] = self.0;
        let [left, right] = [spans[0][frame], spans[1][frame]];
        spans[0][frame] = left_to_left * left + right_to_left * right;
        spans[1][frame] = left_to_right * left + right_to_right * right;
    }
}

impl Default for Gains {
    fn default() -> Self {
        Self::UNITY
    }
}

pub struct Fader {
    now: Gains,
    target: Gains,
    share_per_frame: f32,
}

impl Fader {
    pub fn new(sample_rate: f64) -> Self {
        let share_per_frame = share(sample_rate.recip(), GLIDE_SECONDS);
        Self { now: Gains::UNITY, target: Gains::UNITY, share_per_frame }
    }

    pub fn jump_to(&mut self, gains: Gains) {
        self.now = gains;
        self.target = gains;
    }

    pub fn glide_to(&mut self, gains: Gains) {
        self.target = gains;
    }

    /// Scales the first `frames` of each channel's span, of which there are at least two. It pans the force on a
    /// `bridge` as it pans the first two.
    pub fn apply(&mut self, spans: &mut [Span], mut bridge: Option<&mut [Span; 2]>, frames: usize) {
        if self.now == Gains::UNITY && self.target == Gains::UNITY {
            return;
        }
        let is_gliding = self.now != self.target;
        for frame in 0..frames {
            if is_gliding {
                self.glide();
            }
            self.now.pan(spans, frame);
            if let Some(bridge) = &mut bridge {
                self.now.pan(*bridge, frame);
            }
            for span in &mut spans[2..] {
                span[frame] *= self.now.0[4];
            }
        }
    }

    fn glide(&mut self) {
        for (now, target) in self.now.0.iter_mut().zip(self.target.0) {
            let left_to_go = (target - *now) * (1.0 - self.share_per_frame);
            *now = if left_to_go.abs() < NEAR_ENOUGH { target } else { target - left_to_go };
        }
    }
}
