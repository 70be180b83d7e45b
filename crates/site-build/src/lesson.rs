//! Turns a lesson's Markdown into its section of the page. `docs/lessons.md` has the format.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use pulldown_latex::config::{DisplayMode, RenderConfig};

const MATHS_HEADING: &str = "\n## The maths\n";
const STEP_BREAK: &str = "\n---\n";
const STEPS: RangeInclusive<usize> = 3..=7;
const MOST_WORDS_IN_A_STEP: usize = 80;
const INKS: [&str; 8] = ["spring", "mass", "force", "net", "mallet", "wave", "other-wave", "loss"];
const STEPPER: &str = "<div class=\"stepper\">\
    <button type=\"button\" class=\"button\" data-icon=\"left\" data-by=\"-1\" aria-label=\"Previous step\"></button>\
    <span class=\"dots\" aria-hidden=\"true\">{{dots}}</span>\
    <button type=\"button\" class=\"button\" data-icon=\"right\" data-by=\"1\" aria-label=\"Next step\"></button>\
    <button type=\"button\" class=\"button all\" aria-pressed=\"false\">Show all controls</button></div>";

#[derive(Debug)]
pub struct Lesson {
    /// 0 for the page's opening.
    pub number: u32,
    id: String,
    title: String,
    /// The opening has only one.
    steps: Vec<String>,
    maths: Option<String>,
}

impl Lesson {
    /// `name` is the file's, without its extension: the number, a hyphen and the id. `glossary` is the HTML that its
    /// terms lead to.
    pub fn read(name: &str, source: &str, glossary: &str) -> Result<Self> {
        let (number, id) = name.split_once('-').context("the name must be like 03-damping.md")?;
        let number = number.parse().context("the name must start with a number")?;
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let (title, text) = (source.trim_start().strip_prefix("# ").and_then(|rest| rest.split_once('\n')))
            .context("the text must start with a # title")?;
        let (prose, maths) =
            text.split_once(MATHS_HEADING).map_or((text, None), |(prose, maths)| (prose, Some(maths)));
        let steps: Vec<&str> = prose.split(STEP_BREAK).collect();
        ensure!(
            number == 0 || STEPS.contains(&steps.len()),
            "it must have 3 to 7 steps, with --- between them"
        );
        for (step, prose) in (1..).zip(&steps) {
            let words = prose.split_whitespace().count();
            ensure!(
                words <= MOST_WORDS_IN_A_STEP,
                "step {step} has {words} words; the limit is {MOST_WORDS_IN_A_STEP}"
            );
        }
        let html = |markdown: &str| html(markdown, glossary);
        Ok(Self {
            number,
            id: id.into(),
            title: html(title)?.trim().trim_start_matches("<p>").trim_end_matches("</p>").into(),
            steps: steps.into_iter().map(html).collect::<Result<_>>()?,
            maths: maths.map(html).transpose()?,
        })
    }

    pub fn section(&self) -> String {
        let Self { number, id, title, steps, .. } = self;
        let figure = |stepper: &str| {
            format!(
                "<figure class=\"diagram\"><div class=\"waiting\"><noscript>This diagram needs JavaScript and WebAssembly. \
                 You can still read every lesson.</noscript></div>{stepper}</figure>\n"
            )
        };
        let (class, content) = if *number == 0 {
            let heading = format!("<p class=\"kicker\">Sproing</p>\n<h1 id=\"{id}-title\">{title}</h1>");
            ("opening", format!("<div class=\"prose\">\n{heading}\n{}</div>\n{}", steps.concat(), figure("")))
        } else {
            let heading =
                format!("<p class=\"kicker\">Lesson {number}</p>\n<h2 id=\"{id}-title\">{title}</h2>");
            let figure = figure(&STEPPER.replace("{{dots}}", &"<i></i>".repeat(steps.len())));
            let steps: String = (1..)
                .zip(steps)
                .map(|(step, prose)| format!("<div data-step=\"{step}\"><div>{prose}</div></div>\n"))
                .collect();
            (
                "lesson",
                format!(
                    "<div class=\"heading prose\">{heading}</div>\n{figure}<div class=\"steps prose\">\n{steps}</div>\n"
                ),
            )
        };
        let maths = self.maths.as_ref().map_or(String::new(), |maths| {
            format!("<details class=\"maths\"><summary>The maths</summary>\n{maths}</details>\n")
        });
        format!(
            "<section id=\"{id}\" class=\"{class}\" aria-labelledby=\"{id}-title\">\n{content}<div class=\"further\">{maths}\
             <a class=\"export\" href=\"workbench.html\">Open in workbench</a></div></section>\n"
        )
    }

    /// Its card in the table of contents, where `page` leads to its page. `pictures` is the file with a view for each.
    pub fn entry(&self, page: &str, pictures: &str) -> String {
        let Self { number, id, title, .. } = self;
        let name = if *number == 0 { "<b></b> Start".into() } else { format!("<b>{number}</b> {title}") };
        format!(
            "<li><a href=\"{page}#{id}\"><img src=\"{pictures}#{id}\" alt=\"\" loading=\"lazy\"><span>{name}</span></a></li>\n"
        )
    }
}

fn html(markdown: &str, glossary: &str) -> Result<String> {
    let mut closing_tag = None;
    let convert = |event| {
        Ok(match event {
            Event::InlineMath(latex) => Event::InlineHtml(mathml(&latex, DisplayMode::Inline)?.into()),
            Event::DisplayMath(latex) => Event::InlineHtml(mathml(&latex, DisplayMode::Block)?.into()),
            Event::Start(Tag::BlockQuote(_)) => Event::Html("<div class=\"try\">\n".into()),
            Event::End(TagEnd::BlockQuote(_)) => Event::Html("</div>\n".into()),
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with("ink:") => {
                let ink = &dest_url["ink:".len()..];
                ensure!(INKS.contains(&ink), "`{ink}` is not one of the inks {}", INKS.join(", "));
                closing_tag = Some("</b>");
                Event::InlineHtml(format!("<b class=\"{ink}\" tabindex=\"0\">").into())
            }
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with("term:") => {
                let term = &dest_url["term:".len()..];
                ensure!(glossary.contains(&format!("id=\"term-{term}\"")), "`{term}` is not in the glossary");
                Event::InlineHtml(format!("<a class=\"term\" href=\"things.html#term-{term}\">").into())
            }
            Event::End(TagEnd::Link) => Event::InlineHtml(closing_tag.take().unwrap_or("</a>").into()),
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

    const SOURCE: &str = "# Pull & push\n\nA [ball](ink:mass).\n\n---\n\nIts [period](term:period).\n\n---\n\n> Try it.\n\n\
                          ## The maths\n\n$$F = kx$$\n";

    fn section(source: &str) -> Result<String> {
        Ok(Lesson::read("03-two-words", source, "<dt id=\"term-period\">")?.section())
    }

    #[test]
    fn a_lesson_becomes_a_section_of_steps_with_folded_mathml() {
        let section = section(SOURCE).unwrap();
        for part in [
            "id=\"two-words\"",
            "Lesson 3",
            ">Pull &amp; push</h2>",
            "<b class=\"mass\" tabindex=\"0\">ball</b>",
            "href=\"things.html#term-period\">period</a>",
            "<div data-step=\"3\"><div><div class=\"try\">",
            "<details",
            "<mi>k</mi>",
        ] {
            assert!(section.contains(part), "{part} is missing from {section}");
        }
    }

    #[test]
    fn a_file_saved_on_windows_reads_the_same() {
        let saved = format!("\u{feff}{}", SOURCE.replace('\n', "\r\n"));
        assert_eq!(section(&saved).unwrap(), section(SOURCE).unwrap());
    }

    #[test]
    fn mistakes_are_named() {
        for (wrong, right, message) in [
            ("ink:mess", "ink:mass", "`mess` is not one of the inks"),
            ("term:perod", "term:period", "`perod` is not in the glossary"),
            ("\n> Try", "---\n\n> Try", "3 to 7 steps"),
            (&"word ".repeat(80), "Its", "step 2 has 81 words"),
            ("\\frak", "kx", "cannot read the formula"),
            ("k^{x", "kx", "unmatched braces"),
        ] {
            let said = section(&SOURCE.replace(right, wrong)).unwrap_err().to_string();
            assert!(said.contains(message), "{said}");
        }
    }
}
