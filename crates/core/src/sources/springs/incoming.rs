//! Sound from outside, on its way to the mass that it pushes.

use crate::source::MOST_FED_FRAMES;

/// Fainter sound than this, which is -80 dBFS, lets the voices sleep.
const FAINTEST: f32 = 1e-4;

pub struct Incoming {
    samples: Vec<f32>,
    /// How many of them have been played.
    played: usize,
}

impl Default for Incoming {
    fn default() -> Self {
        Self { samples: Vec::with_capacity(MOST_FED_FRAMES), played: 0 }
    }
}

impl Incoming {
    /// Replaces what was waiting.
    pub fn fill(&mut self, samples: &[f32]) {
        self.samples.clear();
        self.played = 0;
        if samples.iter().any(|sample| sample.abs() > FAINTEST) {
            for &sample in samples.iter().take(MOST_FED_FRAMES) {
                self.samples.push(if sample.is_nan() { 0.0 } else { sample.clamp(-1.0, 1.0) });
            }
        }
    }

    pub fn is_sounding(&self) -> bool {
        self.played < self.samples.len()
    }

    /// The sample for a frame of the present stretch.
    pub fn at(&self, frame: usize) -> Option<f32> {
        self.samples.get(self.played + frame).copied()
    }

    pub fn advance(&mut self, frames: usize) {
        self.played = (self.played + frames).min(self.samples.len());
    }
}
