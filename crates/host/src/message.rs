//! What a rack can be told.

use serde::{Deserialize, Serialize};
use sproing_core::Command;
use sproing_core::sources::Blueprint;

use crate::score::Score;

/// Something done to one slot of a [`Rack`](crate::Rack). A slot is any number that the sender chooses. Only
/// [`Message::Load`] does anything to an empty one.
#[derive(Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Message {
    /// Fills a slot. If it holds a patch with the same parts, that glides to the new values. Anything else that is
    /// there hands over what notes it can, and fades out.
    Load {
        /// The slot to fill.
        slot: u32,
        /// What to play in it.
        blueprint: Blueprint,
    },
    /// Fades a slot's engine out, and frees it.
    Unload {
        /// The slot to empty.
        slot: u32,
    },
    /// Passes a command on.
    Command {
        /// The slot of the engine.
        slot: u32,
        /// What it is to do.
        command: Command,
    },
    /// Lets the first voice go from a shape.
    Release {
        /// The slot of the engine.
        slot: u32,
        /// Each mass's displacement, in metres.
        shape: Vec<[f32; 3]>,
    },
    /// Starts a score, in place of any other.
    Play {
        /// The slot of the engine.
        slot: u32,
        /// What it is to play.
        score: Score,
    },
    /// Fades a slot's engine out and then stops its time, or lets it carry on from there.
    Pause {
        /// The slot of the engine.
        slot: u32,
        /// Whether it is to stand still.
        is_paused: bool,
    },
    /// Moves an engine on, unheard.
    Step {
        /// The slot of the engine.
        slot: u32,
        /// How far, up to a quarter of a second.
        seconds: f32,
    },
}
