//! Finishes the site in Trunk's staging folder: shrinks a release's modules, sets the lessons into the page,
//! and adds the files of `www/` under names that change with their content.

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

    for (binary, stem) in [("lessons", "site"), ("studio", "studio")] {
        let [script, module] = [".js", "_bg.wasm"].map(|ending| staging.join(format!("{binary}{ending}")));
        let page = (read(&module)?, text(&script)?);
        site.add(&format!("{stem}.wasm"), &page.0)?;
        site.add(&format!("{stem}.js"), unindented(&page.1).as_bytes())?;
        [script, module].iter().try_for_each(fs::remove_file)?;
    }
    for name in ["engine.wasm", "full-engine.wasm"] {
        let module = read(&source.join(ENGINES).join(name))?;
        site.add(name, &module)?;
    }
    for path in [files_in(&www.join("fonts"))?, files_in(&www.join("icons"))?].concat() {
        site.add(&path.strip_prefix(&www)?.to_string_lossy().replace('\\', "/"), &read(&path)?)?;
    }
    for (name, folder) in [("styles.css", "styles"), ("studio.css", "styles/studio")] {
        let styles: Vec<String> =
            files_in(&www.join(folder))?.iter().map(|path| text(path)).collect::<Result<_>>()?;
        site.add(name, site.fill(&without_comments(&styles.concat()))?.as_bytes())?;
    }
    site.add("manifest.json", site.fill(&text(&www.join("manifest.json"))?)?.as_bytes())?;
    for name in ["page.js", "worklet.js", "worker.js"] {
        site.add(name, unindented(&without_comments(&text(&www.join(name))?)).as_bytes())?;
    }

    // Link previews need an absolute address, which only whoever hosts the site knows.
    let site_url = env::var("SPROING_URL").map(|url| format!("{}/", url.trim_end_matches('/')));
    site.define("site-url", site_url.unwrap_or_default());

    fs::copy(www.join("patch.schema.json"), staging.join("patch.schema.json"))?;
    let (one, two) = (lessons_in(&www.join("lessons/part_one"))?, lessons_in(&www.join("lessons/part_two"))?);
    let mut templates = Vec::new();
    for (path, lessons) in [
        (staging.join("index.html"), &one[..]),
        (www.join("things.html"), &two),
        (www.join("workbench.html"), &[]),
        (www.join("offline.js"), &[]),
    ] {
        let mut template = text(&path)?;
        for partial in files_in(&www.join("partials"))? {
            let name = partial.file_stem().unwrap_or_default().to_string_lossy();
            template = template.replace(&format!("{{{{{name}}}}}"), text(&partial)?.trim());
        }
        // A link within the page has no file in it, so that it works however the page was addressed.
        let [first, second] = if path.ends_with("things.html") { ["./", ""] } else { ["", "things.html"] };
        let contents: String = (one.iter().map(|lesson| lesson.entry(first)))
            .chain([format!("<li><a href=\"{second}#things\"><b></b> Part two</a></li>\n")])
            .chain(two.iter().map(|lesson| lesson.entry(second)))
            .collect();
        let template = (template.replace("{{contents}}", &contents))
            .replace("{{lessons}}", &lessons.iter().map(Lesson::section).collect::<String>())
            .replace(
                "{{progress}}",
                &"<i></i>".repeat(lessons.iter().filter(|lesson| lesson.number > 0).count()),
            );
        templates.push((template, staging.join(path.file_name().unwrap_or_default())));
    }
    site.finish(&templates)
}

fn lessons_in(folder: &Path) -> Result<Vec<Lesson>> {
    let read = |path: &PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Lesson::read(&name, &text(path)?).with_context(|| format!("in {}", path.display()))
    };
    files_in(folder)?.iter().map(read).collect()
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
