//! What a subcommand leaves to be done once it has succeeded.

use anyhow::{Context, Result};

use crate::destination::Destination;
use crate::terminal;

pub struct Outcome {
    /// For standard output.
    pub report: String,
    /// Written, but not yet in its place.
    pub file: Option<Destination>,
}

impl Outcome {
    /// The report goes first, so that a command which fails leaves no file.
    pub fn deliver(self) -> Result<()> {
        terminal::print(&self.report).context("cannot write to standard output")?;
        self.file.map_or(Ok(()), Destination::keep)
    }
}

impl From<String> for Outcome {
    fn from(report: String) -> Self {
        Self { report, file: None }
    }
}
