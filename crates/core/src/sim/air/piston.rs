//! How the left wall moves.

use std::f32::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

use super::constants::{PLAYED_STEPS, SPACING, SPEED, STEP, STRENGTH};

const TONE_HZ: f32 = 220.0;
/// The tone fades in over this many radians.
const TONE_ONSET_RADIANS: f32 = 3.0;
/// Any shorter, and a pulse would feel that the air is grainy.
const SHORTEST_PULSE: f32 = 36.0 * SPACING;
/// The soundboard plays its note again after this many steps.
const NOTE_STEPS: usize = 14_400;
/// The soundboard's greatest speed.
const NOTE_STRENGTH: f32 = 1.5 * STRENGTH;

/// The ways in which the left wall can move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Piston {
    /// Out and back once, which the microphones can time.
    Pulse,
    /// A sine wave, which is at 220 Hz when it is played at [`PLAYED_STEPS`] a second.
    Tone,
    /// As the clavichord's bridge does when A3 is played over and over.
    Soundboard,
}

/// The pulse for a box of some length.
#[derive(Clone, Copy)]
pub(super) struct Pulse {
    /// How long the wall takes to go out and back.
    duration: f32,
}

impl Pulse {
    pub fn for_box(length: f32) -> Self {
        Self { duration: SHORTEST_PULSE.max(length / 4.0) / SPEED }
    }

    /// How far the wall goes.
    pub fn height(self) -> f32 {
        STRENGTH * self.duration / PI
    }

    pub fn shift(self, steps: usize) -> f32 {
        let progress = (steps as f32 * STEP / self.duration).min(1.0);
        self.height() * (PI * progress).sin().powi(2)
    }
}

pub(super) fn tone_shift(steps: usize) -> f32 {
    let turn = TAU * TONE_HZ / PLAYED_STEPS as f32;
    let amplitude = STRENGTH * STEP / turn;
    let onset = (turn * steps as f32 / TONE_ONSET_RADIANS).min(1.0);
    amplitude * (turn * (steps % PLAYED_STEPS) as f32).sin() * onset
}

/// The wall's shift at each step of the soundboard's note. It is never empty.
pub(super) fn soundboard_shifts() -> Vec<f32> {
    let motion =
        crate::sources::clavichord::bridge_motion(NOTE_STEPS, 48_000 / PLAYED_STEPS).unwrap_or(vec![0.0]);
    let largest_move =
        motion.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(f32::MIN_POSITIVE, f32::max);
    let scale = NOTE_STRENGTH * STEP / largest_move;
    motion.into_iter().map(|place| place * scale).collect()
}
