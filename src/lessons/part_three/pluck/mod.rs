//! A plucked string: its tension, its two kinks, and the harmonics that the plectrum, a finger and friction take away.

mod drawing;
mod lesson;
mod model;
mod steps;
#[cfg(test)]
mod tests;

pub use self::lesson::PluckLesson;
