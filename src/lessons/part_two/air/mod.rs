//! Sound crossing a box of particles.

mod drawing;
mod lesson;
mod model;
mod recording;

pub use self::lesson::AirLesson;
