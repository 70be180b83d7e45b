//! A piano's key: felt, stiff wire, two strings that beat, and neighbours that answer under the pedal.

mod drawing;
mod lesson;
mod model;
mod steps;
#[cfg(test)]
mod tests;

pub use self::lesson::PianoLesson;
