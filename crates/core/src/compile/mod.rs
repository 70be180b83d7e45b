//! Everything slow or fallible, done once and off the audio thread.
//!
//! `read` turns a patch into a `network`, `rest` finds the shape in which it balances, `body` sets aside what the
//! voices share, `response` finds the pitch, and `assemble` puts the results together as a program.

mod assemble;
mod body;
mod bow_trial;
mod coefficients;
mod error;
mod exciters;
mod keys;
mod lanczos;
mod limits;
mod microphones;
mod modes;
mod network;
mod pitch;
mod read;
mod remark;
mod response;
mod rest;
mod routes;
mod row;
mod shortcuts;
mod sparse;
mod stiffness;
mod tridiagonal;

pub use self::assemble::{compile, compile_plain, compile_with_remark};
pub use self::error::PatchError;
pub use self::limits::{MAX_MASSES, MAX_SPRINGS};
pub(crate) use self::microphones::surface_weights;
pub use self::modes::{Analysis, MAX_MODES, Mode, body_modes, modes};
pub use self::pitch::rest_positions;
pub use self::read::check;
pub use self::remark::{Mend, Remark};
