//! `sproing check`.

use anyhow::Result;
use sproing_core::{Engine, Exciter, analysis};
use sproing_files::count;

use crate::{input, output};

const RATE: f64 = 48_000.0;

pub fn run(name: &str) -> Result<String> {
    let (patch, program) = input::instrument(name)?;
    let anchors = patch.masses.iter().filter(|mass| mass.fixed).count();
    let channels = Engine::new(&program, RATE, 1).channels();
    let cost = |note| {
        if analysis::bank_size(&program) > 0 {
            return format!("a bank of {}", count(analysis::bank_size(&program), "mode"));
        }
        let substeps = analysis::substeps(&program, note, RATE);
        let millions = (substeps * patch.springs.len()) as f64 * RATE / 1e6;
        format!("{} a sample, {millions:.2} million spring updates a second", count(substeps, "step"))
    };
    let mut lines = vec![
        ("name", output::printable(&patch.name)),
        (
            "size",
            format!(
                "{} ({anchors} fixed), {}",
                count(patch.masses.len(), "mass"),
                count(patch.springs.len(), "spring")
            ),
        ),
        (
            "played",
            format!(
                "{}, {}, {channels} channels",
                count(patch.exciters.len(), "exciter"),
                count(patch.mics.len(), "microphone")
            ),
        ),
        ("pitch", format!("{:.2} Hz at its own speed", program.pitch_hz())),
        ("cost", format!("{} at its own speed and 48 kHz", cost(None))),
    ];
    if matches!(patch.exciters[..], [Exciter::Strings(_)]) {
        lines.push(("notes", "36 to 84, a string each; others move by octaves".into()));
    } else if !patch.natural_speed {
        let highest =
            (21..=108).rfind(|&note| analysis::sounding_note(&program, note, RATE) == note).unwrap_or(21);
        lines.push(("", format!("{} at note {highest}", cost(Some(highest)))));
        lines.push(("notes", format!("21 to {highest}; others move by octaves")));
    }
    Ok(lines.iter().map(|(label, value)| format!("{label:7}{value}\n")).collect())
}
