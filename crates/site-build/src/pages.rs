//! Writes the files whose names never change: the pages, and the service worker.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::folders::{Folders, file_stem, files_in, read_text};
use crate::lesson::Lesson;
use crate::live_reload;
use crate::site::Site;

const PART_ONE_PAGE: &str = "index.html";
const PART_TWO_PAGE: &str = "things.html";
const WORKBENCH_PAGE: &str = "workbench.html";
const TEACHERS_PAGE: &str = "teachers.html";

pub fn write(mut site: Site, Folders { www, staging, .. }: &Folders) -> Result<()> {
    let glossary = read_text(&www.join("partials/closing.html"))?;
    let part_one = lessons_in(&www.join("lessons/part_one"), &glossary)?;
    let part_two = lessons_in(&www.join("lessons/part_two"), &glossary)?;
    let mut first_page = read_text(&staging.join(PART_ONE_PAGE))?;
    let reload_script = live_reload::take_from(&mut first_page);

    let notes_of =
        |lessons: &[Lesson], page| lessons.iter().map(|lesson| lesson.notes(page)).collect::<String>();
    let notes = notes_of(&part_one, "./") + &notes_of(&part_two, PART_TWO_PAGE);

    let mut pages = Vec::new();
    for (name, template, lessons) in [
        (PART_ONE_PAGE, first_page, &part_one[..]),
        (PART_TWO_PAGE, read_text(&www.join(PART_TWO_PAGE))?, &part_two),
        (WORKBENCH_PAGE, read_text(&www.join(WORKBENCH_PAGE))?, &[]),
        (TEACHERS_PAGE, read_text(&www.join(TEACHERS_PAGE))?, &[]),
    ] {
        let page = with_partials(template, &www.join("partials"))?
            .replace("{{contents}}", &contents(name, &part_one, &part_two))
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

/// The table of contents as one page shows it. A link within that page has no file in it, so that it works however
/// the page was addressed.
fn contents(page: &str, part_one: &[Lesson], part_two: &[Lesson]) -> String {
    let (to_part_one, to_part_two) = if page == PART_TWO_PAGE { ("./", "") } else { ("", PART_TWO_PAGE) };
    let part = |name: String, title: &str, lessons: &[Lesson], page: &str| {
        let entries: String =
            lessons.iter().map(|lesson| lesson.entry(page, "{{icons/lessons.svg}}")).collect();
        format!("<p class=\"part\">{name}{title}</p>\n<ol>\n{entries}</ol>\n")
    };
    let second = format!("<a href=\"{to_part_two}#things\">Part two</a>");
    part("Part one".into(), ": How springs make music", part_one, to_part_one)
        + &part(second, ": From springs to things", part_two, to_part_two)
}

/// The opening has no tick.
fn progress_ticks(lessons: &[Lesson]) -> String {
    "<i></i>".repeat(lessons.iter().filter(|lesson| lesson.number > 0).count())
}
