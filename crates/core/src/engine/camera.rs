//! Gathers what a drawing needs between one snapshot and the next.

use std::ops::Range;

use super::mallet::SCRAPE;
use super::{Span, TICK_FRAMES};
use crate::host::{FORCE_BINS, TAPE_FRAMES, most_poses};

const FRAME_SECONDS: f64 = 1.0 / 60.0;
const TAPE_RATE: f64 = 48_000.0;

pub struct Camera {
    pub tape_rate: f64,
    pub force: [f32; FORCE_BINS],
    pub force_now: f32,
    pub exposures: Vec<Exposure>,
    /// A ring of frames of left, right and each voice, and how many have been put on it.
    tape: Vec<f32>,
    wound: usize,
    tracks: usize,
    poses: usize,
    /// The latest few frames, while the voices are added up.
    frames: Vec<f32>,
    unwatched_frames: usize,
    tape_phase: f64,
    sample_rate: f64,
}

/// One voice's poses, spread over two swings or a video frame, whichever is shorter.
pub struct Exposure {
    pub poses: Vec<[f32; 3]>,
    /// How many more to take.
    left: usize,
    interval: f64,
    wait: f64,
}

impl Camera {
    pub fn new(sample_rate: f64, masses: usize, voices: usize) -> Self {
        let poses = most_poses(masses);
        let exposure =
            |_| Exposure { poses: Vec::with_capacity(poses * masses), left: poses, interval: 1.0, wait: 0.0 };
        Self {
            tape: vec![0.0; TAPE_FRAMES * (2 + voices)],
            wound: 0,
            tracks: 2 + voices,
            poses,
            unwatched_frames: 0,
            tape_rate: sample_rate / (sample_rate / TAPE_RATE).round().max(1.0),
            force: [0.0; FORCE_BINS],
            force_now: 0.0,
            exposures: (0..voices).map(exposure).collect(),
            frames: vec![0.0; TICK_FRAMES * (2 + voices)],
            tape_phase: 0.0,
            sample_rate,
        }
    }

    /// Begins a new exposure of a voice whose swing takes `period_seconds`, if it is to be filmed.
    pub fn expose(&mut self, voice: usize, period_seconds: f64, is_filmed: bool) {
        let exposure = &mut self.exposures[voice];
        exposure.poses.clear();
        (exposure.left, exposure.wait) = (if is_filmed { self.poses } else { 0 }, 0.0);
        exposure.interval = (2.0 * period_seconds).min(FRAME_SECONDS) * self.sample_rate / self.poses as f64;
    }

    /// Whether anyone has taken a snapshot lately. If not, the tape stands still.
    fn is_watched(&self) -> bool {
        self.unwatched_frames < self.sample_rate as usize
    }

    pub fn note_watcher(&mut self) {
        self.unwatched_frames = 0;
    }

    /// How many frames a voice may run before its next pose is due.
    pub fn frames_to_pose(&self, voice: usize) -> usize {
        let exposure = &self.exposures[voice];
        if exposure.left > 0 { exposure.wait.max(0.0) as usize + 1 } else { usize::MAX }
    }

    /// Notes a voice's latest few frames. If a pose is due, `pose` is to add it to a list.
    pub fn observe(
        &mut self,
        voice: usize,
        [left, right]: &[Span; 2],
        frames: usize,
        pose: &mut dyn FnMut(&mut Vec<[f32; 3]>),
    ) {
        if self.is_watched() {
            for (frame, (left, right)) in
                self.frames.chunks_exact_mut(self.tracks).zip(left.iter().zip(right)).take(frames)
            {
                frame[0] += left;
                frame[1] += right;
                frame[2 + voice] = (left + right) / 2.0;
            }
        }
        let exposure = &mut self.exposures[voice];
        if exposure.left > 0 {
            exposure.wait -= frames as f64;
            if exposure.wait < 0.0 {
                pose(&mut exposure.poses);
                exposure.left -= 1;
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

    /// Ends a few frames. The tape slows with the world, so a wave keeps its width in slow motion.
    pub fn wind(&mut self, frames: usize, slow_motion: f64) {
        if !self.is_watched() {
            return;
        }
        self.unwatched_frames += frames;
        for frame in self.frames.chunks_exact_mut(self.tracks).take(frames) {
            self.tape_phase += slow_motion * self.tape_rate / self.sample_rate;
            if self.tape_phase >= 1.0 {
                self.tape_phase -= 1.0;
                self.tape[self.wound % TAPE_FRAMES * self.tracks..][..self.tracks].copy_from_slice(frame);
                self.wound += 1;
            }
            frame.fill(0.0);
        }
    }

    /// All of a snapshot but the present pose, for something that has one voice and is no [`Engine`](super::Engine).
    pub fn report(
        &mut self,
        snapshot: &mut crate::host::Snapshot,
        is_ringing: bool,
        pitch_hz: f64,
        speed: f64,
    ) {
        (snapshot.slow_motion, snapshot.tape_rate) = (speed as f32, self.tape_rate as f32);
        snapshot.voice_limit = snapshot.voices.len();
        self.note_watcher();
        self.unwind(&mut snapshot.tape);
        let voice = &mut snapshot.voices[0];
        (voice.ringing, voice.pitch_hz, voice.dilation) = (is_ringing, pitch_hz as f32, 1.0);
        voice.poses.clear();
        voice.poses.extend_from_slice(if is_ringing { &self.exposures[0].poses } else { &[] });
        self.expose(0, (pitch_hz * speed).recip(), true);
    }

    /// Moves what is on the tape to `frames`, oldest first.
    pub fn unwind(&mut self, frames: &mut Vec<f32>) {
        let (newer, older) = self.tape.split_at(self.wound % TAPE_FRAMES * self.tracks);
        frames.clear();
        frames.extend_from_slice(if std::mem::take(&mut self.wound) >= TAPE_FRAMES { older } else { &[] });
        frames.extend_from_slice(newer);
    }
}
