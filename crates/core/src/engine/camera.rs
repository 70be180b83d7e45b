//! Gathers what a drawing needs between one snapshot and the next.

use std::collections::VecDeque;
use std::ops::Range;

use super::mallet::SCRAPE;
use crate::host::{FORCE_BINS, POSES, TAPE_FRAMES};

const FRAME_SECONDS: f64 = 1.0 / 60.0;
const TAPE_RATE: f64 = 48_000.0;

pub struct Camera {
    /// Frames of left, right and each voice.
    pub tape: VecDeque<f32>,
    pub tape_rate: f64,
    pub force: [f32; FORCE_BINS],
    pub force_now: f32,
    pub exposures: Vec<Exposure>,
    frame: Vec<f32>,
    tape_phase: f64,
    sample_rate: f64,
}

/// One voice's poses, spread over two swings or a video frame, whichever is shorter.
pub struct Exposure {
    pub poses: Vec<[f32; 3]>,
    taken: usize,
    interval: f64,
    wait: f64,
}

impl Camera {
    pub fn new(sample_rate: f64, masses: usize, voices: usize) -> Self {
        let exposure =
            |_| Exposure { poses: Vec::with_capacity(POSES * masses), taken: 0, interval: 1.0, wait: 0.0 };
        Self {
            tape: VecDeque::with_capacity(TAPE_FRAMES * (2 + voices)),
            tape_rate: sample_rate / (sample_rate / TAPE_RATE).round().max(1.0),
            force: [0.0; FORCE_BINS],
            force_now: 0.0,
            exposures: (0..voices).map(exposure).collect(),
            frame: vec![0.0; 2 + voices],
            tape_phase: 0.0,
            sample_rate,
        }
    }

    /// Begins a new exposure of a voice whose swing takes `period_seconds`.
    pub fn expose(&mut self, voice: usize, period_seconds: f64) {
        let exposure = &mut self.exposures[voice];
        exposure.poses.clear();
        (exposure.taken, exposure.wait) = (0, 0.0);
        exposure.interval = (2.0 * period_seconds).min(FRAME_SECONDS) * self.sample_rate / POSES as f64;
    }

    pub fn observe<P>(&mut self, voice: usize, frame: &[f32], pose: impl FnOnce() -> P)
    where
        P: Iterator<Item = [f32; 3]>,
    {
        self.frame[0] += frame[0];
        self.frame[1] += frame[1];
        self.frame[2 + voice] = (frame[0] + frame[1]) / 2.0;
        let exposure = &mut self.exposures[voice];
        if exposure.taken < POSES {
            exposure.wait -= 1.0;
            if exposure.wait < 0.0 {
                exposure.poses.extend(pose());
                exposure.taken += 1;
                exposure.wait += exposure.interval.max(1.0);
            }
        }
    }

    /// Notes a force that acted over a span of periods since the strike.
    pub fn observe_force(&mut self, periods: Range<f64>, newtons: f32) {
        if periods.start == 0.0 {
            self.force.fill(0.0);
        }
        self.force_now = newtons;
        let [from, to] = [periods.start, periods.end].map(|periods| periods / SCRAPE * FORCE_BINS as f64);
        for bin in from as usize..(to.ceil() as usize).min(FORCE_BINS) {
            self.force[bin] += newtons * (to.min(bin as f64 + 1.0) - from.max(bin as f64)) as f32;
        }
    }

    /// Ends a frame. The tape slows with the world, so a wave keeps its width in slow motion.
    pub fn wind(&mut self, slow_motion: f64) {
        self.tape_phase += slow_motion * self.tape_rate / self.sample_rate;
        if self.tape_phase >= 1.0 {
            self.tape_phase -= 1.0;
            if self.tape.len() >= TAPE_FRAMES * self.frame.len() {
                self.tape.drain(..self.frame.len());
            }
            self.tape.extend(&self.frame);
        }
        self.frame.fill(0.0);
    }
}
