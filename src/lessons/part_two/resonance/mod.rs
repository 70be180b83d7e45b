//! A string of three beads, pushed at a frequency that the reader chooses.

mod drawing;
mod lesson;
mod model;
mod steps;

pub use self::lesson::ResonanceLesson;
