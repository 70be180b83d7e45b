//! Parses the values of `render`'s options.

use sproing_files::midi::MAX_SECONDS;

pub const HIGHEST_NOTE: u8 = 127;
const HIGHEST_VELOCITY: u8 = 127;

/// Each message says what to give instead. `clap` puts the option and the wrong value before it.
#[derive(Debug, thiserror::Error)]
pub enum BadValue {
    #[error("give a number from 0 to 127, or a name such as C4")]
    Note,
    #[error("give a number from 0 to 1, or a whole number from 2 to 127")]
    Velocity,
    #[error("give a number above 0 and up to 3600, which is an hour")]
    Seconds,
    #[error("give a frequency from 220 to 880, such as 442")]
    ConcertPitch,
}

pub fn note(text: &str) -> Result<u8, BadValue> {
    match text.parse().ok().or_else(|| named_note(text)) {
        Some(note @ ..=HIGHEST_NOTE) => Ok(note),
        _ => Err(BadValue::Note),
    }
}

/// A letter, perhaps `#` or `b`, and an octave. Middle C is C4, which is note 60.
fn named_note(name: &str) -> Option<u8> {
    let (letter, rest) = name.split_at_checked(1)?;
    let semitones_above_c = match letter.to_ascii_uppercase().as_str() {
        "C" => 0,
        "D" => 2,
        "E" => 4,
        "F" => 5,
        "G" => 7,
        "A" => 9,
        "B" => 11,
        _ => return None,
    };
    let (accidental, octave) = match rest.split_at_checked(1)? {
        ("#", octave) => (1, octave),
        ("b", octave) => (-1, octave),
        _ => (0, rest),
    };
    let octave = i32::from(octave.parse::<i8>().ok()?);
    u8::try_from(12 * (octave + 1) + semitones_above_c + accidental).ok()
}

/// Returns a share from 0 to 1. A bare `1` is full velocity, not MIDI's faintest.
pub fn velocity(text: &str) -> Result<f32, BadValue> {
    if let Ok(steps @ 2..=HIGHEST_VELOCITY) = text.parse::<u8>() {
        return Ok(f32::from(steps) / f32::from(HIGHEST_VELOCITY));
    }
    match text.parse() {
        Ok(share @ 0.0..=1.0) => Ok(share),
        _ => Err(BadValue::Velocity),
    }
}

pub fn seconds(text: &str) -> Result<f64, BadValue> {
    match text.parse() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => Ok(seconds),
        _ => Err(BadValue::Seconds),
    }
}

pub fn concert_pitch(text: &str) -> Result<f64, BadValue> {
    match text.parse() {
        Ok(hz @ 220.0..=880.0) => Ok(hz),
        _ => Err(BadValue::ConcertPitch),
    }
}
