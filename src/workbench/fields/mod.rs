//! The values that the inspector edits, with one file for each kind of part. Nothing here knows the browser.
//!
//! To add one, write a [`Field`] in its part's file and put it in that file's `ALL`.

pub mod acoustics;
mod control;
pub mod exciter;
mod field;
mod help;
pub mod instrument;
pub mod mass;
pub mod mic;
pub mod route;
pub mod spring;
mod value;

pub use self::control::Control;
pub use self::field::{Field, Reading};
