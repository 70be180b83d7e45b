//! Sound crossing a box of particles.

mod drawing;
mod lesson;
mod model;
mod recording;
mod steps;
#[cfg(test)]
mod tests;

pub use self::lesson::AirLesson;
