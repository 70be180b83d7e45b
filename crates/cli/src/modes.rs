//! `sproing modes`.

use anyhow::{Result, anyhow};
use clap::Args;
use serde_json::json;
use sproing_core::{Mode, analysis, modes};

use crate::input;
use crate::output::warn;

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
}

const USUAL_COUNT: usize = 256;

pub fn run(options: &Options) -> Result<String> {
    let (file, count) = (input::patch(&options.patch)?, options.count.map_or(USUAL_COUNT + 1, usize::from));
    let mut found =
        modes(&file.patch, count).map_err(|error| anyhow!("{}: {}", options.patch, file.locate(&error)))?;
    if options.count.is_none() && found.len() > USUAL_COUNT {
        found.truncate(USUAL_COUNT);
        warn(&format!("These are the lowest {USUAL_COUNT}. --count gives more."));
    }
    if options.json {
        let rows: Vec<String> =
            found.iter().map(|mode| format!("  {}", json!({ "hz": mode.hz, "t60": mode.t60 }))).collect();
        return Ok(format!("[\n{}\n]\n", rows.join(",\n")));
    }
    let row = |(number, mode): (usize, &Mode)| {
        format!("{number:4} {:12.3} {:8.3} {:10.3}\n", mode.hz, mode.hz / found[0].hz, mode.t60)
    };
    Ok(format!("mode           Hz    ratio     T60, s\n{}", (1..).zip(&found).map(row).collect::<String>()))
}
