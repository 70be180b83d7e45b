//! The files of the site, and the `{{name}}` placeholders by which they refer to each other.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub struct Site {
    folder: PathBuf,
    values: BTreeMap<String, String>,
    files: Vec<String>,
}

impl Site {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), values: BTreeMap::new(), files: Vec::new() }
    }

    pub fn define(&mut self, name: &str, value: String) {
        self.values.insert(name.into(), value);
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

    /// Writes the two files whose names never change.
    pub fn finish(mut self, page: &str, service_worker: &str) -> Result<()> {
        self.define("files", self.files.join(" "));
        let everything: String =
            self.values.values().map(String::as_str).chain([page, service_worker]).collect();
        self.define("version", fingerprint(everything.as_bytes()));
        fs::write(self.folder.join("index.html"), self.fill(page)?)?;
        Ok(fs::write(self.folder.join("offline.js"), self.fill(service_worker)?)?)
    }
}

fn fingerprint(content: &[u8]) -> String {
    format!("{:012x}", seahash::hash(content) >> 16)
}
