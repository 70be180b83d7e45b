//! Plays, once, the sound that a slow simulation has recorded.

use crate::dsp::hermite;
use crate::source::{Command, Load, Recorder, Snapshot, Source};

/// The recording starts and ends in mid-wave, so it is faded. Both lengths are in its own samples.
const FADE_IN: f64 = 20.0;
const FADE_OUT: f64 = 160.0;
/// Interpolation reads this many samples at a time.
const WINDOW: usize = 4;

pub struct SamplePlayer {
    samples: Vec<f32>,
    samples_per_frame: f64,
    /// Where it has got to, and where it is to stop.
    position: f64,
    end: f64,
}

impl SamplePlayer {
    pub fn new(samples: Vec<f32>, samples_per_frame: f64) -> Self {
        Self { samples, samples_per_frame, position: 0.0, end: 0.0 }
    }

    fn next_sample(&mut self) -> Option<f32> {
        if !self.is_ringing() {
            return None;
        }
        let window: [f32; WINDOW] = *self.samples.get(self.position as usize..)?.first_chunk()?;
        let samples_left = self.end - WINDOW as f64 - self.position;
        let gain = (self.position / FADE_IN).min(samples_left / FADE_OUT).clamp(0.0, 1.0);
        let sample = gain as f32 * hermite(window, self.position.fract() as f32);
        self.position += self.samples_per_frame;
        Some(sample)
    }
}

impl Source for SamplePlayer {
    fn apply(&mut self, command: Command) {
        match command {
            Command::Strike { .. } => {
                self.position = 0.0;
                self.end = self.samples.len() as f64;
            }
            Command::Silence => self.end = self.end.min(self.position + FADE_OUT),
            _ => {}
        }
    }

    fn mix(&mut self, out: &mut [f32], channels: usize, _: &mut Recorder) {
        for frame in out.chunks_exact_mut(channels) {
            let Some(sample) = self.next_sample() else {
                self.reset();
                return;
            };
            for sum in frame.iter_mut().take(2) {
                *sum += sample;
            }
        }
    }

    fn is_ringing(&self) -> bool {
        self.position < self.end
    }

    fn reset(&mut self) {
        self.end = 0.0;
    }

    /// It costs next to nothing, so another source is the one that is too slow.
    fn shed_load(&mut self, load: &mut Load) {
        load.forgive();
    }

    fn snapshot(&mut self, into: &mut Snapshot, _: &mut Recorder) {
        into.slow_motion = 1.0;
        into.voices[0].ringing = self.is_ringing();
    }
}
