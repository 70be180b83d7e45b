//! What Sproing's page and command read and write: patches, share links, stored work, MIDI, tunings, meshes and WAV.
//!
//! [`FileKind::of`] says which reader a file is for. Each reader has an error type of its own, whose message is
//! written for whoever brought the file, to follow its name: "song.mid: its tracks are missing".
//!
//! This crate is not a stable interface. The formats are: see `docs/patch-format.md` in the repository.
#![warn(missing_docs)]

mod kind;
pub mod link;
pub mod mesh;
pub mod midi;
mod other_kind;
pub mod patch;
mod plural;
pub mod render;
pub mod scala;
mod size_limit;
pub mod stored;
mod text;
pub mod wav;

pub use kind::FileKind;
pub use other_kind::OtherKind;
pub use plural::count;
pub use size_limit::{MAX_BYTES, TooLarge, check_size};
