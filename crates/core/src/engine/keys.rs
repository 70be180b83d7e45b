//! Which note each voice plays, and which voice a new note takes.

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

/// Picks a voice, given each one's key and whether it still sounds.
pub fn choose_voice(voices: impl Iterator<Item = (Option<Key>, bool)>, channel: u8, note: u8) -> usize {
    let claim = |(key, sounding): (Option<Key>, bool)| match key {
        Some(key) => (!key.is(channel, note), sounding.then_some(key.touch), key.order),
        None => (true, sounding.then_some(Touch::Released), 0),
    };
    voices.map(claim).enumerate().min_by_key(|&(_, claim)| claim).map_or(0, |(index, _)| index)
}
