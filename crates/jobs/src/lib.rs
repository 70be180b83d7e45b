//! The slow work of Sproing's page.
//!
//! Each kind of work is a plain, typed function or method, which the page and the tests can call directly:
//! [`scenes`], [`boards`], [`wav`] and [`air`] here, and compiling, finding modes and reading files in the crates
//! below. Work that would hold up the page goes to a Web Worker instead, as a [`Job`]. There a [`Worker`] calls the
//! same functions and sends back a [`Reply`].
#![warn(missing_docs)]

pub mod air;
pub mod boards;
mod error;
pub mod models;
mod patch_as_json;
mod protocol;
pub mod scenes;
pub mod wav;
mod worker;

pub use self::error::JobError;
pub use self::protocol::{Job, Reply};
pub use self::worker::Worker;
