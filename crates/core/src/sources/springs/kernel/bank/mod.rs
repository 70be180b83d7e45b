//! One voice as a sum of modes. The springs are never visited, and only a bow or a contact needs substeps.
//!
//! `state` has the modes and tunes them, `stepping` moves them on, `masses` turns them into the motion of masses and
//! back, and `stepped_springs` and `bowing` add what modes alone cannot do, each through a `port`.

mod bowing;
mod group;
mod masses;
mod port;
mod state;
mod stepped_springs;
mod stepping;

pub use self::state::{Bank, Stringing};
