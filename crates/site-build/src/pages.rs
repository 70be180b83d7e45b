//! Writes the files whose names never change: the pages, and the service worker.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::folders::{Folders, file_stem, files_in, read_text};
use crate::lesson::Lesson;
use crate::live_reload;
use crate::site::Site;

const FIRST_PAGE: &str = "index.html";
const OTHER_PAGES: [&str; 2] = ["workbench.html", "teachers.html"];

/// A page of lessons.
struct Part {
    page: &'static str,
    /// What leads to it from another page.
    address: &'static str,
    folder: &'static str,
    name: &'static str,
    title: &'static str,
    /// The id of its first section, if that is not a lesson.
    opening: Option<&'static str>,
}

const PARTS: [Part; 3] = [
    Part {
        page: FIRST_PAGE,
        address: "./",
        folder: "part_one",
        name: "Part one",
        title: "How springs make music",
        opening: None,
    },
    Part {
        page: "things.html",
        address: "things.html",
        folder: "part_two",
        name: "Part two",
        title: "From springs to things",
        opening: Some("things"),
    },
    Part {
        page: "instruments.html",
        address: "instruments.html",
        folder: "part_three",
        name: "Part three",
        title: "From springs to instruments",
        opening: Some("instruments"),
    },
];

pub fn write(mut site: Site, Folders { www, staging, .. }: &Folders) -> Result<()> {
    let glossary = read_text(&www.join("partials/closing.html"))?;
    let mut parts = Vec::new();
    for part in &PARTS {
        parts.push((part, lessons_in(&www.join("lessons").join(part.folder), &glossary)?));
    }
    let mut first_page = read_text(&staging.join(FIRST_PAGE))?;
    let reload_script = live_reload::take_from(&mut first_page);
    // Trunk leaves behind one of the links that tell it what to build.
    first_page =
        first_page.split_inclusive('\n').filter(|line| !line.starts_with("<link data-trunk")).collect();
    let notes: String = parts
        .iter()
        .flat_map(|(part, lessons)| lessons.iter().map(|lesson| lesson.notes(part.address)))
        .collect();

    let mut pages = Vec::new();
    let with_lessons = parts.iter().map(|(part, lessons)| (part.page, &lessons[..]));
    for (name, lessons) in with_lessons.chain(OTHER_PAGES.map(|name| (name, &[][..]))) {
        let template = if name == FIRST_PAGE { first_page.clone() } else { read_text(&www.join(name))? };
        let page = with_partials(template, &www.join("partials"))?
            .replace(
                "{{contents}}",
                &parts.iter().map(|(part, lessons)| contents(name, part, lessons)).collect::<String>(),
            )
            .replace("{{lessons}}", &lessons.iter().map(Lesson::section).collect::<String>())
            .replace("{{notes}}", &notes)
            .replace("{{progress}}", &progress_ticks(lessons));
        pages.push((name, page));
    }
    let is_served_by_trunk = reload_script.is_some();
    let service_worker =
        read_text(&www.join(if is_served_by_trunk { "no-offline.js" } else { "offline.js" }))?;

    site.define_version(pages.iter().map(|(_, page)| page).chain([&service_worker]));
    for (name, page) in pages {
        let page = site.fill(&page).with_context(|| format!("in {name}"))?;
        fs::write(staging.join(name), live_reload::put_in(&page, reload_script.as_deref().unwrap_or("")))?;
    }
    Ok(fs::write(staging.join("offline.js"), site.fill(&service_worker)?)?)
}

fn lessons_in(folder: &Path, glossary: &str) -> Result<Vec<Lesson>> {
    let mut lessons = Vec::new();
    for path in files_in(folder)? {
        let lesson = Lesson::read(&file_stem(&path), &read_text(&path)?, glossary);
        lessons.push(lesson.with_context(|| format!("in {}", path.display()))?);
    }
    Ok(lessons)
}

/// Each file in the folder takes the place of `{{its name}}`.
fn with_partials(mut template: String, folder: &Path) -> Result<String> {
    for partial in files_in(folder)? {
        let placeholder = ["{{", &file_stem(&partial), "}}"].concat();
        template = template.replace(&placeholder, read_text(&partial)?.trim());
    }
    Ok(template)
}

/// One part of the table of contents, as a page shows it. A link within that page has no file in it, so that it works
/// however the page was addressed.
fn contents(page: &str, part: &Part, lessons: &[Lesson]) -> String {
    let Part { name, title, .. } = part;
    let address = if page == part.page { "" } else { part.address };
    let name = part.opening.map_or(name.to_string(), |id| format!("<a href=\"{address}#{id}\">{name}</a>"));
    let entries: String =
        lessons.iter().map(|lesson| lesson.entry(address, "{{icons/lessons.svg}}")).collect();
    format!("<p class=\"part\">{name}: {title}</p>\n<ol>\n{entries}</ol>\n")
}

/// The opening has no tick.
fn progress_ticks(lessons: &[Lesson]) -> String {
    "<i></i>".repeat(lessons.iter().filter(|lesson| lesson.number > 0).count())
}
