//! Ready-made instruments. All are about equally loud, and at their own speed they play middle C.

pub(crate) mod bars;
mod bells;
pub(crate) mod bodies;
mod bowed;
mod catalogue;
pub(crate) mod clavichord;
pub(crate) mod parts;
pub(crate) mod piano;
pub(crate) mod plucked;
pub(crate) mod skins;
pub(crate) mod toys;

pub use self::bars::marimba;
pub use self::bells::{bell, pipe};
pub use self::catalogue::{all, named, names};
pub use self::clavichord::clavichord;
pub use self::plucked::harp;
pub use self::skins::drum;
