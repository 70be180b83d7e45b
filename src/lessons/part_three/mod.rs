//! Part three, "From springs to instruments". The prose is in `www/lessons/part_three`.
//!
//! Each lesson is a preset with its causes put on switches. In its folder `model.rs` makes the patch and knows no browser,
//! `lesson.rs` implements [`InstrumentLesson`], and `tests.rs` measures what the prose claims. The last lesson is the
//! workbench itself, and is in `workbench::guide`.

mod adapter;
mod body;
mod bow;
mod drum;
mod hearing;
mod piano;
mod pluck;
mod spectrum;
mod string;
#[cfg(test)]
mod test_support;
mod woodwork;

use self::adapter::{Adapter, InstrumentLesson};
use crate::diagram::{AnyDiagram, erase};

type NewDiagram = fn() -> Box<dyn AnyDiagram>;

/// Each lesson's id, which is its address and the name of its Markdown file.
pub const ALL: &[(&str, NewDiagram)] = &[
    ("pluck", new::<pluck::PluckLesson>),
    ("body", new::<body::BodyLesson>),
    ("bow", new::<bow::BowLesson>),
    ("piano", new::<piano::PianoLesson>),
    ("drum", new::<drum::DrumLesson>),
];

fn new<L: InstrumentLesson>() -> Box<dyn AnyDiagram> {
    erase(Adapter::new(L::default()))
}
