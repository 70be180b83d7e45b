//! Measures the pitch of the lesson on nonlinearity from its wave, one swing at a time.

use glam::{Vec2, vec2};

use crate::diagram::{Tape, Track};

pub const GENTLE_HZ: f32 = 220.0;
/// If the first swings were lost, the pitch is traced back to the start along this many of those that follow.
const TRACED_SWINGS: usize = 30;

#[derive(Default)]
pub struct SwingTimer {
    /// Seconds since the mass was let go, and the pitch of the swing that ended then.
    pub pitches: Vec<Vec2>,
    /// Frames of tape since then, and the frame at which the wave last rose through zero.
    frames: f64,
    last_rise: Option<f64>,
    has_missed_start: bool,
}

pub fn semitones(hz: f32) -> f32 {
    12.0 * (hz / GENTLE_HZ).log2()
}

impl SwingTimer {
    /// Takes in whatever is new on the tape.
    pub fn follow(&mut self, tape: &Tape) {
        // When the page stalls, the tape has a gap. The swing went on through it, but none can be timed across it.
        let has_gap = tape.lost > 0.0;
        if has_gap {
            self.frames += f64::from(tape.lost);
            self.last_rise = None;
            self.has_missed_start |= self.pitches.is_empty();
        }
        let samples = tape.samples(Track::Left);
        let new_samples = if has_gap { tape.fresh } else { tape.fresh + 1 };
        for pair in samples[samples.len().saturating_sub(new_samples)..].windows(2) {
            self.frames += 1.0;
            if pair[0] < 0.0 && pair[1] >= 0.0 {
                self.time_rise(self.frames - f64::from(pair[1] / (pair[1] - pair[0])), tape.rate.into());
            }
        }
    }

    fn time_rise(&mut self, frame: f64, rate: f64) {
        let Some(before) = self.last_rise.replace(frame) else { return };
        let hz = (rate / (frame - before)) as f32;
        if (-0.2..3.5).contains(&semitones(hz)) {
            self.pitches.push(vec2((frame / rate) as f32, hz));
        } else {
            // No free swing is like that: a flick has come and gone between two frames.
            *self = Self::default();
        }
    }

    /// The pitch as the mass was let go.
    pub fn starting_hz(&self) -> Option<f32> {
        let first = *self.pitches.first()?;
        match self.pitches.get(TRACED_SWINGS) {
            Some(&later) if self.has_missed_start => {
                Some(first.y - first.x * (later.y - first.y) / (later.x - first.x))
            }
            _ => Some(first.y),
        }
    }
}
