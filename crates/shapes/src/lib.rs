//! What Sproing's lattices of springs and its finite elements share.
//!
//! A [`Mesh`] is a surface of triangles, and [`OBJECTS`] has the built-in ones. [`Vibrations`] says how a solid of that
//! shape rings, and [`picture`] paints it as it bends.
//!
//! This crate is not a stable interface.
#![warn(missing_docs)]

mod catalogue;
pub mod crossings;
mod everyday;
mod mesh;
mod outline;
pub mod picture;
pub mod plain;
mod vibrations;

pub use self::catalogue::{OBJECTS, Object, Real};
pub use self::mesh::Mesh;
pub use self::vibrations::{Skin, Vibration, Vibrations};
