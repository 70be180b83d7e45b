//! A skin's still lines, a tom beside a timpani, and a bar that is carved into a marimba's.

mod bar;
mod lesson;
mod model;
mod sand;
mod skin;
mod steps;
#[cfg(test)]
mod tests;

pub use self::lesson::DrumLesson;
