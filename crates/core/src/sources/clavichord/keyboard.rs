//! Which key plays a note, and who holds it down.

use std::ops::RangeInclusive;

/// The notes that have a key: C2 to C6.
pub const NOTES: RangeInclusive<u8> = 36..=84;
/// If yet another note takes hold of a key, the one that has held it longest is forgotten.
const MOST_HOLDERS: usize = 16;

/// `note`, moved by octaves onto the keyboard.
pub fn nearest_key(note: u8) -> u8 {
    let (lowest, highest) = NOTES.into_inner();
    if note < lowest { lowest + note % 12 } else { note - note.saturating_sub(highest).next_multiple_of(12) }
}

/// The place on the keyboard of the key that plays `note`.
pub fn key_index(note: u8) -> usize {
    usize::from(nearest_key(note) - NOTES.start())
}

/// The notes and channels that hold one key down. Several octaves can be moved onto the same key, and it stays down
/// until all are released.
#[derive(Clone, Copy, Default)]
pub struct Holders {
    /// Channels and notes, the latest last.
    list: [(u8, u8); MOST_HOLDERS],
    count: usize,
}

impl Holders {
    pub fn press(&mut self, channel: u8, note: u8) {
        self.release(channel, note);
        if self.count == MOST_HOLDERS {
            let (oldest_channel, oldest_note) = self.list[0];
            self.release(oldest_channel, oldest_note);
        }
        self.list[self.count] = (channel, note);
        self.count += 1;
    }

    pub fn release(&mut self, channel: u8, note: u8) {
        self.retain(|holder| holder != (channel, note));
    }

    pub fn release_channel(&mut self, channel: u8) {
        self.retain(|(other, _)| other != channel);
    }

    pub fn any(&self) -> bool {
        self.count > 0
    }

    pub fn channels(&self) -> impl Iterator<Item = usize> {
        self.list[..self.count].iter().map(|&(channel, _)| usize::from(channel))
    }

    fn retain(&mut self, is_kept: impl Fn((u8, u8)) -> bool) {
        let before = std::mem::take(self);
        for &holder in before.list[..before.count].iter().filter(|&&holder| is_kept(holder)) {
            self.list[self.count] = holder;
            self.count += 1;
        }
    }
}

/// What a channel's aftertouch and faders last said.
#[derive(Clone, Copy)]
pub struct Channel {
    pub pressure: f32,
    pub gain: f32,
}

impl Default for Channel {
    fn default() -> Self {
        Self { pressure: 0.0, gain: 1.0 }
    }
}
