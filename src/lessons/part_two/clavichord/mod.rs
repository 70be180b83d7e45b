//! A clavichord whose soundboard the reader designs.

mod board_view;
mod cutaway;
mod key;
mod lesson;
mod maps;
mod model;
mod places;
mod steps;
mod string_motion;
mod whole_instrument;

pub use self::lesson::ClavichordLesson;
