//! Finds and reads what the arguments name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use sproing_core::{Patch, Program, analysis, presets};
use sproing_files::{MAX_BYTES, patch};

use crate::output::warn;

pub fn preset(name: &str) -> Result<Patch> {
    presets::named(name)
        .ok_or_else(|| anyhow!("no preset is called \"{name}\"; the presets are {}", preset_names()))
}

fn preset_names() -> String {
    presets::all().iter().map(|patch| patch.name.to_lowercase()).collect::<Vec<_>>().join(", ")
}

/// Reads one byte past the limit at most, which is enough for the readers to refuse it.
pub fn bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || {
        let source: Box<dyn Read> =
            if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A file comes before a preset of the same name.
pub fn patch(name: &str) -> Result<patch::PatchFile> {
    let path = Path::new(name);
    let source = match presets::named(name).filter(|_| !path.is_file()) {
        Some(preset) => patch::write(&preset).into_bytes(),
        None if name != "-" && !path.exists() => {
            bail!("there is no file or preset called \"{name}\"; the presets are {}", preset_names())
        }
        None => bytes(path, MAX_BYTES)?,
    };
    patch::read(&source).map_err(|cause| anyhow!("{name}: {cause}"))
}

/// A patch that can sound.
pub fn instrument(name: &str) -> Result<(Patch, Program)> {
    let file = patch(name)?;
    let (program, remark) =
        analysis::examine(&file.patch).map_err(|error| anyhow!("{name}: {}", file.locate(&error)))?;
    match remark {
        Some(remark) if remark.is_silent => bail!("{name} cannot sound. {}", remark.words),
        Some(remark) => warn(&remark.words),
        None => {}
    }
    Ok((file.patch, program))
}
