//! Finds and reads what the arguments name. A file comes before a preset or a built-in shape of the same name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use sproing_core::analysis;
use sproing_core::solids::Shape;
use sproing_core::{Patch, Program};
use sproing_files::patch::{self, PatchFile};
use sproing_files::{MAX_BYTES, mesh, midi};
use sproing_host::Score;

use crate::presets;
use crate::terminal::{is_standard_stream, warn};

/// A patch that is well formed, though perhaps unfinished.
pub fn patch(name: &str) -> Result<PatchFile> {
    let path = Path::new(name);
    let source = match sproing_core::presets::named(name) {
        Some(preset) if !path.is_file() => patch::write(&preset).into_bytes(),
        _ if is_standard_stream(path) || path.exists() => bytes(path, MAX_BYTES)?,
        _ => {
            let presets = presets::names().join(", ");
            bail!("there is no file or preset called \"{name}\"; the presets are {presets}")
        }
    };
    patch::read(&source).with_context(|| name.to_owned())
}

/// A patch that can sound, and its compiled form.
pub fn instrument(name: &str) -> Result<(Patch, Program)> {
    let file = patch(name)?;
    let (program, remark) = analysis::examine(&file.patch)
        .map_err(|error| file.locate(&error))
        .with_context(|| name.to_owned())?;
    match remark {
        Some(remark) if remark.is_silent => bail!("{name} cannot sound. {}", remark.words),
        Some(remark) => warn(remark.words),
        None => {}
    }
    Ok((file.patch, program))
}

/// The score of a MIDI file, whose warnings are printed.
pub fn score(path: &Path) -> Result<Score> {
    let reading = midi::read(&bytes(path, MAX_BYTES)?).with_context(|| path.display().to_string())?;
    for warning in reading.warnings {
        warn(warning);
    }
    Ok(reading.score)
}

pub fn shape(path: &Path) -> Result<Shape> {
    for (name, built_in) in mesh::SHAPES {
        if path.as_os_str().eq_ignore_ascii_case(name) && !path.is_file() {
            return Ok(built_in());
        }
    }
    let bytes = bytes(path, mesh::MAX_BYTES)?;
    let model = mesh::Reader::new(bytes)
        .and_then(mesh::Reader::finish)
        .with_context(|| path.display().to_string())?;
    for note in model.notes {
        warn(note);
    }
    Ok(model.shape)
}

fn bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = if is_standard_stream(path) {
        read_past_limit(io::stdin(), limit)
    } else {
        File::open(path).and_then(|file| read_past_limit(file, limit))
    };
    read.with_context(|| format!("cannot read {}", path.display()))
}

/// Reads one byte past the limit at most, which is enough for the readers to refuse it.
fn read_past_limit(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
