//! An output file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tempfile::NamedTempFile;

use crate::terminal::is_standard_stream;

/// Fails if the output is one of the command's own inputs, under any name.
pub fn refuse_to_overwrite(input: &Path, output: &Path) -> Result<()> {
    let is_same = output.is_file() && input.canonicalize().ok() == output.canonicalize().ok();
    ensure!(!is_same, "the output would overwrite {}", input.display());
    Ok(())
}

pub enum Destination {
    /// A temporary file beside `path`, which takes its place when it is kept, and is deleted otherwise.
    Draft { draft: NamedTempFile, path: PathBuf },
    /// Such as `/dev/null`, which must be written to and not replaced.
    Device(File),
}

impl Destination {
    pub fn open(path: &Path) -> io::Result<Self> {
        if is_standard_stream(path) {
            return Err(cannot_seek());
        }
        // A symbolic link is followed, so that its target is replaced and the link stays.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        if path.exists() && !path.is_file() {
            let mut device = File::options().write(true).open(path)?;
            device.stream_position().map_err(|_| cannot_seek())?;
            return Ok(Self::Device(device));
        }

        let folder = match path.parent() {
            Some(folder) if !folder.as_os_str().is_empty() => folder,
            _ => Path::new("."),
        };
        // The folder is checked first, so that the error does not name the draft.
        fs::metadata(folder)?;
        // The file is made by hand, since a temporary file would otherwise be readable by its owner alone.
        let draft =
            tempfile::Builder::new().prefix(".sproing-").make_in(folder, |path| File::create_new(path))?;
        Ok(Self::Draft { draft, path })
    }

    pub fn file(&self) -> &File {
        match self {
            Self::Draft { draft, .. } => draft.as_file(),
            Self::Device(file) => file,
        }
    }

    /// Puts the finished file in place.
    pub fn keep(self) -> io::Result<()> {
        if let Self::Draft { draft, path } = self {
            draft.persist(path)?;
        }
        Ok(())
    }
}

fn cannot_seek() -> io::Error {
    io::Error::other("a WAV's header is written last, so it must go to a file and not a pipe")
}
