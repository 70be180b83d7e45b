//! Ready-made instruments. All are about equally loud.

pub(crate) mod beads;
mod instruments;
pub(crate) mod shapes;
pub(crate) mod soundboard;
mod voicing;

pub use self::instruments::{all, bell, clavichord, drum, harp, marimba, named, pipe};
