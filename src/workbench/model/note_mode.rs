//! How fast the note dies away, and how much faster its overtones do.

use std::f64::consts::TAU;

use sproing_core::{Patch, Program, analysis};

const MIDDLE_C_HZ: f64 = 261.625_565;

/// What compiling has told of the mode that the keys tune. It stays true while only the losses are changed.
#[derive(Clone, Copy, PartialEq)]
pub struct NoteMode {
    /// In rad/s, at the patch's own speed.
    pub frequency: f64,
    /// The speed of the patch's time for middle C.
    dilation: f64,
    /// Its whole decay rate, over the part that the patch's damping and friction give.
    pub own_loss_factor: f64,
}

impl NoteMode {
    pub fn of(patch: &Patch, program: &Program) -> Self {
        let dilation = if patch.natural_speed { 1.0 } else { MIDDLE_C_HZ / program.pitch_hz() };
        let mode = Self { frequency: TAU * program.pitch_hz(), dilation, own_loss_factor: 1.0 };
        let shared = mode.shared_rate(patch);
        let own_share = if shared > 0.0 { analysis::own_decay_rate(program) / shared } else { 0.0 };
        Self { own_loss_factor: 1.0 + own_share, ..mode }
    }

    /// The decay rate that internal friction gives it, in 1/s at the patch's own speed.
    pub fn friction_rate(self, patch: &Patch) -> f64 {
        patch.internal_friction * self.frequency.powi(2) / 2.0
    }

    /// The same, with the patch's damping.
    pub fn shared_rate(self, patch: &Patch) -> f64 {
        patch.damping + self.friction_rate(patch)
    }

    /// The seconds in which middle C loses 60 dB, if its shared rate is 1.
    pub fn seconds_at_unit_rate(self, patch: &Patch) -> f64 {
        1000_f64.ln() / (self.own_loss_factor * self.dilation.powf(patch.decay_tracking))
    }
}
