//! What the presets are built from.

pub(crate) mod beads;
pub(super) mod expression;
pub(super) mod mics;
pub(super) mod names;
pub(crate) mod shapes;
pub(super) mod shell;
pub(super) mod skin;
pub(super) mod soundbox;
pub(super) mod truss;
pub(super) mod wire;
