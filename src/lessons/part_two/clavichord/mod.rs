//! A clavichord whose soundboard the reader designs.

mod address;
mod board_view;
mod cutaway;
mod key;
mod lesson;
mod maps;
mod model;

pub use self::lesson::ClavichordLesson;
