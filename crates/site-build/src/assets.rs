//! Adds the fonts, icons and styles of `www/` to the site.

use std::{env, fs};

use anyhow::{Error, Result};

use crate::folders::{Folders, file_name, files_in, read, read_text};
use crate::site::Site;

/// A file can name only those that were added before it, so the order here matters.
pub fn add(site: &mut Site, Folders { www, staging, .. }: &Folders) -> Result<()> {
    for folder in ["fonts", "icons"] {
        for path in files_in(&www.join(folder))? {
            site.add(&format!("{folder}/{}", file_name(&path)), &read(&path)?)?;
        }
    }
    for (name, folder) in
        [("styles.css", "styles"), ("studio.css", "styles/studio"), ("classroom.css", "styles/classroom")]
    {
        let mut styles = String::new();
        for path in files_in(&www.join(folder))? {
            styles += &read_text(&path)?;
        }
        let styles = site.fill(&styles)?;
        site.add(name, minifier::css::minify(&styles).map_err(Error::msg)?.to_string().as_bytes())?;
    }
    let manifest = read_text(&www.join("manifest.json"))?;
    site.add("manifest.json", site.fill(&manifest)?.as_bytes())?;

    // Patch files point to the schema, so its name must not change.
    fs::copy(www.join("patch.schema.json"), staging.join("patch.schema.json"))?;

    // Link previews need an absolute address, which only whoever hosts the site knows.
    let site_url = env::var("SPROING_URL").map(|url| format!("{}/", url.trim_end_matches('/')));
    site.define("site-url", site_url.unwrap_or_default());
    Ok(())
}
