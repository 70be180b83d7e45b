//! *Provisional.* Simulations that make no audio in real time.

pub mod air;
mod free_bodies;

pub use self::free_bodies::{FreeBodies, Law, Tie};
