//! Which note each voice plays, and which voice a new note takes.

use super::voice::Voice;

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

/// What a channel's wheel and aftertouch last said.
#[derive(Clone, Copy, Default)]
pub struct Channel {
    pub semitones: f32,
    pub pressure: f32,
}

pub fn note_hz(note: u8) -> f64 {
    440.0 * ((f64::from(note) - 69.0) / 12.0).exp2()
}

pub fn playable(mut note: u8, highest_hz: f64) -> u8 {
    while note < LOWEST_NOTE {
        note += 12;
    }
    while note > HIGHEST_NOTE || (note >= 12 && note_hz(note) > highest_hz) {
        note -= 12;
    }
    note
}

/// Picks the voice that already has a channel and note, or else the one that will be missed least.
pub fn choose_voice<'a>(voices: impl Iterator<Item = (usize, &'a Voice)>, wanted: Option<(u8, u8)>) -> usize {
    let claim = |voice: &Voice| match voice.key {
        Some(key) => (Some((key.channel, key.note)) != wanted, voice.awake.then_some(key.touch), key.order),
        None => (true, voice.awake.then_some(Touch::Released), 0),
    };
    voices.min_by_key(|(_, voice)| claim(voice)).map_or(0, |(index, _)| index)
}
