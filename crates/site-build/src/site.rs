//! The files of the site, and the `{{name}}` placeholders by which they refer to each other.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub struct Site {
    folder: PathBuf,
    values: BTreeMap<String, String>,
    files: Vec<String>,
    heavy_files: Vec<String>,
}

impl Site {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), values: BTreeMap::new(), files: Vec::new(), heavy_files: Vec::new() }
    }

    pub fn define(&mut self, name: &str, value: String) {
        self.values.insert(name.into(), value);
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    /// Writes a file under a fingerprinted name, for which `{{name}}` then stands.
    pub fn add(&mut self, name: &str, content: &[u8]) -> Result<()> {
        let base = name.rsplit('/').next().unwrap_or(name);
        let (stem, extension) = base.rsplit_once('.').with_context(|| format!("{name} has no extension"))?;
        let file = format!("{stem}-{}.{extension}", fingerprint(content));
        fs::write(self.folder.join(&file), content)?;
        self.files.push(file.clone());
        self.define(name, file);
        Ok(())
    }

    /// The same, for a large file that few visitors need. It is stored for use offline only once it has been fetched.
    pub fn add_heavy(&mut self, name: &str, content: &[u8]) -> Result<()> {
        self.add(name, content)?;
        self.heavy_files.extend(self.files.pop());
        Ok(())
    }

    /// Replaces every placeholder, and fails on one that stands for nothing.
    pub fn fill(&self, template: &str) -> Result<String> {
        let mut pieces = template.split("{{");
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once("}}").context("a placeholder is not closed")?;
            filled += self.values.get(name).with_context(|| format!("nothing is called {{{{{name}}}}}"))?;
            filled += rest;
        }
        Ok(filled)
    }

    /// Defines `{{files}}` and `{{heavy_files}}` as the names of all that were added, and `{{version}}` as a fingerprint of those and of
    /// the files that keep their names.
    pub fn define_version<'a>(&mut self, unfingerprinted: impl Iterator<Item = &'a String>) {
        self.define("files", self.files.join(" "));
        self.define("heavy_files", self.heavy_files.join(" "));
        let mut everything: String = self.values.values().cloned().collect();
        everything.extend(unfingerprinted.map(String::as_str));
        self.define("version", fingerprint(everything.as_bytes()));
    }
}

pub fn fingerprint(content: &[u8]) -> String {
    format!("{:012x}", seahash::hash(content) >> 16)
}
