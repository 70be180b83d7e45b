//! Finishes the site in Trunk's staging folder: sets the lessons into the page, and adds the files of
//! `www/` under names that change with their content.

mod lesson;
mod site;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::lesson::Lesson;
use crate::site::Site;

/// Where `scripts/engines.sh` leaves its modules.
const ENGINES: &str = "target/worklet";

fn main() -> Result<()> {
    let folder =
        |name| env::var_os(name).map(PathBuf::from).context("this is a Trunk hook: run `./dev build`");
    let (source, staging) = (folder("TRUNK_SOURCE_DIR")?, folder("TRUNK_STAGING_DIR")?);
    let www = source.join("www");
    let mut site = Site::new(&staging);

    for path in files_in(&staging)? {
        let is_studio = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("studio"));
        let stem = if is_studio { "studio" } else { "site" };
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("js") => site.add(&format!("{stem}.js"), unindented(&text(&path)?).as_bytes())?,
            Some("wasm") => site.add(&format!("{stem}.wasm"), &read(&path)?)?,
            _ => continue,
        }
        fs::remove_file(path)?;
    }
    for name in ["engine.wasm", "full-engine.wasm"] {
        site.add(name, &read(&source.join(ENGINES).join(name))?)?;
    }
    for path in [files_in(&www.join("fonts"))?, files_in(&www.join("icons"))?].concat() {
        site.add(&path.strip_prefix(&www)?.to_string_lossy().replace('\\', "/"), &read(&path)?)?;
    }
    for (name, folder) in [("styles.css", "styles"), ("workbench.css", "styles/workbench")] {
        let styles: Vec<String> =
            files_in(&www.join(folder))?.iter().map(|path| text(path)).collect::<Result<_>>()?;
        site.add(name, site.fill(&without_comments(&styles.concat()))?.as_bytes())?;
    }
    site.add("manifest.json", site.fill(&text(&www.join("manifest.json"))?)?.as_bytes())?;
    for name in ["page.js", "worklet.js", "worker.js"] {
        site.add(name, unindented(&without_comments(&text(&www.join(name))?)).as_bytes())?;
    }

    let mut lessons = Vec::new();
    for path in files_in(&www.join("lessons"))? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        lessons.push(Lesson::read(&name, &text(&path)?).with_context(|| format!("in {}", path.display()))?);
    }
    site.define("lessons", lessons.iter().map(Lesson::section).collect());
    site.define("contents", lessons.iter().map(Lesson::entry).collect());
    site.define("progress", "<i></i>".repeat(lessons.len().saturating_sub(1)));
    // Link previews need an absolute address, which only whoever hosts the site knows.
    let site_url = env::var("SPROING_URL").map(|url| format!("{}/", url.trim_end_matches('/')));
    site.define("site-url", site_url.unwrap_or_default());

    fs::copy(www.join("patch.schema.json"), staging.join("patch.schema.json"))?;
    let head = text(&www.join("head.html"))?;
    let named = |path: PathBuf| {
        anyhow::Ok((
            text(&path)?.replace("{{head}}", head.trim()),
            staging.join(path.file_name().unwrap_or_default()),
        ))
    };
    site.finish(&[
        named(staging.join("index.html"))?,
        named(www.join("workbench.html"))?,
        named(www.join("offline.js"))?,
    ])
}

/// For JavaScript that has no text spanning lines.
fn unindented(script: &str) -> String {
    script
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("//"))
        .collect::<Vec<_>>()
        .join("\n")
}

/// For code that has no `/*` in its strings.
fn without_comments(code: &str) -> String {
    code.split("/*").map(|piece| piece.split_once("*/").map_or(piece, |(_, code)| code)).collect()
}

/// In order of name, without hidden files.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| {
        path.is_file() && !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.')
    });
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn text(path: &Path) -> Result<String> {
    String::from_utf8(read(path)?).with_context(|| format!("{} is not UTF-8", path.display()))
}
