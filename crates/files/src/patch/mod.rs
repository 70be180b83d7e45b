//! The patch file: JSON that people read and edit.

mod error;
mod json;
mod lines;
mod read;
mod write;

pub use self::error::{JsonFault, LocatedError, PatchFileError};
pub use self::read::{PatchFile, read};
pub use self::write::{compact, write};
