//! Gathers what a drawing needs between one snapshot and the next: the sound, some poses, and the mallet's force.

use std::ops::Range;

use super::snapshot::{FORCE_BINS, Snapshot, TAPE_FRAMES, past_poses, poses_every_voice};
use crate::dsp::clock::{Span, TICK_FRAMES};

const VIDEO_FRAME_SECONDS: f64 = 1.0 / 60.0;
/// Faster sound is taped at the whole fraction of its rate that comes nearest to this.
const TAPE_RATE: f64 = 48_000.0;

pub struct Recorder {
    sample_rate: f64,
    masses: usize,
    tape: Tape,
    /// One for each voice.
    exposures: Vec<Exposure>,
    force: [f32; FORCE_BINS],
    force_now: f32,
    runaways: u32,
}

/// The sound, with a track for left, for right and for each voice.
struct Tape {
    tracks: usize,
    rate: f64,
    ring: Vec<f32>,
    /// How many frames have been put on the ring since it was last emptied.
    written: usize,
    /// The latest stretch of frames, while the voices are added up.
    stretch: Vec<f32>,
    /// How near the next frame of tape is, from 0 to 1.
    phase: f64,
    unwatched_frames: usize,
    /// Frames of tape that went by while it stood still: since the last snapshot, and just before that.
    skipped: f64,
    skipped_before: f64,
}

/// One voice's poses, spread over two swings or a video frame, whichever is shorter.
struct Exposure {
    poses: Vec<[f32; 3]>,
    poses_left: usize,
    interval_frames: f64,
    wait_frames: f64,
}

impl Recorder {
    pub fn new(sample_rate: f64, masses: usize, voices: usize) -> Self {
        let tracks = 2 + voices;
        let tape = Tape {
            tracks,
            rate: sample_rate / (sample_rate / TAPE_RATE).round().max(1.0),
            ring: vec![0.0; TAPE_FRAMES * tracks],
            written: 0,
            stretch: vec![0.0; TICK_FRAMES * tracks],
            phase: 0.0,
            unwatched_frames: 0,
            skipped: 0.0,
            skipped_before: 0.0,
        };
        let exposure = |_| Exposure {
            poses: Vec::with_capacity(past_poses(masses, voices) * masses),
            poses_left: past_poses(masses, voices),
            interval_frames: 1.0,
            wait_frames: 0.0,
        };
        Self {
            sample_rate,
            masses,
            tape,
            exposures: (0..voices).map(exposure).collect(),
            force: [0.0; FORCE_BINS],
            force_now: 0.0,
            runaways: 0,
        }
    }

    /// Whether a snapshot holds the poses of all voices, and not only of the newest.
    pub fn poses_every_voice(&self) -> bool {
        poses_every_voice(self.masses, self.exposures.len())
    }

    pub fn blank_snapshot(&self) -> Snapshot {
        Snapshot::with_room(self.masses, self.exposures.len())
    }

    /// How many frames a voice may run before its next pose is due.
    pub fn frames_to_pose(&self, voice: usize) -> usize {
        let exposure = &self.exposures[voice];
        if exposure.poses_left > 0 { exposure.wait_frames.max(0.0) as usize + 1 } else { usize::MAX }
    }

    /// Takes in a voice's latest stretch of frames. If a pose is due, `add_pose` is to add it to a list.
    pub fn observe(
        &mut self,
        voice: usize,
        [left, right]: &[Span; 2],
        frames: usize,
        add_pose: &mut dyn FnMut(&mut Vec<[f32; 3]>),
    ) {
        if self.is_watched() {
            let taped = self.tape.stretch.chunks_exact_mut(self.tape.tracks).take(frames);
            for (frame, (left, right)) in taped.zip(left.iter().zip(right)) {
                frame[0] += left;
                frame[1] += right;
                frame[2 + voice] = (left + right) / 2.0;
            }
        }
        let exposure = &mut self.exposures[voice];
        if exposure.poses_left > 0 {
            exposure.wait_frames -= frames as f64;
            if exposure.wait_frames < 0.0 {
                add_pose(&mut exposure.poses);
                exposure.poses_left -= 1;
                exposure.wait_frames += exposure.interval_frames.max(1.0);
            }
        }
    }

    /// Adds the force that a voice puts on a bridge to that voice's track, once the voice has been observed.
    pub fn observe_bridge(&mut self, voice: usize, force: &Span, frames: usize) {
        self.add_to_track(2 + voice, force, frames);
    }

    /// Adds the sound of a body to the left and the right track.
    pub fn observe_body(&mut self, [left, right]: [&Span; 2], frames: usize) {
        self.add_to_track(0, left, frames);
        self.add_to_track(1, right, frames);
    }

    fn add_to_track(&mut self, track: usize, samples: &Span, frames: usize) {
        if self.is_watched() {
            for (frame, sample) in
                self.tape.stretch.chunks_exact_mut(self.tape.tracks).zip(&samples[..frames])
            {
                frame[track] += sample;
            }
        }
    }

    /// Takes in a force that acted over a span of periods since the strike.
    pub fn observe_force(&mut self, periods: Range<f64>, newtons: f32) {
        if periods.start == 0.0 {
            self.force.fill(0.0);
        }
        self.force_now = newtons;
        let in_bins = |periods: f64| periods / f64::from(Snapshot::FORCE_PERIODS) * FORCE_BINS as f64;
        let (from, to) = (in_bins(periods.start), in_bins(periods.end));
        for bin in from as usize..(to.ceil() as usize).min(FORCE_BINS) {
            let overlap = to.min(bin as f64 + 1.0) - from.max(bin as f64);
            self.force[bin] += newtons * overlap as f32;
        }
    }

    /// Ends a stretch, once every voice has been observed. The tape slows with the world, so a wave keeps its
    /// width in slow motion.
    pub fn end_stretch(&mut self, frames: usize, speed: f64) {
        if !self.is_watched() {
            self.tape.skipped += frames as f64 * speed * self.tape.rate / self.sample_rate;
            return;
        }
        let tape = &mut self.tape;
        tape.unwatched_frames += frames;
        for frame in tape.stretch.chunks_exact_mut(tape.tracks).take(frames) {
            tape.phase += speed * tape.rate / self.sample_rate;
            if tape.phase >= 1.0 {
                tape.phase -= 1.0;
                let start = tape.written % TAPE_FRAMES * tape.tracks;
                tape.ring[start..start + tape.tracks].copy_from_slice(frame);
                tape.written += 1;
            }
            frame.fill(0.0);
        }
    }

    pub fn count_runaway(&mut self) {
        self.runaways += 1;
    }

    /// Drops the sound and the poses that no snapshot has taken yet, because they may not be numbers.
    pub fn forget_motion(&mut self) {
        self.tape.written = 0;
        for exposure in &mut self.exposures {
            exposure.poses.clear();
        }
    }

    /// Moves the tape to a snapshot, oldest frame first, along with all else that is not of one voice.
    pub fn report(&mut self, snapshot: &mut Snapshot) {
        let tape = &mut self.tape;
        let (newer, older) = tape.ring.split_at(tape.written % TAPE_FRAMES * tape.tracks);
        snapshot.tape.clear();
        if tape.written >= TAPE_FRAMES {
            snapshot.tape.extend_from_slice(older);
        }
        snapshot.tape.extend_from_slice(newer);
        // A full ring loses its oldest frames. A tape that stood still lost its newest, which the next snapshot lacks.
        snapshot.tape_lost = (tape.skipped_before + tape.written.saturating_sub(TAPE_FRAMES) as f64) as f32;
        tape.skipped_before = std::mem::take(&mut tape.skipped);
        tape.written = 0;
        tape.unwatched_frames = 0;

        snapshot.tape_rate = tape.rate as f32;
        snapshot.force.clear();
        snapshot.force.extend(self.force);
        snapshot.force_now = self.force_now;
        snapshot.runaways = self.runaways;
    }

    /// The poses of a voice since its exposure began.
    pub fn poses(&self, voice: usize) -> &[[f32; 3]] {
        &self.exposures[voice].poses
    }

    /// Begins a new exposure of a voice whose swing takes `period_seconds`. With `None`, it takes no poses.
    pub fn expose(&mut self, voice: usize, period_seconds: Option<f64>) {
        let poses = past_poses(self.masses, self.exposures.len());
        let exposure = &mut self.exposures[voice];
        exposure.poses.clear();
        exposure.poses_left = 0;
        exposure.wait_frames = 0.0;
        if let Some(period) = period_seconds {
            exposure.poses_left = poses;
            let frames = (2.0 * period).min(VIDEO_FRAME_SECONDS) * self.sample_rate;
            exposure.interval_frames = frames / exposure.poses_left as f64;
        }
    }

    /// For a source that is all one voice: reports that voice, up to but not including its present pose.
    pub fn report_only_voice(
        &mut self,
        snapshot: &mut Snapshot,
        is_ringing: bool,
        pitch_hz: f64,
        speed: f64,
    ) {
        snapshot.slow_motion = speed as f32;
        let voice = &mut snapshot.voices[0];
        voice.ringing = is_ringing;
        voice.pitch_hz = pitch_hz as f32;
        voice.dilation = 1.0;
        voice.poses.clear();
        if is_ringing {
            voice.poses.extend_from_slice(self.poses(0));
        }
        self.expose(0, Some((pitch_hz * speed).recip()));
    }

    /// Whether anyone has taken a snapshot in the last second. If not, the tape stands still.
    fn is_watched(&self) -> bool {
        self.tape.unwatched_frames < self.sample_rate as usize
    }
}
