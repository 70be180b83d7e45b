//! A lesson's task: what counts as solving it, and what is said of it. `www/classroom/task.js` does the judging.

use anyhow::{Context, Result, bail, ensure};

use crate::markdown::inline_html;

#[derive(Debug)]
pub struct Task {
    /// Each is a number's name, and its least and greatest value.
    goals: Vec<String>,
    /// The ends of the first goal's meter, and its unit.
    meter: String,
    challenge: String,
    hint: String,
    answer: String,
    teaches: String,
}

impl Task {
    /// `list` has a line such as `- hint: Pull harder.` for each field.
    pub fn read(challenge: &str, list: &str) -> Result<Self> {
        let all = |key: &'static str| {
            list.lines().filter_map(move |line| line.strip_prefix("- ")?.strip_prefix(key)?.strip_prefix(':'))
        };
        let one = |key| all(key).next().with_context(|| format!("the task has no line `- {key}:`"));
        let goals = all("goal").map(goal).collect::<Result<Vec<_>>>()?;
        ensure!(!goals.is_empty(), "the task has no line `- goal:`");
        Ok(Self {
            goals,
            meter: meter(one("meter")?)?,
            challenge: inline_html(challenge)?.replace(" tabindex=\"0\"", ""),
            hint: inline_html(one("hint")?)?,
            answer: inline_html(one("answer")?)?,
            teaches: inline_html(one("teaches")?)?,
        })
    }

    /// Those of the element that holds the challenge.
    pub fn attributes(&self, id: &str) -> String {
        let Self { meter, hint, .. } = self;
        let goals = self.goals.join(",");
        format!(
            "class=\"try\" data-task=\"{id}\" data-goals=\"{goals}\" data-meter=\"{meter}\" data-clue=\"{hint}\""
        )
    }

    pub fn notes(&self) -> String {
        let Self { challenge, answer, teaches, .. } = self;
        format!(
            "<dl><dt>Teaches</dt><dd>{teaches}</dd><dt>Task</dt><dd>{challenge}</dd><dt>Answer</dt><dd>{answer}</dd></dl>"
        )
    }
}

fn is_range(least: &str, most: &str) -> bool {
    matches!((least.parse::<f64>(), most.parse::<f64>()), (Ok(least), Ok(most)) if least <= most)
}

fn goal(line: &str) -> Result<String> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [name, "from", least, "to", most] if is_range(least, most) => Ok(format!("{name} {least} {most}")),
        _ => bail!("a goal must be like `pitch from 217 to 223`"),
    }
}

fn meter(line: &str) -> Result<String> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [least, "to", most, ref unit @ ..] if is_range(least, most) => {
            Ok(format!("{least} {most} {}", unit.join(" ")))
        }
        _ => bail!("a meter must be like `55 to 880 Hz`"),
    }
}
