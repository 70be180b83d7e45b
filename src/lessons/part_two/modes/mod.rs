//! Any shape of a string or membrane is a sum of its modes.

mod drawing;
mod lesson;
mod model;
mod objects;
mod steps;
#[cfg(test)]
mod tests;

pub use self::lesson::ModesLesson;
