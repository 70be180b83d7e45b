//! Modal analysis: the shapes in which a patch can swing with one pure frequency each.
//!
//! `K φ = ω² M φ` is linearised about the rest shape, pre-tension included. It often falls into independent
//! blocks, such as loose parts or a string's three directions, and each is solved alone.

mod analysis;
mod bank;
mod body;
mod dense;
mod filter;
mod inverse_filter;
mod losses;
mod matrix;
mod subspace;

pub use self::analysis::{Analysis, MAX_MODES, Mode, body_modes, modes};
pub(super) use self::bank::bank_if_wanted;
pub(super) use self::body::body_bank;
