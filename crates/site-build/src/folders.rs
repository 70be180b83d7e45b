//! Where things are, and reading them with errors that name the file.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

pub struct Folders {
    /// What Trunk has built so far, which becomes the site.
    pub staging: PathBuf,
    pub www: PathBuf,
    /// Where `scripts/modules.sh` has left its modules.
    pub modules: PathBuf,
    /// Where `scripts/objects.sh` has left the modes of the built-in objects.
    pub objects: PathBuf,
    pub is_release: bool,
}

impl Folders {
    pub fn from_trunk() -> Result<Self> {
        let folder =
            |name| env::var_os(name).map(PathBuf::from).context("this is a Trunk hook: run `./dev build`");
        let source = folder("TRUNK_SOURCE_DIR")?;
        let is_release = env::var("TRUNK_PROFILE").is_ok_and(|profile| profile == "release");
        let target = source.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
        Ok(Self {
            staging: folder("TRUNK_STAGING_DIR")?,
            www: source.join("www"),
            modules: target.join("wasm32-unknown-unknown").join(if is_release { "web" } else { "debug" }),
            objects: target.join("objects"),
            is_release,
        })
    }
}

/// In order of name, without hidden files.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let path = entry?.path();
        if path.is_file() && !file_name(&path).starts_with('.') {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
