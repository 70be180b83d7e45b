//! Fades a whole source to silence. Voices that fade one by one have a [`Gate`](super::gate::Gate) each instead.

use super::clock::{Clock, Span};
use super::smoothing::ease;

/// How long any source takes to obey [`Command::Silence`](crate::Command::Silence).
pub const SILENCE_SECONDS: f32 = 0.04;
/// When time runs more than this many times slower than life, the sound is turned down. It is too slow to hear, and
/// would only push the loudspeaker about.
const INAUDIBLE_SLOWDOWN: f32 = 50.0;

#[derive(Clone, Copy, Default)]
pub struct FadeOut {
    /// From 1 down to 0, once it has started.
    left: Option<f32>,
}

impl FadeOut {
    /// Does nothing if the fade is already under way.
    pub fn start(&mut self) {
        self.left.get_or_insert(1.0);
    }

    pub fn has_started(self) -> bool {
        self.left.is_some()
    }

    pub fn is_over(self) -> bool {
        self.left == Some(0.0)
    }

    /// Adds what is left of each channel's span to `mix`, which has `channels` samples to a frame.
    pub fn pass(&mut self, spans: &[Span], mix: &mut [f32], channels: usize, clock: &Clock) {
        let audible = (clock.speed() as f32 * INAUDIBLE_SLOWDOWN).min(1.0).powi(2);
        let per_frame = (SILENCE_SECONDS * clock.sample_rate as f32).recip();
        for (index, frame) in mix.chunks_exact_mut(channels).enumerate() {
            self.left = self.left.map(|left| (left - per_frame).max(0.0));
            let gain = audible * self.left.map_or(1.0, ease);
            for (sample, span) in frame.iter_mut().zip(spans) {
                *sample += gain * span[index];
            }
        }
    }
}
