//! The keys and wheels that play the voices.

use crate::dsp::notes::note_hz;

const LOWEST_NOTE: u8 = 21;
const HIGHEST_NOTE: u8 = 108;

/// In the order in which voices are given up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touch {
    Released,
    Sustained,
    Down,
}

#[derive(Clone, Copy)]
pub struct Key {
    pub channel: u8,
    pub note: u8,
    /// `note`, moved by octaves into the playable range.
    pub sounding: u8,
    pub touch: Touch,
    pub pressure: f32,
    /// Counts the engine's strikes.
    pub order: u32,
}

impl Key {
    pub fn is(&self, channel: u8, note: u8) -> bool {
        (self.channel, self.note) == (channel, note)
    }
}

/// What a channel's wheel, aftertouch and faders last said.
#[derive(Clone, Copy)]
pub struct Channel {
    pub semitones: f32,
    pub pressure: f32,
    pub gain: f32,
    pub pan: f32,
}

impl Default for Channel {
    fn default() -> Self {
        Self { semitones: 0.0, pressure: 0.0, gain: 1.0, pan: 0.0 }
    }
}

/// `note`, moved by octaves onto the piano's keyboard and under `highest_hz`.
pub fn playable(mut note: u8, highest_hz: f64) -> u8 {
    while note < LOWEST_NOTE {
        note += 12;
    }
    while note > HIGHEST_NOTE || (note >= 12 && note_hz(note) > highest_hz) {
        note -= 12;
    }
    note
}

/// The same for a frequency, in a tuning of the patch's own.
pub fn playable_hz(mut hz: f64, highest_hz: f64) -> f64 {
    // These leave a tone beyond each end, for another concert pitch.
    while hz < note_hz(LOWEST_NOTE - 2) {
        hz *= 2.0;
    }
    while hz > highest_hz.min(note_hz(HIGHEST_NOTE + 2)) {
        hz /= 2.0;
    }
    hz
}
