//! *Provisional.* Patches made to order, from a few numbers.

pub use crate::presets::bars::carved_bar;
pub use crate::presets::bodies::ReadyBody;
pub use crate::presets::clavichord::Soundboard;
pub use crate::presets::parts::beads::beaded_string;
pub use crate::presets::parts::shapes::Shape;
pub use crate::presets::piano::piano_with_strings;
pub use crate::presets::plucked::Lute;
pub use crate::presets::skins::tom;
pub use crate::presets::toys::small_drum;
