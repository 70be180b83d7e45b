//! `sproing presets`.

use anyhow::{Result, bail};
use sproing_core::presets;
use sproing_files::patch;

pub fn run(name: Option<&str>) -> Result<String> {
    let Some(name) = name else {
        return Ok(names().join("\n") + "\n");
    };
    match presets::named(name) {
        Some(preset) => Ok(patch::write(&preset)),
        None => bail!("no preset is called \"{name}\"; the presets are {}", names().join(", ")),
    }
}

pub fn names() -> Vec<&'static str> {
    presets::names().collect()
}
