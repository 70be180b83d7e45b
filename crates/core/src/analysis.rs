//! *Provisional.* What can be learnt about a patch without playing it.

use std::f64::consts::TAU;

use glam::Vec2;

use crate::audition::Audition;
pub use crate::compile::{
    Analysis, MAX_MASSES, MAX_MODES, MAX_SPRINGS, Remark, body_modes, check, compile_plain,
};
use crate::compile::{Mode, PatchError, compile_with_remark};
use crate::patch::Patch;
pub use crate::played::played_masses;
use crate::program::{Program, stretch};
use crate::sources::{clavichord, springs};

/// Does what [`compile`](crate::compile()) does, and adds a [`Remark`] if the patch will be silent or will surprise its
/// builder.
///
/// # Errors
/// As [`compile`](crate::compile()).
pub fn examine(patch: &Patch) -> Result<(Program, Option<Remark>), PatchError> {
    let (program, remark) = compile_with_remark(patch)?;
    if remark.is_some() || !Audition::suits(patch) {
        return Ok((program, remark));
    }
    let remark = Audition::of(&program).remark();
    Ok((program, remark))
}

/// The steps in each sample for a note, or for a strike at the patch's own speed.
pub fn substeps(program: &Program, note: Option<u8>, sample_rate: f64) -> usize {
    let sounding = note.map(|note| sounding_note(program, note, sample_rate));
    springs::substeps(program, sounding, sample_rate)
}

/// `note`, moved by octaves into the range that the patch can play at this rate.
pub fn sounding_note(program: &Program, note: u8, sample_rate: f64) -> u8 {
    if program.has_strings() {
        clavichord::nearest_key(note)
    } else {
        springs::sounding_note(program, note, sample_rate)
    }
}

/// Whether it is a clavichord, with a string for each key.
pub fn has_strings(program: &Program) -> bool {
    program.has_strings()
}

/// How many modes the program sums. It is zero if the program steps its springs.
pub fn bank_size(program: &Program) -> usize {
    program.modal.as_ref().map_or(0, |modal| modal.frequencies.len())
}

/// How many modes the program's body has. It is zero if there is no body.
pub fn body_size(program: &Program) -> usize {
    program.body.as_ref().map_or(0, |body| body.modes.len())
}

/// The same program, heard with no room.
pub fn without_room(program: Program) -> Program {
    Program { room: None, ..program }
}

/// The rate at which the note owes its decay to the masses' and the springs' own losses, in 1/s at the patch's own speed.
/// It is known only of a patch that is played as modes.
pub fn own_decay_rate(program: &Program) -> f64 {
    let Some(modal) = &program.modal else { return 0.0 };
    let distance = |mode: &usize| (f64::from(modal.frequencies[*mode]) - program.unbent_frequency).abs();
    let note = (0..modal.frequencies.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    note.map_or(0.0, |mode| (modal.mass_decays[mode] + modal.spring_decays[mode]).into())
}

/// The lowest `count` of the modes that a program sums, at its own speed. Their `t60` leaves out what a body takes.
pub fn bank_modes(program: &Program, count: usize) -> Vec<Mode> {
    let Some(modal) = &program.modal else { return Vec::new() };
    let losses = &program.coefficients;
    let mode = |(index, &unbent): (usize, &f32)| {
        let frequency =
            f64::from(unbent) * stretch(program.bending, f64::from(unbent) / program.unbent_frequency);
        let own_decay = f64::from(modal.mass_decays[index] + modal.spring_decays[index]);
        let decay = own_decay + losses.damping + losses.internal_friction * frequency.powi(2) / 2.0;
        let shape =
            (0..program.rest.len() as u32).map(|mass| modal.rows(mass).map(|row| row[index])).collect();
        Mode { hz: frequency / TAU, t60: 1000_f64.ln() / decay, shape }
    };
    modal.frequencies.iter().enumerate().take(count).map(mode).collect()
}

/// How much louder the left channel is than a steady force of this frequency on the body's bridge. It is zero if there is no body.
pub fn body_gain(program: &Program, hz: f32) -> f32 {
    let Some(body) = &program.body else { return 0.0 };
    let frequency = std::f32::consts::TAU * hz;
    let mut sum = Vec2::ZERO;
    for (mode, &[of_swing, of_velocity, of_acceleration]) in body.modes.iter().zip(&body.gains[0]) {
        // These are complex numbers.
        let heard = Vec2::new(of_swing - of_acceleration * frequency.powi(2), of_velocity * frequency);
        let stiffness = Vec2::new(mode.frequency.powi(2) - frequency.powi(2), -2.0 * mode.decay * frequency);
        sum += mode.at_bridge * heard.rotate(stiffness) / stiffness.length_squared();
    }
    sum.length()
}
