//! A bowed string: stick and slip, the sawtooth, and where on a pad of pressure and position it sings.

mod drawing;
mod lesson;
mod model;
mod pad;
mod steps;
#[cfg(test)]
mod tests;
mod verdict;

pub use self::lesson::BowLesson;
