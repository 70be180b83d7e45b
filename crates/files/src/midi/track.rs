//! Parses the events of one track, as far as they can be read.

use super::error::TrackFault;
use super::message::{MAX_DATA, Message, SYSTEM_EXCLUSIVE};

const TIME_CODE: u8 = 0xF1;
const SONG_POSITION: u8 = 0xF2;
const SONG_SELECT: u8 = 0xF3;
const ESCAPE: u8 = 0xF7;
const META: u8 = 0xFF;

const META_DEVICE_NAME: u8 = 0x09;
const META_PORT: u8 = 0x21;
const META_END_OF_TRACK: u8 = 0x2F;
const META_TEMPO: u8 = 0x51;

/// The last bytes of a well-formed track.
pub const END_MARK: &[u8] = &[META, META_END_OF_TRACK, 0];

#[derive(Default)]
pub struct Track {
    /// Each with its time, in ticks from the track's start.
    pub events: Vec<(u64, Event)>,
    /// The time at which it ends.
    pub ticks: u64,
    /// What stopped the reading, or else the last thing that had to be mended or skipped.
    pub fault: Option<TrackFault>,
}

/// The cable that a track's messages go down. Each has sixteen channels of its own.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Port {
    Number(u8),
    Name(Vec<u8>),
}

#[derive(Clone)]
pub enum Event {
    Midi(Message),
    /// It holds for the rest of its track.
    Port(Port),
    /// Microseconds to a beat.
    Tempo(u32),
}

impl Track {
    pub fn read(bytes: &[u8]) -> Self {
        let mut track = Self::default();
        if let Err(fault) = track.read_events(Cursor(bytes)) {
            track.fault = Some(fault);
        }
        track
    }

    fn read_events(&mut self, mut cursor: Cursor) -> Result<(), TrackFault> {
        // A channel message may leave out a status byte that is the same as the last one's. The standard says
        // that other events cancel this, but real files rely on it across them.
        let mut running_status = None;
        while !cursor.0.is_empty() {
            self.ticks += u64::from(cursor.quantity()?);
            let status = match cursor.0.first() {
                Some(&byte) if byte > MAX_DATA => cursor.byte()?,
                Some(_) => running_status.ok_or(TrackFault::Garbled)?,
                None => return Err(TrackFault::CutOff),
            };
            match status {
                ..SYSTEM_EXCLUSIVE => {
                    running_status = Some(status);
                    self.add_message(status, cursor.take(Message::data_length(status))?);
                }
                META => {
                    let kind = cursor.byte()?;
                    let data = cursor.counted_bytes()?;
                    match kind {
                        META_END_OF_TRACK => return Ok(()),
                        META_TEMPO => self.add_tempo(data),
                        META_PORT if data.len() == 1 => self.add(Event::Port(Port::Number(data[0]))),
                        META_DEVICE_NAME => self.add(Event::Port(Port::Name(data.to_vec()))),
                        _ => {}
                    }
                }
                SYSTEM_EXCLUSIVE => {
                    if let Some(message) = Message::system_exclusive(cursor.counted_bytes()?) {
                        self.add(Event::Midi(message));
                    }
                }
                ESCAPE => {
                    cursor.counted_bytes()?;
                }
                _ => {
                    cursor.take(system_data_length(status))?;
                    self.fault = Some(TrackFault::SystemMessages);
                }
            }
        }
        Err(TrackFault::NoEndMark)
    }

    fn add(&mut self, event: Event) {
        self.events.push((self.ticks, event));
    }

    fn add_message(&mut self, status: u8, data: &[u8]) {
        if data.iter().any(|&byte| byte > MAX_DATA) {
            self.fault = Some(TrackFault::ValueTooLarge);
        }
        self.add(Event::Midi(Message::new(status, data)));
    }

    fn add_tempo(&mut self, data: &[u8]) {
        match *data {
            [high, middle, low] if data != [0; 3] => {
                let microseconds = u32::from_be_bytes([0, high, middle, low]);
                self.add(Event::Tempo(microseconds));
            }
            _ => self.fault = Some(TrackFault::ImpossibleTempo),
        }
    }
}

fn system_data_length(status: u8) -> usize {
    match status {
        SONG_POSITION => 2,
        TIME_CODE | SONG_SELECT => 1,
        _ => 0,
    }
}

/// The bytes that are still to be read.
struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], TrackFault> {
        self.0.split_off(..count).ok_or(TrackFault::CutOff)
    }

    fn byte(&mut self) -> Result<u8, TrackFault> {
        Ok(self.take(1)?[0])
    }

    /// A variable-length quantity: seven bits to a byte, in at most four bytes. The top bit says that more follow.
    fn quantity(&mut self) -> Result<u32, TrackFault> {
        let mut sum = 0;
        for _ in 0..4 {
            let byte = self.byte()?;
            sum = (sum << 7) | u32::from(byte & 0x7F);
            if byte & 0x80 == 0 {
                return Ok(sum);
            }
        }
        Err(TrackFault::Garbled)
    }

    /// A quantity, and then that many bytes.
    fn counted_bytes(&mut self) -> Result<&'a [u8], TrackFault> {
        let length = self.quantity()?;
        self.take(length as usize)
    }
}
