//! Sound in a flat box of particles, slowly enough to watch.
//!
//! The particles push each other apart at short range. A [`Piston`] moves the box's left wall, and two microphones
//! hear the wave that runs down the box.
//!
//! Lengths are in the particles' range, and times are such that two particles make a spring of stiffness 1 on a mass
//! of 1.

mod constants;
mod microphones;
mod particles;
mod piston;
mod simulation;
mod walls;

pub use self::constants::{PLAYED_STEPS, SPACING, SPEED, STEP, STRENGTH};
pub use self::piston::Piston;
pub use self::simulation::{Air, AirSettings};
