//! A clavichord: a string for each key, all crossing one bridge on a patch that serves as their soundboard.
//!
//! The strings are stepped, each at its own pitch in real time. The board runs as its modes, which no note transposes.

mod board;
mod instrument;
mod keyboard;
mod trials;
mod wire;

pub(crate) use self::instrument::Clavichord;
pub use self::keyboard::NOTES;
pub(crate) use self::keyboard::nearest_key;
pub(crate) use self::trials::bridge_motion;
pub use self::trials::{BridgeTrial, board_mode, move_bridge, try_bridge};
pub use self::wire::{AT_REST, DRAWN_POINTS, POINT_OVER_TANGENT};
