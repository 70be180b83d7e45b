//! What a program asks of the processor.

use super::keys::{note_hz, playable};
use super::pace::{Pace, Playing, fastest_dilation};
use crate::program::Program;

/// The steps in each sample for a note, or for a strike at the patch's own speed.
pub fn substeps(program: &Program, note: Option<u8>, sample_rate: f64) -> usize {
    let coefficients = &program.coefficients;
    let dilation = note
        .filter(|_| !program.natural_speed)
        .map_or(1.0, |note| note_hz(sounding_note(program, note, sample_rate)) / program.pitch_hz());
    let playing = Playing { dilation, slow_motion: 1.0, loss: 1.0, damper: 0.0 };
    Pace::plan(coefficients, coefficients.top_frequency(), sample_rate, playing, 1).substeps
}

/// `note`, moved by octaves into the range that the patch can play at this rate.
pub fn sounding_note(program: &Program, note: u8, sample_rate: f64) -> u8 {
    if program.bridge.is_some() {
        return crate::clavichord::folded(note);
    }
    let coefficients = &program.coefficients;
    playable(
        note,
        fastest_dilation(coefficients, coefficients.top_frequency(), sample_rate) * program.pitch_hz(),
    )
}

/// How many modes it sums, if it does.
pub fn bank_size(program: &Program) -> usize {
    program.modal.as_ref().map_or(0, |modal| modal.frequencies.len())
}
