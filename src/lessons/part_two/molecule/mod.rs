//! Four free masses with a spring between every pair.

mod drawing;
mod lesson;
mod model;
mod steps;
#[cfg(test)]
mod tests;

pub use self::lesson::MoleculeLesson;
