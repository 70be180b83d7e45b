//! Fingers, computer keys and MIDI, routed to the instrument that is most in view.

mod devices;
mod keyboard;
mod midi;
mod piano;
mod router;
mod toolbar;

pub use self::devices::Input;
pub use self::piano::{ALL_KEYS, piano};
pub use self::toolbar::toolbar;
