//! A channel message, such as a note or a turn of a wheel.

const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const PROGRAM_CHANGE: u8 = 0xC0;
const CHANNEL_PRESSURE: u8 = 0xD0;

pub const MAX_DATA: u8 = 127;

/// A status byte and its data, padded with zero.
#[derive(Clone, Copy)]
pub struct Message([u8; 3]);

impl Message {
    /// How many data bytes follow this status byte.
    pub fn data_length(status: u8) -> usize {
        match status & 0xF0 {
            PROGRAM_CHANGE | CHANNEL_PRESSURE => 1,
            _ => 2,
        }
    }

    /// Data over [`MAX_DATA`] is brought down to it.
    pub fn new(status: u8, data: &[u8]) -> Self {
        let byte = |index: usize| data.get(index).map_or(0, |&byte| byte.min(MAX_DATA));
        Self([status, byte(0), byte(1)])
    }

    /// As it would arrive from a keyboard.
    pub fn bytes(&self) -> &[u8] {
        &self.0[..1 + Self::data_length(self.0[0])]
    }

    /// From 0 to 15.
    pub fn channel(self) -> u8 {
        self.0[0] & 0x0F
    }

    /// A Note On with no velocity is a release, and does not count.
    pub fn starts_note(self) -> bool {
        let [status, _, velocity] = self.0;
        status & 0xF0 == NOTE_ON && velocity > 0
    }

    /// The note that it starts or releases, if it does either.
    pub fn note(self) -> Option<u8> {
        let [status, note, _] = self.0;
        matches!(status & 0xF0, NOTE_ON | NOTE_OFF).then_some(note)
    }
}
