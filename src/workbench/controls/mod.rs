//! What the pointer, the keyboard and the window's events do.

mod board_keys;
mod drags;
mod pointer;
mod shortcuts;
mod taps;
pub mod window_events;

pub use self::board_keys::BoardKeys;
pub use self::drags::Drags;
pub use self::pointer::Pointer;
pub use self::shortcuts::Shortcuts;
pub use self::taps::Taps;
