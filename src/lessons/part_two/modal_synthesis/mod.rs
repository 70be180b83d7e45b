//! One object, played by its springs or by its modes.

mod drawing;
mod lesson;
mod model;
mod plate;
mod steps;
#[cfg(test)]
mod tests;

pub use self::lesson::ModalSynthesisLesson;
