//! *Provisional.* Patches made to order, from a few numbers.

pub use crate::presets::bodies::ReadyBody;
pub use crate::presets::clavichord::Soundboard;
pub use crate::presets::parts::beads::beaded_string;
pub use crate::presets::parts::shapes::Shape;
pub use crate::presets::toys::small_drum;
