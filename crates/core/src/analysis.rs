//! *Provisional.* What can be learnt about a patch without playing it.

use std::collections::BTreeMap;

pub use crate::compile::{
    Analysis, MAX_MASSES, MAX_MODES, MAX_SPRINGS, Remark, body_modes, check, compile_unbowed,
};
use crate::compile::{PatchError, compile_with_remark};
use crate::patch::Patch;
use crate::program::Program;
use crate::sources::{clavichord, springs};

/// Does what [`compile`](crate::compile()) does, and adds a [`Remark`] if the patch will be silent or will surprise its
/// builder.
///
/// # Errors
/// As [`compile`](crate::compile()).
pub fn examine(patch: &Patch) -> Result<(Program, Option<Remark>), PatchError> {
    compile_with_remark(patch)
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

/// For each mass, whether an exciter's push can reach it along springs. It stops at anchors, so a body is left out.
pub fn played_masses(patch: &Patch) -> Vec<bool> {
    let indices: BTreeMap<&str, usize> = patch.masses.iter().map(|mass| mass.id.as_str()).zip(0..).collect();
    let mut neighbours = vec![Vec::new(); patch.masses.len()];
    for spring in &patch.springs {
        if let (Some(&from), Some(&to)) = (indices.get(spring.from.as_str()), indices.get(spring.to.as_str()))
        {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
    }
    let mut is_played = vec![false; patch.masses.len()];
    let mut waiting: Vec<usize> =
        patch.exciters.iter().filter_map(|exciter| indices.get(exciter.aim().0).copied()).collect();
    while let Some(mass) = waiting.pop() {
        if !std::mem::replace(&mut is_played[mass], true) && !patch.masses[mass].fixed {
            waiting.append(&mut neighbours[mass]);
        }
    }
    is_played
}
