//! One string on a block, on three boxes, and over a curved bridge.

mod lesson;
mod model;
mod steps;
#[cfg(test)]
mod tests;

pub use self::lesson::BodyLesson;
