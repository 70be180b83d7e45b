//! `sproing modes`.

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;
use sproing_core::{Mode, analysis, modes};

use crate::input;
use crate::terminal::warn;

#[derive(Args)]
pub struct Options {
    /// A patch file, a preset's name, or - for standard input
    patch: String,
    /// Print [{"hz": ..., "t60": ...}, ...]. A mode that never decays has a t60 of null
    #[arg(long)]
    json: bool,
    /// The most to list, up to 1024 [default: 256]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=analysis::MAX_MODES as i64))]
    count: Option<u16>,
    /// List the modes of the body that all notes share, instead of those of a note
    #[arg(long)]
    body: bool,
}

const USUAL_COUNT: usize = 256;

pub fn run(options: &Options) -> Result<String> {
    let file = input::patch(&options.patch)?;
    // One more than is listed tells whether there are any more.
    let count = options.count.map_or(USUAL_COUNT + 1, usize::from);
    ensure!(!options.body || file.patch.body.is_some(), "{}: the patch has no body", options.patch);
    let find = if options.body { analysis::body_modes } else { modes };
    let mut found = find(&file.patch, count)
        .map_err(|error| file.locate(&error))
        .with_context(|| options.patch.clone())?;
    if options.count.is_none() && found.len() > USUAL_COUNT {
        found.truncate(USUAL_COUNT);
        warn(format!("These are the lowest {USUAL_COUNT}. --count gives more."));
    }
    Ok(if options.json { as_json(&found) } else { as_table(&found) })
}

/// With one mode to a line, so that it also suits `head` and `grep`.
fn as_json(modes: &[Mode]) -> String {
    let rows: Vec<String> =
        modes.iter().map(|mode| format!("  {}", json!({ "hz": mode.hz, "t60": mode.t60 }))).collect();
    format!("[\n{}\n]\n", rows.join(",\n"))
}

fn as_table(modes: &[Mode]) -> String {
    let mut table = String::from("mode           Hz    ratio     T60, s\n");
    for (number, mode) in (1..).zip(modes) {
        let ratio = mode.hz / modes[0].hz;
        table += &format!("{number:4} {:12.3} {ratio:8.3} {:10.3}\n", mode.hz, mode.t60);
    }
    table
}
