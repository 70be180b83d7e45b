//! *Provisional.* Patches made to order, from a few numbers.

pub use crate::presets::beads::beaded_string;
pub use crate::presets::shapes::Shape;
pub use crate::presets::soundboard::Soundboard;
