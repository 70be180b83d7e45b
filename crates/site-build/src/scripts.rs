//! Adds the scripts of `www/` to the site.

use std::path::Path;

use anyhow::Result;

use crate::folders::{Folders, file_name, read, read_text};
use crate::site::Site;

pub fn add(site: &mut Site, Folders { www, .. }: &Folders) -> Result<()> {
    for name in ["page.js", "sliders.js", "print.js", "classroom/classroom.js", "worklet.js"] {
        add_module(site, &www.join(name))?;
    }
    site.add("worker.js", &read(&www.join("worker.js"))?)
}

/// Leaves out comments and spaces, which are over half of a script's download.
pub fn minified(source: &str) -> String {
    minifier::js::minify(source).to_string()
}

/// Adds a script after those that it imports, so that it can call them by their fingerprinted names.
fn add_module(site: &mut Site, path: &Path) -> Result<()> {
    if site.has(&file_name(path)) {
        return Ok(());
    }
    let mut source = String::new();
    for line in read_text(path)?.lines() {
        let import = line.strip_prefix("import ").and_then(|rest| rest.split('\'').nth(1));
        if let Some(relative) = import {
            let imported = path.with_file_name(relative);
            add_module(site, &imported)?;
            let fingerprinted = site.fill(&["./{{", &file_name(&imported), "}}"].concat())?;
            source += &line.replace(relative, &fingerprinted);
        } else {
            source += line;
        }
        source.push('\n');
    }
    site.add(&file_name(path), minified(&source).as_bytes())
}
