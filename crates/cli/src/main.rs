//! The `sproing` command.
//!
//! Each subcommand is a module whose `run` returns the text for standard output, which is printed only on success.

mod check;
mod destination;
mod input;
mod modes;
mod outcome;
mod presets;
mod recording;
mod render;
mod solid;
mod terminal;
mod values;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

const EXAMPLES: &str = "Examples:
  sproing render violin --note A4 -o a4.wav
  sproing presets harp > mine.json
  sproing check mine.json
  sproing render mine.json --midi song.mid -o song.wav
  sproing solid teapot.obj --material glass -o teapot.json";

/// Plays instruments made of masses and springs.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// List the presets, or print one as a patch to edit
    Presets {
        /// The preset to print
        name: Option<String>,
    },
    /// Validate a patch, and print its size, pitch and cost
    Check {
        /// A patch file, a preset's name, or - for standard input
        patch: String,
    },
    /// Render a patch to a WAV file
    Render(render::Options),
    /// List a patch's modes, lowest first, without free motion of the whole
    Modes(modes::Options),
    /// Find the modes of a 3D model or a built-in object, and write them as a patch
    Solid(solid::Options),
}

fn main() -> ExitCode {
    match run(Arguments::parse().action) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::report_error(&error);
            ExitCode::FAILURE
        }
    }
}

fn run(action: Action) -> Result<()> {
    let outcome = match action {
        Action::Presets { name } => presets::run(name.as_deref())?.into(),
        Action::Check { patch } => check::run(&patch)?.into(),
        Action::Render(options) => render::run(&options)?,
        Action::Modes(options) => modes::run(&options)?.into(),
        Action::Solid(options) => solid::run(&options)?,
    };
    outcome.deliver()
}
