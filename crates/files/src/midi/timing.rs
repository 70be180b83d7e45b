//! Merges a file's tracks, and turns their ticks into seconds.

use std::collections::HashMap;

use super::chunks::MidiFile;
use super::ending;
use super::error::MidiError;
use super::message::TimedMessage;
use super::track::{Event, Port, Track};

/// 120 beats a minute.
const DEFAULT_BEAT_MICROSECONDS: u32 = 500_000;
/// The rate that a header's 29 stands for.
const DROP_FRAME_RATE: f64 = 30.0 / 1.001;

#[derive(Default)]
pub struct Timeline {
    /// In order of time.
    pub messages: Vec<TimedMessage>,
    /// The time at which the music ends.
    pub seconds: f64,
    /// How much later the file says that it ends, where that was too much to believe.
    pub seconds_cut: f64,
    /// The number of each port that has had a message.
    ports: HashMap<Port, usize>,
}

impl Timeline {
    pub fn of(file: &MidiFile) -> Result<Self, MidiError> {
        let division = Division::read(file.division)?;
        let mut timeline = Self::default();
        if file.is_sequential {
            for track in &file.tracks {
                timeline.append(std::slice::from_ref(track), division);
            }
        } else {
            timeline.append(&file.tracks, division);
        }
        Ok(timeline)
    }

    /// Adds tracks that play together, after all that is there. A change of tempo in one holds for them all.
    fn append(&mut self, tracks: &[Track], division: Division) {
        let mut events: Vec<(u64, usize, &Event)> = Vec::new();
        for (index, track) in tracks.iter().enumerate() {
            events.extend(track.events.iter().map(|(ticks, event)| (*ticks, index, event)));
        }
        // The sort is stable, so events at one tick keep the order of the file.
        events.sort_by_key(|(ticks, ..)| *ticks);

        let mut tempo = Tempo {
            start_ticks: 0,
            start_seconds: self.seconds,
            tick_seconds: division.tick_seconds(DEFAULT_BEAT_MICROSECONDS),
        };
        let mut messages = Vec::new();
        let mut track_ports = vec![&Port::Number(0); tracks.len()];
        for (ticks, track, event) in events {
            let now = tempo.seconds_at(ticks);
            match event {
                &Event::Midi(message) => {
                    let port = self.number_of(track_ports[track]);
                    messages.push(TimedMessage { seconds: now, port, message });
                }
                Event::Port(port) => track_ports[track] = port,
                &Event::Tempo(microseconds) => {
                    let tick_seconds = division.tick_seconds(microseconds);
                    tempo = Tempo { start_ticks: ticks, start_seconds: now, tick_seconds };
                }
            }
        }
        let end_ticks = tracks.iter().map(|track| track.ticks).max().unwrap_or(0);
        let marked_end = tempo.seconds_at(end_ticks);
        let end = ending::true_end(&messages, self.seconds, marked_end);
        self.messages.extend(messages.into_iter().filter(|message| message.seconds <= end));
        self.seconds_cut += marked_end - end;
        self.seconds = end;
    }

    fn number_of(&mut self, port: &Port) -> usize {
        if let Some(&number) = self.ports.get(port) {
            return number;
        }
        self.ports.insert(port.clone(), self.ports.len());
        self.ports.len() - 1
    }

    /// How many ports have had a message.
    pub fn ports(&self) -> usize {
        self.ports.len()
    }
}

/// A stretch of constant tempo. Times are counted from its start, so that rounding does not add up note by note.
struct Tempo {
    start_ticks: u64,
    start_seconds: f64,
    tick_seconds: f64,
}

impl Tempo {
    fn seconds_at(&self, ticks: u64) -> f64 {
        self.start_seconds + (ticks - self.start_ticks) as f64 * self.tick_seconds
    }
}

/// How long a tick is.
#[derive(Clone, Copy)]
enum Division {
    TicksPerBeat(f64),
    /// SMPTE time, on which the tempo has no effect.
    TicksPerSecond(f64),
}

impl Division {
    fn read(field: u16) -> Result<Self, MidiError> {
        // A negative high byte is minus the frames in a second, and the low byte is then the ticks in a frame.
        let [high, low] = field.to_be_bytes();
        match (high.cast_signed(), low) {
            (0, 0) | (..0, 0) => Err(MidiError::NoTicks),
            (0.., _) => Ok(Self::TicksPerBeat(field.into())),
            (-29, ticks) => Ok(Self::TicksPerSecond(DROP_FRAME_RATE * f64::from(ticks))),
            (minus_frames, ticks) => Ok(Self::TicksPerSecond(-f64::from(minus_frames) * f64::from(ticks))),
        }
    }

    fn tick_seconds(self, beat_microseconds: u32) -> f64 {
        match self {
            Self::TicksPerBeat(ticks) => f64::from(beat_microseconds) / 1e6 / ticks,
            Self::TicksPerSecond(ticks) => 1.0 / ticks,
        }
    }
}
