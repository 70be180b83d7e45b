//! Equal temperament.

/// The pitch of a MIDI note, where 69 is 440 Hz.
pub fn note_hz(note: u8) -> f64 {
    440.0 * ((f64::from(note) - 69.0) / 12.0).exp2()
}
