//! The piano as the reader has set it.

use sproing_core::builders::piano_with_strings;
use sproing_core::{Exciter, Patch, Signal, Target};

/// The keys whose dampers the pedal lifts: a tritone, a fifth and an octave above middle C.
pub const NEIGHBOURS: [u8; 3] = [66, 67, 72];
pub const LAST_PIN: usize = 30;
/// The tuning pin's place at which the two strings agree, and how far each place moves one from the other.
const PIN_IN_TUNE: f64 = 11.0;
const CENTS_PER_PIN: f64 = 1.2;

#[derive(Clone, Copy)]
pub struct Piano {
    pub has_felt: bool,
    pub is_stiff: bool,
    pub has_second_string: bool,
    pub pin: f64,
}

impl Default for Piano {
    fn default() -> Self {
        Self { has_felt: false, is_stiff: false, has_second_string: false, pin: 23.0 }
    }
}

impl Piano {
    pub fn cents_apart(&self) -> f64 {
        CENTS_PER_PIN * (self.pin - PIN_IN_TUNE)
    }

    pub fn patch(&self) -> Patch {
        let mut patch = piano_with_strings(self.has_second_string.then(|| self.cents_apart()));
        if !self.is_stiff {
            patch.bending = 0.0;
        }
        if !self.has_felt {
            patch.routes.retain(|route| {
                route.to != Target::Hardness || !matches!(route.from, Signal::Velocity | Signal::Random)
            });
            for exciter in &mut patch.exciters {
                if let Exciter::Hammer(hammer) = exciter {
                    hammer.exponent = 1.0;
                }
            }
        }
        patch
    }
}

/// The power to which the hammer's force grows with its squeeze.
pub fn exponent(patch: &Patch) -> f32 {
    if let Exciter::Hammer(hammer) = &patch.exciters[0] { hammer.exponent as f32 } else { 1.0 }
}
