//! *Provisional.* What passes between an [`Engine`](crate::Engine) and whatever makes its sound: commands go in, and
//! snapshots for drawing come out.

pub(crate) mod command;
mod interface;
mod load;
mod recorder;
mod snapshot;

pub(crate) use self::command::Command;
pub use self::command::SceneCommand;
pub(crate) use self::interface::{MOST_FED_FRAMES, Source};
pub(crate) use self::load::{Load, VoiceLimit};
pub(crate) use self::recorder::Recorder;
pub(crate) use self::snapshot::MOST_POSES;
pub use self::snapshot::{
    ClavichordSnapshot, FORCE_BINS, ObjectSnapshot, SceneSnapshot, Snapshot, TAPE_FRAMES, VoiceSnapshot,
};
