//! The harp at the top of the first page.

mod lesson;
mod strings;
mod tune;

pub use self::lesson::Harp;

/// Its address.
pub const ID: &str = "intro";
