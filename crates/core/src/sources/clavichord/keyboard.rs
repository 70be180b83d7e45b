//! Which key plays a note, and who holds it down.

use std::ops::RangeInclusive;

/// The notes that have a key: C2 to C6.
pub const NOTES: RangeInclusive<u8> = 36..=84;
/// MIDI's notes span this many.
const OCTAVES: usize = 11;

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
    /// For each octave, a bit for each channel.
    octaves: [u16; OCTAVES],
}

impl Holders {
    pub fn press(&mut self, channel: u8, note: u8) {
        *self.octave_of(note) |= 1 << channel;
    }

    pub fn release(&mut self, channel: u8, note: u8) {
        *self.octave_of(note) &= !(1 << channel);
    }

    pub fn release_channel(&mut self, channel: u8) {
        for channels in &mut self.octaves {
            *channels &= !(1 << channel);
        }
    }

    pub fn any(&self) -> bool {
        self.octaves != [0; OCTAVES]
    }

    pub fn channels(&self) -> impl Iterator<Item = usize> {
        let bits = self.octaves.into_iter().fold(0, |all, channels| all | channels);
        (0..16).filter(move |channel| bits & (1 << channel) != 0)
    }

    fn octave_of(&mut self, note: u8) -> &mut u16 {
        &mut self.octaves[usize::from(note / 12).min(OCTAVES - 1)]
    }
}
