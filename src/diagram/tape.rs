//! The recent past of what the microphones measured.

use std::f32::consts::TAU;

use glam::Vec2;
use sproing_core::source::{Snapshot, TAPE_FRAMES};

#[derive(Clone, Copy)]
pub enum Track {
    Left,
    Right,
    Voice(usize),
}

pub struct Tape {
    /// Frames per second at full speed.
    pub rate: f32,
    /// How many frames the latest snapshot brought.
    pub fresh: usize,
    /// How many frames were lost just before those, because the snapshot came late.
    pub lost: f32,
    /// Each is `TAPE_FRAMES` long, oldest first, once anything has been recorded.
    tracks: Vec<Vec<f32>>,
}

impl Default for Tape {
    fn default() -> Self {
        Self { rate: 48_000.0, fresh: 0, lost: 0.0, tracks: Vec::new() }
    }
}

impl Tape {
    pub fn record(&mut self, snapshot: &Snapshot) {
        if !snapshot.is_moving() {
            *self = Self::default();
            return;
        }
        let tracks = 2 + snapshot.voices.len();
        self.tracks.resize_with(tracks, || vec![0.0; TAPE_FRAMES]);
        self.rate = snapshot.tape_rate;
        self.fresh = snapshot.tape.len() / tracks;
        self.lost = snapshot.tape_lost;
        for (index, track) in self.tracks.iter_mut().enumerate() {
            track.drain(..self.fresh);
            track.extend(snapshot.tape.iter().skip(index).step_by(tracks));
        }
    }

    /// For a video frame that brings no snapshot.
    pub fn forget_news(&mut self) {
        self.fresh = 0;
        self.lost = 0.0;
    }

    /// Oldest first, and empty while nothing moves.
    pub fn samples(&self, track: Track) -> &[f32] {
        let index = match track {
            Track::Left => 0,
            Track::Right => 1,
            Track::Voice(voice) => 2 + voice,
        };
        self.tracks.get(index).map_or(&[], Vec::as_slice)
    }

    /// The value `age` frames ago.
    pub fn at(&self, track: Track, age: f32) -> f32 {
        let samples = self.samples(track);
        let sample = |age: usize| samples.len().checked_sub(age + 1).map_or(0.0, |index| samples[index]);
        let newer = sample(age as usize);
        let older = sample(age as usize + 1);
        newer + (older - newer) * age.fract()
    }

    /// The largest value within the last `seconds` of full-speed time.
    pub fn peak(&self, track: Track, seconds: f32) -> f32 {
        let recent = self.samples(track).iter().rev().take((seconds * self.rate) as usize);
        recent.fold(0.0, |most, sample| sample.abs().max(most))
    }

    /// How many frames ago the partial near `hz` last rose through zero. Unlike a level crossing, its
    /// phase is not fooled by a wave with many partials.
    pub fn trigger(&self, track: Track, hz: f32) -> f32 {
        let period = self.rate / hz;
        let steps = (2.0 * period).clamp(16.0, 96.0) as usize;
        // Twice, so that it also settles when the true pitch is some way from `hz`.
        let mut age = 0.0;
        for _ in 0..2 {
            // The phase of the last two periods, under a Hann window.
            let weighted = |step: usize| {
                let turns = 2.0 * step as f32 / steps as f32;
                let window = 1.0 - (TAU * turns / 2.0).cos();
                Vec2::from_angle(TAU * turns) * window * self.at(track, age + turns * period)
            };
            let phase = (0..steps).map(weighted).sum::<Vec2>().to_angle() / TAU;
            age = (age + (phase + 0.25) * period).rem_euclid(period);
        }
        age
    }
}
