//! Turns a Standard MIDI File into a score. Its messages mean what they would from a live keyboard.
//!
//! Reading has four steps. `chunks` finds the header and the tracks, `track` parses each track's events, `timing`
//! turns their ticks into seconds, and `score` plays the messages to get the engine's commands. On the way, `ending`
//! and `pairing` mend two common faults.
//!
//! The parser is our own because `midly` 0.5 loses notes from files that players play, and gives no error. It drops
//! the rest of a track at running status after a meta event, at a stray system message, and where the track states
//! too short a length. It also refuses a MacBinary wrapper. The tests use it to write files for this parser.

mod chunks;
mod ending;
mod error;
mod message;
mod pairing;
mod score;
mod timing;
mod track;

pub(crate) use self::chunks::{HEADER_SEARCH_BYTES, has_header};
pub use self::error::{MidiError, TrackFault, Warning};
pub use self::score::{MAX_SECONDS, Reading, read};
