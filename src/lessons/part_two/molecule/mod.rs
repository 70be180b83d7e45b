//! Four free masses with a spring between every pair.

mod drawing;
mod lesson;
mod model;
#[cfg(test)]
mod tests;

pub use self::lesson::MoleculeLesson;
