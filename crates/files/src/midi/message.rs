//! A message as a keyboard would send it, such as a note or a turn of a wheel.

const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const CONTROL_CHANGE: u8 = 0xB0;
const PROGRAM_CHANGE: u8 = 0xC0;
const CHANNEL_PRESSURE: u8 = 0xD0;
pub const SYSTEM_EXCLUSIVE: u8 = 0xF0;

const SUSTAIN_PEDAL: u8 = 64;
const SOSTENUTO_PEDAL: u8 = 66;

pub const MAX_DATA: u8 = 127;
/// The system-exclusive messages that are obeyed all fit in this.
const MOST_BYTES: usize = 11;

/// A status byte and its data.
#[derive(Clone, Copy)]
pub struct Message {
    /// Padded with zero.
    bytes: [u8; MOST_BYTES],
    length: u8,
}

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
        let mut message = Self::with_data(status, data);
        for byte in &mut message.bytes[1..] {
            *byte = MAX_DATA.min(*byte);
        }
        message
    }

    /// Returns `None` for one that is too long to be of any kind that is obeyed.
    pub fn system_exclusive(data: &[u8]) -> Option<Self> {
        (data.len() < MOST_BYTES).then(|| Self::with_data(SYSTEM_EXCLUSIVE, data))
    }

    fn with_data(status: u8, data: &[u8]) -> Self {
        let mut bytes = [0; MOST_BYTES];
        bytes[0] = status;
        bytes[1..=data.len()].copy_from_slice(data);
        Self { bytes, length: 1 + data.len() as u8 }
    }

    /// As it would arrive from a keyboard.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }

    /// A Note On with no velocity is a release, and does not count.
    pub fn starts_note(self) -> bool {
        let [status, _, velocity, ..] = self.bytes;
        status & 0xF0 == NOTE_ON && velocity > 0
    }

    /// The channel and the note that it starts or releases, if it does either.
    pub fn key(self) -> Option<(u8, u8)> {
        let [status, note, ..] = self.bytes;
        matches!(status & 0xF0, NOTE_ON | NOTE_OFF).then_some((status & 0x0F, note))
    }

    /// Whether it moves a pedal that can hold notes.
    pub fn moves_pedal(self) -> bool {
        let [status, controller, ..] = self.bytes;
        status & 0xF0 == CONTROL_CHANGE && matches!(controller, SUSTAIN_PEDAL | SOSTENUTO_PEDAL)
    }
}

/// A message with its place in the music.
#[derive(Clone, Copy)]
pub struct TimedMessage {
    pub seconds: f64,
    /// Ports are counted from 0, in the order in which the file first uses them.
    pub port: usize,
    pub message: Message,
}

/// A port, a channel and a note.
pub type Key = (usize, u8, u8);

impl TimedMessage {
    /// The key that it presses or releases, if it does either.
    pub fn key(&self) -> Option<Key> {
        self.message.key().map(|(channel, note)| (self.port, channel, note))
    }
}
