//! The readers and writers. Expected values come from the formats' definitions and from other libraries.

mod kinds;
mod links;
mod meshes;
mod midi;
mod patches;
mod released;
mod renders;
