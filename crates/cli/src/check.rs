//! `sproing check`.

use anyhow::Result;
use sproing_core::excerpt::printable;
use sproing_core::{Engine, Exciter, Patch, Program, analysis};
use sproing_files::count;

use crate::input;

/// Costs and ranges are stated at this sample rate.
const RATE: f64 = 48_000.0;
/// A0 and C8, the ends of a piano.
const LOWEST_NOTE: u8 = 21;
const HIGHEST_NOTE: u8 = 108;

pub fn run(name: &str) -> Result<String> {
    let (patch, program) = input::instrument(name)?;
    let mut report = String::new();
    let mut add_line = |label: &str, value: &str| report += &format!("{label:7}{value}\n");

    add_line("name", &printable(&patch.name));

    let masses = count(patch.masses.len(), "mass");
    let anchors = patch.masses.iter().filter(|mass| mass.fixed).count();
    let springs = count(patch.springs.len(), "spring");
    add_line("size", &format!("{masses} ({anchors} fixed), {springs}"));

    let exciters = count(patch.exciters.len(), "exciter");
    let microphones = count(patch.mics.len(), "microphone");
    let channels = Engine::new(&program, RATE, 1).channels();
    add_line("played", &format!("{exciters}, {microphones}, {channels} channels"));

    if patch.body.is_some() {
        add_line("body", &format!("{}, which all notes share", count(analysis::body_size(&program), "mode")));
    }
    add_line("pitch", &format!("{:.2} Hz at its own speed", program.pitch_hz()));
    add_line("cost", &format!("{} at its own speed and 48 kHz", cost(&patch, &program, None)));

    if matches!(patch.exciters[..], [Exciter::Strings(_)]) {
        add_line("notes", "36 to 84, a string each; others move by octaves");
    } else if !patch.natural_speed {
        let highest = highest_note(&program);
        add_line("", &format!("{} at note {highest}", cost(&patch, &program, Some(highest))));
        add_line("notes", &format!("{LOWEST_NOTE} to {highest}; others move by octaves"));
    }
    Ok(report)
}

/// The work of one voice on a note, or with `None` at the patch's own speed.
fn cost(patch: &Patch, program: &Program, note: Option<u8>) -> String {
    let modes = analysis::bank_size(program);
    let substeps = analysis::substeps(program, note, RATE);
    if modes > 0 {
        let steps = if substeps > 1 { format!(", {substeps} steps a sample") } else { String::new() };
        return format!("a bank of {}{steps}", count(modes, "mode"));
    }
    let millions = (substeps * patch.springs.len()) as f64 * RATE / 1e6;
    format!("{} a sample, {millions:.2} million spring updates a second", count(substeps, "step"))
}

/// The highest note that is played as it is, and not moved down by octaves.
fn highest_note(program: &Program) -> u8 {
    let is_in_range = |&note: &u8| analysis::sounding_note(program, note, RATE) == note;
    (LOWEST_NOTE..=HIGHEST_NOTE).rfind(is_in_range).unwrap_or(LOWEST_NOTE)
}
