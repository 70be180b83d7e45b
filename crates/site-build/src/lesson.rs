//! Turns a lesson's Markdown into its section of the page. `docs/lessons.md` has the format.

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use pulldown_latex::config::{DisplayMode, RenderConfig};

const HEIGHTS: [&str; 3] = ["short", "medium", "tall"];
const MATHS_HEADING: &str = "\n## The maths\n";

#[derive(Debug)]
pub struct Lesson {
    /// 0 for the page's opening.
    pub number: u32,
    id: String,
    title: String,
    /// Shown over the title in place of "Lesson".
    kind: String,
    height: String,
    prose: String,
    maths: Option<String>,
}

impl Lesson {
    /// `name` is the file's, without its extension: the number, a hyphen and the id.
    pub fn read(name: &str, source: &str) -> Result<Self> {
        let (number, id) = name.split_once('-').context("the name must be like 03-damping.md")?;
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let (settings, text) = (source.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")))
            .context("the file must start with settings between two lines of ---")?;
        let (mut kind, mut height) = ("Lesson", "");
        for line in settings.lines() {
            match line.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
                Some(("kind", value)) => kind = value,
                Some(("height", value)) => height = value,
                _ => bail!("unknown setting `{line}`"),
            }
        }
        ensure!(HEIGHTS.contains(&height), "height must be one of {}", HEIGHTS.join(", "));
        let (title, text) = (text.trim_start().strip_prefix("# ").and_then(|rest| rest.split_once('\n')))
            .context("the text must start with a # title")?;
        let (prose, maths) =
            text.split_once(MATHS_HEADING).map_or((text, None), |(prose, maths)| (prose, Some(maths)));
        Ok(Self {
            number: number.parse().context("the name must start with a number")?,
            id: id.into(),
            title: html(title)?.trim().trim_start_matches("<p>").trim_end_matches("</p>").into(),
            kind: kind.into(),
            height: height.into(),
            prose: html(prose)?,
            maths: maths.map(html).transpose()?,
        })
    }

    pub fn section(&self) -> String {
        let Self { number, id, title, kind, height, prose, .. } = self;
        let (class, heading) = match number {
            0 => ("opening", format!("<p class=\"kicker\">Sproing</p>\n<h1 id=\"{id}-title\">{title}</h1>")),
            _ => (
                "lesson",
                format!("<p class=\"kicker\">{kind} {number}</p>\n<h2 id=\"{id}-title\">{title}</h2>"),
            ),
        };
        let maths = self.maths.as_ref().map_or(String::new(), |maths| {
            format!("<details class=\"maths\"><summary>The maths</summary>\n{maths}</details>\n")
        });
        format!(
            "<section id=\"{id}\" class=\"{class}\" aria-labelledby=\"{id}-title\">\n\
             <div class=\"prose\">\n{heading}\n{prose}</div>\n\
             <figure class=\"diagram\" data-height=\"{height}\"><div class=\"waiting\">\
             <noscript>This diagram needs JavaScript and WebAssembly. You can still read every lesson.</noscript>\
             </div></figure>\n<div class=\"further\">{maths}\
             <a class=\"export\" href=\"workbench.html\">Open in workbench</a></div></section>\n"
        )
    }

    /// Its line in the table of contents, where `page` leads to its page.
    pub fn entry(&self, page: &str) -> String {
        let Self { number, id, title, .. } = self;
        match number {
            0 => format!("<li><a href=\"{page}#{id}\"><b></b> Start</a></li>\n"),
            _ => format!("<li><a href=\"{page}#{id}\"><b>{number}</b> {title}</a></li>\n"),
        }
    }
}

fn html(markdown: &str) -> Result<String> {
    let convert = |event| {
        Ok(match event {
            Event::InlineMath(latex) => Event::InlineHtml(mathml(&latex, DisplayMode::Inline)?.into()),
            Event::DisplayMath(latex) => Event::InlineHtml(mathml(&latex, DisplayMode::Block)?.into()),
            Event::Start(Tag::BlockQuote(_)) => Event::Html("<div class=\"try\">\n".into()),
            Event::End(TagEnd::BlockQuote(_)) => Event::Html("</div>\n".into()),
            Event::Text(text) if text.contains('$') => {
                bail!("a formula has unmatched braces or dollar signs")
            }
            other => other,
        })
    };
    let parser = Parser::new_ext(markdown, Options::ENABLE_MATH | Options::ENABLE_SMART_PUNCTUATION);
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, parser.map(convert).collect::<Result<Vec<_>>>()?.into_iter());
    Ok(html)
}

fn mathml(latex: &str, display_mode: DisplayMode) -> Result<String> {
    let storage = pulldown_latex::Storage::new();
    if let Some(error) = pulldown_latex::Parser::new(latex, &storage).find_map(Result::err) {
        bail!("cannot read the formula `{latex}`: {error}");
    }
    let (mut mathml, config) = (String::new(), RenderConfig { display_mode, ..RenderConfig::default() });
    pulldown_latex::push_mathml(&mut mathml, pulldown_latex::Parser::new(latex, &storage), config)?;
    Ok(mathml)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str =
        "---\nheight: short\n---\n# Pull & push\n\nText.\n\n> Try it.\n\n## The maths\n\n$$F = kx$$\n";

    #[test]
    fn a_lesson_becomes_a_section_with_folded_mathml() {
        let section = Lesson::read("03-two-words", SOURCE).unwrap().section();
        for part in [
            "id=\"two-words\"",
            "Lesson 3",
            ">Pull &amp; push</h2>",
            "class=\"try\"",
            "<details",
            "<mi>k</mi>",
        ] {
            assert!(section.contains(part), "{part} is missing from {section}");
        }
    }

    #[test]
    fn a_file_saved_on_windows_reads_the_same() {
        let read = |source: &str| Lesson::read("01-a", source).unwrap().section();
        assert_eq!(read(&format!("\u{feff}{}", SOURCE.replace('\n', "\r\n"))), read(SOURCE));
    }

    #[test]
    fn mistakes_are_named() {
        for (wrong, right, message) in [
            ("hieght", "height", "unknown setting"),
            ("\\frak", "kx", "cannot read the formula"),
            ("k^{x", "kx", "unmatched braces"),
        ] {
            assert!(
                Lesson::read("01-a", &SOURCE.replace(right, wrong))
                    .unwrap_err()
                    .to_string()
                    .contains(message)
            );
        }
    }
}
