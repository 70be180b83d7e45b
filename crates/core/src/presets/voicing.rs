//! Turns bare masses and springs into an instrument, by giving them losses and microphones.

use std::f64::consts::{SQRT_2, TAU};

use crate::exciter::Exciter;
use crate::patch::{Mic, Patch};

pub(super) const MIDDLE_C_HZ: f64 = 261.625_565_300_598_6;
/// Across the springs of a string or a net.
pub(super) const DOWN: [f64; 3] = [0.0, -1.0, 0.0];
/// Along the springs of a rod.
pub(super) const ALONG: [f64; 3] = [1.0, 0.0, 0.0];
/// With pure time dilation, which is 1, the top note would die 152 times as fast as the bottom one.
const DECAY_TRACKING: f64 = 0.4;

/// How an object is damped, played and heard.
pub(super) struct Voicing {
    /// The time in which middle C's fundamental falls by 60 dB.
    pub decay_seconds: f64,
    /// The share of that decay owed to friction inside the springs. It grows as a partial's number squared.
    pub friction_share: f64,
    /// It acts `DOWN` or `ALONG`, and the microphones listen in the same direction.
    pub exciter: Exciter,
    /// The number of the bead and the gain, for the left and the right microphone.
    pub mics: [(usize, f64); 2],
}

impl Voicing {
    pub fn apply_to(self, mut patch: Patch) -> Patch {
        let decay_rate = 1000_f64.ln() / self.decay_seconds;
        patch.damping = decay_rate * (1.0 - self.friction_share);
        patch.internal_friction = 2.0 * decay_rate * self.friction_share / (TAU * MIDDLE_C_HZ).powi(2);
        // The balance of a bow's grip and the losses decides its tone, and full tracking keeps that the same on every
        // note.
        patch.decay_tracking = if matches!(self.exciter, Exciter::Bow(_)) { 1.0 } else { DECAY_TRACKING };

        // Motion along the springs is heard from a slant, or the microphone would stand among them.
        let (_, direction) = self.exciter.aim();
        let (offset, slant_gain) =
            if direction == ALONG { ([-0.3, 0.3, 0.0], SQRT_2) } else { ([0.0, 0.45, 0.0], 1.0) };
        for (channel, (bead, gain)) in (0..).zip(self.mics) {
            let id = bead_id(bead);
            let rest = position_of(&patch, &id);
            let position = [0, 1, 2].map(|axis| rest[axis] + offset[axis]);
            patch.mics.push(Mic { gain: gain * slant_gain, ..Mic::new(&id, position).on_channel(channel) });
        }
        patch.exciters.push(self.exciter);
        patch
    }
}

/// Beads are numbered from 1.
pub(super) fn bead_id(number: usize) -> String {
    format!("bead {number}")
}

pub(super) fn position_of(patch: &Patch, id: &str) -> [f64; 3] {
    patch.masses.iter().find(|mass| mass.id == id).map_or([0.0; 3], |mass| mass.position)
}
