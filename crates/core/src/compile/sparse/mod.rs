//! Solves for the displacements that forces give a network, in time that grows about as its size does.
//!
//! The methods that only multiply by the stiffness are quick on most patches, and very slow on long, floppy or sagging
//! ones. Those turn to this. The finite elements use faer for the same job, but that would not fit in a page's download.

mod factors;
mod ordering;

pub use self::factors::Factors;
pub use self::ordering::Ordering;
