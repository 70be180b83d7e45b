//! Equal temperament.

use std::f64::consts::LN_2;

/// Two to this power. `f64::exp2` would bring 4 kB of tables into the first page.
pub fn doubled(times: f64) -> f64 {
    2_f64.powi(times as i32) * (times.fract() * LN_2).exp()
}

/// The pitch of a MIDI note, where 69 is 440 Hz.
pub fn note_hz(note: u8) -> f64 {
    440.0 * doubled((f64::from(note) - 69.0) / 12.0)
}
