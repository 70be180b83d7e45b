//! A room, as sixteen paths through its air that meet at its walls.
//!
//! Each path is a row of equal masses on equal springs, so soft that a wave crosses exactly one spring in a step. Such
//! a row hands its shape on unchanged, and so moving a cursor along a list simulates it exactly. At the walls every
//! path scatters into all the others, and loses a little, more of it in the treble.

use std::f32::consts::TAU;

use wide::f32x4;

use super::fade_out::SILENCE_SECONDS;
use super::smoothing::{ease, share};
use crate::acoustics::Room;

const PATHS: usize = 16;
/// In milliseconds. No two are in a simple ratio, so that echoes do not pile up.
const CROSSING_TIMES: [f32; PATHS] =
    [13.1, 31.7, 47.3, 67.1, 17.9, 28.3, 52.9, 61.3, 20.3, 37.1, 43.7, 73.9, 23.9, 34.3, 57.7, 79.7];
/// Where on the paths the left and the right channel are played, and where two microphones listen. The four patterns are
/// unrelated.
const LOUDSPEAKERS: [u16; 2] = [0b0110_1011_1000_1101, 0b1100_0101_1110_1000];
const EARS: [u16; 2] = [0b1010_0011_0110_0111, 0b0011_1010_0101_0011];
/// The left channel has the first microphone plus this much of the second, and the right has it minus as much. With
/// more, a single speaker would lose too many echoes.
const WIDTH: f32 = 0.45;
/// At this frequency an echo dies twice as fast as a low one.
const TREBLE_HZ: f32 = 3500.0;
const GLIDE_SECONDS: f64 = 0.02;
/// A room whose echoes have stayed under this for the longest crossing time is silent.
const SILENT: f32 = 1e-5;
/// For this long after a channel is muted, the room falls silent with its source.
const MUTING_SECONDS: f32 = 4.0 * SILENCE_SECONDS;

type Fours = [f32x4; PATHS / 4];

pub struct Reverberation {
    sample_rate: f32,
    paths: [Vec<f32>; PATHS],
    cursors: [usize; PATHS],
    /// The walls are each a low-pass filter: what it holds, the share that it keeps, and the share that it takes in.
    walls: Fours,
    keeps: Fours,
    takes: Fours,
    loudspeakers: [Fours; 2],
    ears: [Fours; 2],
    gain: f32,
    wanted_gain: f32,
    glide_share: f32,
    /// How many more quiet frames will end the sound. It is zero while the room is silent.
    frames_to_silence: usize,
    muting_frames: usize,
    /// From 1 down to 0, while it fades out.
    fade: Option<f32>,
}

impl Reverberation {
    pub fn new(room: Room, sample_rate: f64) -> Self {
        let signs = |pattern: u16| fours(|path| if pattern >> path & 1 == 1 { 0.25 } else { -0.25 });
        let mut reverberation = Self {
            sample_rate: sample_rate as f32,
            paths: CROSSING_TIMES.map(|time| vec![0.0; (time * sample_rate as f32 / 1000.0) as usize | 1]),
            cursors: [0; PATHS],
            walls: Fours::default(),
            keeps: Fours::default(),
            takes: Fours::default(),
            loudspeakers: LOUDSPEAKERS.map(signs),
            ears: EARS.map(signs),
            gain: 0.0,
            wanted_gain: 0.0,
            glide_share: share(sample_rate.recip(), GLIDE_SECONDS),
            frames_to_silence: 0,
            muting_frames: 0,
            fade: None,
        };
        reverberation.set(room);
        reverberation
    }

    pub fn set(&mut self, room: Room) {
        let survival = |path: usize| {
            let seconds = self.paths[path].len() as f32 / self.sample_rate;
            (-1000_f32.ln() * seconds / room.seconds as f32).exp()
        };
        // The pole that takes as much again at the treble frequency.
        let sag = 1.0 - (TAU * (TREBLE_HZ / self.sample_rate).min(0.5)).cos();
        let pole = |path: usize| {
            let middle = 1.0 + sag / (survival(path).powi(-2) - 1.0);
            middle - (middle * middle - 1.0).sqrt()
        };
        self.keeps = fours(pole);
        self.takes = fours(|path| survival(path) * (1.0 - pole(path)));

        // Each crossing keeps this share of the power, and the ear hears a sixteenth of all crossings.
        let kept = (0..PATHS).map(|path| survival(path).powi(2)).sum::<f32>() / PATHS as f32;
        self.wanted_gain =
            room.amount as f32 * (PATHS as f32 * (1.0 - kept) / kept / 2.0 / (1.0 + WIDTH * WIDTH)).sqrt();
        if !self.is_ringing() {
            self.gain = self.wanted_gain;
        }
    }

    pub fn is_ringing(&self) -> bool {
        self.frames_to_silence > 0
    }

    /// Fades the echoes out, as quickly as any source is silenced.
    pub fn silence(&mut self) {
        if self.is_ringing() {
            self.fade.get_or_insert(1.0);
        }
    }

    /// Fades the echoes out, if the source is about to fall silent.
    pub fn silence_with_source(&mut self) {
        self.muting_frames = (MUTING_SECONDS * self.sample_rate) as usize;
    }

    pub fn clear(&mut self) {
        for path in &mut self.paths {
            path.fill(0.0);
        }
        self.walls = Fours::default();
        self.frames_to_silence = 0;
        self.fade = None;
    }

    /// Adds the echoes to the first two of each frame's `channels` samples.
    pub fn add_to(&mut self, interleaved: &mut [f32], channels: usize) {
        let longest_path = self.paths.iter().map(Vec::len).fold(0, usize::max);
        for frame in interleaved.chunks_exact_mut(channels) {
            let dry = [frame[0], frame[1 % channels]];
            let is_played = dry != [0.0; 2];
            self.muting_frames = self.muting_frames.saturating_sub(1);
            if !is_played && !self.is_ringing() {
                continue;
            }
            if !is_played && self.muting_frames > 0 {
                self.silence();
            }

            let echoes = self.step(dry);
            self.gain += (self.wanted_gain - self.gain) * self.glide_share;
            self.fade = self.fade.map(|left| (left - (SILENCE_SECONDS * self.sample_rate).recip()).max(0.0));
            let gain = self.gain * self.fade.map_or(1.0, ease);
            for (sample, echo) in frame.iter_mut().zip(echoes) {
                *sample += gain * echo;
            }

            let is_quiet = !is_played && echoes.iter().all(|echo| (gain * echo).abs() < SILENT);
            self.frames_to_silence = if is_quiet { self.frames_to_silence - 1 } else { longest_path };
            if self.frames_to_silence == 0 || self.fade == Some(0.0) {
                self.clear();
            }
        }
    }

    fn step(&mut self, [left, right]: [f32; 2]) -> [f32; 2] {
        let arriving = fours(|path| self.paths[path][self.cursors[path]]);
        for (four, wall) in self.walls.iter_mut().enumerate() {
            *wall = *wall * self.keeps[four] + arriving[four] * self.takes[four];
        }
        let scattered = hadamard(f32x4::transpose(hadamard(self.walls)));
        for (four, scattered) in scattered.into_iter().enumerate() {
            let leaving = scattered + self.loudspeakers[0][four] * left + self.loudspeakers[1][four] * right;
            for (path, sample) in (4 * four..).zip(leaving.to_array()) {
                let cursor = &mut self.cursors[path];
                self.paths[path][*cursor] = sample;
                *cursor = if *cursor + 1 == self.paths[path].len() { 0 } else { *cursor + 1 };
            }
        }
        let [a, b, c, d] = self.walls;
        let [middle, side] =
            self.ears.map(|ear| (a * ear[0] + b * ear[1] + c * ear[2] + d * ear[3]).reduce_add());
        [middle + WIDTH * side, middle - WIDTH * side]
    }
}

fn fours(value: impl Fn(usize) -> f32) -> Fours {
    std::array::from_fn(|four| f32x4::from([0, 1, 2, 3].map(|lane| value(4 * four + lane))))
}

/// Mixes four signals into each other, and keeps their energy.
fn hadamard([a, b, c, d]: Fours) -> Fours {
    [(a + b) + (c + d), (a - b) + (c - d), (a + b) - (c + d), (a - b) - (c - d)].map(|sum| sum * 0.5)
}
