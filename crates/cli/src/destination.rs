//! An output file that appears whole or not at all, and only once everything else has succeeded.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::terminal::is_standard_stream;

/// Fails if the output is one of the command's own inputs, under any name.
pub fn refuse_to_overwrite(input: &Path, output: &Path) -> Result<()> {
    let is_same = output.is_file() && input.canonicalize().ok() == output.canonicalize().ok();
    ensure!(!is_same, "the output would overwrite {}", input.display());
    Ok(())
}

/// How an error in writing to a path begins.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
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
            return Err(not_a_file());
        }
        match fs::metadata(path) {
            Ok(old) if old.is_file() => Self::replacing(path, &old),
            // Opening a named pipe would wait until something reads it.
            Ok(other) if is_pipe(&other) => Err(not_a_file()),
            Ok(_) => {
                let mut device = File::options().write(true).open(path)?;
                device.stream_position().map_err(|_| not_a_file())?;
                Ok(Self::Device(device))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Self::draft_for(path),
            Err(error) => Err(error),
        }
    }

    /// Replacing a file needs leave only from its folder, so the file's own wishes are checked and copied here.
    fn replacing(path: &Path, old: &Metadata) -> io::Result<Self> {
        if old.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        File::options().write(true).open(path)?;
        let destination = Self::draft_for(path)?;
        copy_owner(old, destination.file());
        destination.file().set_permissions(old.permissions())?;
        Ok(destination)
    }

    fn draft_for(path: &Path) -> io::Result<Self> {
        let path = follow_links(path);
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
    pub fn keep(self) -> Result<()> {
        if let Self::Draft { draft, path } = self {
            draft.persist(&path).map_err(io::Error::from).with_context(|| cannot_write(&path))?;
        }
        Ok(())
    }
}

/// So that a symbolic link stays, and its target is replaced or made. Links in a circle have already been refused.
fn follow_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}

fn not_a_file() -> io::Error {
    io::Error::other("it must be a file and not a pipe")
}

#[cfg(unix)]
fn is_pipe(metadata: &Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type())
}

/// Only root may give a file away. For anyone else the group is what can be kept, and then only if they are in it.
#[cfg(unix)]
fn copy_owner(old: &Metadata, new: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(new, None, Some(old.gid()));
    _ = fchown(new, Some(old.uid()), None);
}

#[cfg(not(unix))]
fn is_pipe(_: &Metadata) -> bool {
    false
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) {}
