//! Finds and reads what the arguments name. A file comes before a preset or a built-in shape of the same name.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use sproing_core::analysis;
use sproing_core::{Patch, Program, Tuning};
use sproing_files::mesh::MeshError;
use sproing_files::patch::{self, PatchFile};
use sproing_files::scala::{self, ScalaError};
use sproing_files::{MAX_BYTES, mesh, midi};
use sproing_host::Score;
use sproing_shapes::OBJECTS;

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
    playable(name, patch(name)?)
}

/// The same, from a file that has been read.
pub fn playable(name: &str, file: PatchFile) -> Result<(Patch, Program)> {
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

/// Changes a tuning by what a Scala file holds.
pub fn retune(
    tuning: &mut Tuning,
    path: &Path,
    read: fn(&[u8], &mut Tuning) -> Result<(), ScalaError>,
) -> Result<()> {
    read(&bytes(path, scala::MAX_BYTES)?, tuning).with_context(|| path.display().to_string())
}

/// A reader for a model's file. A glTF's second file is looked for beside it.
pub fn model(path: &Path) -> Result<mesh::Reader> {
    if !is_standard_stream(path) && !path.exists() && path.extension().is_none() {
        let objects = OBJECTS.map(|object| object.name).join(", ");
        bail!(
            "cannot read {}: there is no such file or built-in object; the objects are {objects}",
            path.display()
        );
    }
    let own = bytes(path, mesh::MAX_BYTES)?;
    let reader = match mesh::Reader::new(own.clone()) {
        // A downloaded model has no business naming a file in another folder.
        Err(MeshError::NeedsCompanion(name))
            if Path::new(&name).file_name().is_some_and(|file| *file == *name) =>
        {
            let companion = bytes(&path.with_file_name(name), mesh::MAX_BYTES);
            let companion =
                companion.with_context(|| format!("{} keeps its shape in a second file", path.display()))?;
            mesh::Reader::with_companion(own, Some(&companion))
        }
        other => other,
    };
    reader.with_context(|| path.display().to_string())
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
