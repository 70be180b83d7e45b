//! Measures the note that was played last.

use std::f32::consts::TAU;

use sproing_core::dsp::strength_at;

use crate::diagram::{Model, Track};

/// Under Hann's window of this many periods, no harmonic leaks into another.
const PERIODS: f32 = 4.0;

/// The latest of what one voice's microphone or bridge has felt.
#[derive(Clone, Copy)]
pub struct Note<'a> {
    pub samples: &'a [f32],
    /// The frames in one of its periods.
    pub period: f32,
    pub hz: f32,
    /// Since it began, as if there were no slow motion.
    pub seconds: f32,
}

impl<'a> Note<'a> {
    /// `None` unless the voice rings freely.
    pub fn of(model: &'a Model, voice: usize) -> Option<Self> {
        let state = &model.snapshot.voices[voice];
        (state.ringing && !model.snapshot.gripped).then(|| Self {
            samples: model.tape.samples(Track::Voice(voice)),
            period: model.tape.rate / state.pitch_hz,
            hz: state.pitch_hz,
            seconds: state.clock_seconds as f32 / state.dilation,
        })
    }

    pub fn newest(model: &'a Model) -> Option<Self> {
        Self::of(model, model.snapshot.newest)
    }

    /// The amplitudes of its first harmonics.
    pub fn harmonics(&self, count: usize) -> Vec<f32> {
        let frames = ((PERIODS * self.period) as usize).min(self.samples.len());
        let window = |frame: usize| 2.0 * (1.0 - (TAU * frame as f32 / frames as f32).cos()) / frames as f32;
        let latest = self.samples.iter().rev().take(frames).enumerate();
        let windowed: Vec<f32> = latest.map(|(frame, sample)| sample * window(frame)).collect();
        let amplitude = |number: usize| {
            let turns = number as f32 / self.period;
            if turns < 0.5 { strength_at(&windowed, TAU * turns) } else { 0.0 }
        };
        (1..=count).map(amplitude).collect()
    }
}

pub fn decibels(amplitude: f32) -> f32 {
    20.0 * amplitude.max(1e-6).log10()
}
