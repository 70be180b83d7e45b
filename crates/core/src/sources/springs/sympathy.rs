//! Strings that answer each other. A key that is held down silently has its damper off, and the bridge shakes its string
//! with whatever the other notes do.
//!
//! Each string's own effect on the bridge is already in its losses. So the shaking goes one way only, from the strings that
//! were played to those that were not, and cannot feed on itself.

use crate::dsp::clock::{Span, TICK_FRAMES};
use crate::dsp::decimator::DELAY_FRAMES;

/// How late the shaking arrives. The delay lets every voice be stepped by itself, and is allowed for in each mode's phase.
pub const LATENESS_FRAMES: usize = TICK_FRAMES + DELAY_FRAMES;

/// The played strings' force on the bridge during the last tick's worth of frames, oldest first, in their tracks' unit.
#[derive(Default)]
pub struct Shaking(Span);

impl Shaking {
    /// The force for a frame of the present stretch.
    pub fn at(&self, frame: usize) -> f32 {
        self.0[frame]
    }

    pub fn advance(&mut self, forces: &[f32]) {
        self.0.copy_within(forces.len().., 0);
        self.0[TICK_FRAMES - forces.len()..].copy_from_slice(forces);
    }
}
