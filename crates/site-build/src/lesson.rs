//! Turns a lesson's Markdown into its section of the page. `docs/lessons.md` has the format.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use crate::markdown::{html, inline_html};
use crate::task::Task;

const MATHS_HEADING: &str = "\n## The maths\n";
const TASK_HEADING: &str = "\n## The task\n";
const STEP_BREAK: &str = "\n---\n";
const STEPS: RangeInclusive<usize> = 3..=7;
const MOST_WORDS_IN_A_STEP: usize = 80;
const MORE: &str =
    "<button type=\"button\" class=\"button more\" data-icon=\"more\" aria-expanded=\"false\">More</button>";
const STEPPER: &str = "<div class=\"stepper\">\
    <button type=\"button\" class=\"button\" data-icon=\"left\" data-by=\"-1\" aria-label=\"Previous step\"></button>\
    <span class=\"dots\" aria-hidden=\"true\">{{dots}}</span>\
    <button type=\"button\" class=\"button\" data-icon=\"right\" data-by=\"1\" aria-label=\"Next step\"></button>\
    <button type=\"button\" class=\"button all\" data-icon=\"sliders\" aria-pressed=\"false\">Show all controls</button></div>";

#[derive(Debug)]
pub struct Lesson {
    /// 0 for the page's opening.
    pub number: u32,
    id: String,
    title: String,
    /// The opening has only one.
    steps: Vec<String>,
    maths: Option<String>,
    /// The opening has none.
    task: Option<Task>,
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
        let (text, task) =
            text.split_once(TASK_HEADING).map_or((text, None), |(text, task)| (text, Some(task)));
        ensure!(number == 0 || task.is_some(), "it must end with ## The task");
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
        let challenge = steps.last().and_then(|last| last.trim().strip_prefix("> **Challenge**"));
        let task =
            task.map(|task| Task::read(challenge.context("the last step must be a > **Challenge**")?, task));
        let task = task.transpose()?;
        let step_html = |(index, markdown): (usize, &&str)| match &task {
            Some(task) if index + 1 == steps.len() => html(markdown, glossary, &task.attributes(id)),
            _ => html(markdown, glossary, "class=\"guess\""),
        };
        Ok(Self {
            number,
            id: id.into(),
            title: inline_html(title)?,
            steps: steps.iter().enumerate().map(step_html).collect::<Result<_>>()?,
            maths: maths.map(|maths| html(maths, glossary, "")).transpose()?,
            task,
        })
    }

    pub fn section(&self) -> String {
        let Self { number, id, title, steps, .. } = self;
        let figure = |stepper: &str| {
            format!(
                "<figure class=\"diagram\"><div class=\"waiting\"><noscript>This diagram needs JavaScript and WebAssembly. \
                 You can still read every lesson.</noscript></div>{stepper}{MORE}</figure>\n"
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

    /// What the page for teachers says of it, where `page` leads to its page.
    pub fn notes(&self, page: &str) -> String {
        let Self { number, id, title, task: Some(task), .. } = self else { return String::new() };
        format!("<li value=\"{number}\"><a href=\"{page}#{id}\">{title}</a>{}</li>\n", task.notes())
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

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "# Pull & push\n\nA [ball](ink:mass).\n\n> **Predict** Which?\n>\n> - [ ] No\n> - [x] Yes\n\n---\n\n\
                          Its [period](term:period).\n\n---\n\n> **Challenge** Try it.\n\n\
                          ## The maths\n\n$$F = kx$$\n\n$$F = @{net-force}$$\n\n\
                          ## The task\n\n- teaches: Force.\n- goal: net-force from 1 to 2.5\n- meter: 0 to 5 N\n\
                          - hint: Pull \"hard\".\n- answer: Pull.\n";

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
            "href=\"instruments.html#term-period\">period</a>",
            "class=\"button plain\">No</button>",
            "class=\"button plain\" data-right>Yes</button>",
            "<div data-step=\"3\"><div><div class=\"try\" data-task=\"two-words\" data-goals=\"net-force 1 2.5\"",
            "data-meter=\"0 5 N\" data-clue=\"Pull “hard”.\"",
            "<mn data-live=\"net-force\"></mn>",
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
            ("\n> **Ch", "---\n\n> **Ch", "3 to 7 steps"),
            ("**Try**", "**Challenge**", "the last step must be"),
            ("1 or 2.5", "1 to 2.5", "a goal must be like"),
            ("- clue", "- hint", "no line `- hint:`"),
            (&"word ".repeat(80), "Its", "step 2 has 81 words"),
            ("\\frak", "kx", "cannot read the formula"),
            ("k^{x", "kx", "unmatched braces"),
        ] {
            let said = section(&SOURCE.replace(right, wrong)).unwrap_err().to_string();
            assert!(said.contains(message), "{said}");
        }
    }
}
