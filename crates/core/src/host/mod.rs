//! What Sproing's own page and worklet share. It is not part of the public interface, and may change in
//! any release.
#![allow(missing_docs)]

mod performer;
mod rack;
mod snapshot;

pub use self::performer::{Performer, Source};
pub use self::rack::{Message, Rack};
pub use self::snapshot::{FORCE_BINS, POSES, Snapshot, TAPE_FRAMES, VoiceSnapshot};
pub use crate::engine::PlainVoice;
pub use crate::presets::beads::beaded_string;
