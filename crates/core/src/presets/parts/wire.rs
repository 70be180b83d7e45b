//! A long string whose partials are exactly harmonic.
//!
//! Equal beads give flat upper partials. These beads are sized and spaced so that the bridge meets the first partials
//! of an ideal string, one for each bead, and each as strong as it should be. They are nearly equal by the bridge, where
//! the string is played, and grow heavier toward the nut.

use std::f64::consts::PI;

use super::names::{BRIDGE, MIDDLE_C_HZ, bead_id};
use crate::patch::{Mass, Method, Patch, Spring};

pub const LENGTH_METRES: f64 = 2.0;
/// Each spring's rest length over its span.
pub const SLACK: f64 = 0.4;

/// It lies along x, with the bridge at -1, and its fundamental is middle C.
#[derive(Clone, Copy)]
pub struct Wire {
    pub beads: usize,
    /// The root of its tension times its kilograms for each metre, in kg/s. The more it has, the faster a body drains it.
    pub impedance: f64,
}

impl Wire {
    /// The string alone, to be played as modes.
    pub fn patch(self, name: &str) -> Patch {
        let mut patch = Patch { engine: Method::Modes, ..Patch::new(name) };
        patch.masses.push(Mass::anchor(BRIDGE, [-LENGTH_METRES / 2.0, 0.0, 0.0]));
        self.string(&mut patch, 0, Mass::anchor("nut", [LENGTH_METRES / 2.0, 0.0, 0.0]), 1.0, 1);
        patch
    }

    /// Strings it from the mass with index `start` to a new anchor, with its beads numbered from `first_bead`. They are
    /// `heaviness` times as heavy as middle C needs.
    pub fn string(self, patch: &mut Patch, start: usize, end: Mass, heaviness: f64, first_bead: usize) {
        let kilograms = heaviness * self.impedance / (2.0 * MIDDLE_C_HZ);
        let (from, to) = (patch.masses[start].position, end.position);
        let length = (to[0] - from[0]).hypot(to[2] - from[2]);
        let mut previous = patch.masses[start].id.clone();
        let mut along = 0.0;
        for (index, pair) in self.shares().chunks(2).enumerate() {
            along += pair[0];
            let position = [0, 1, 2].map(|axis| from[axis] + along * (to[axis] - from[axis]));
            let next = match pair.get(1) {
                Some(share) => Mass::free(&bead_id(first_bead + index), position, share * kilograms),
                None => end.clone(),
            };
            patch.springs.push(taut(&previous, &next.id, self.tension(), pair[0] * length));
            previous.clone_from(&next.id);
            patch.masses.push(next);
        }
    }

    /// In newtons.
    pub fn tension(self) -> f64 {
        2.0 * self.impedance * LENGTH_METRES * MIDDLE_C_HZ
    }

    /// The number of the bead that is nearest to this share of the way from the bridge.
    pub fn bead_near(self, share: f64) -> usize {
        let shares = self.shares();
        let mut along = 0.0;
        for (index, span) in shares.iter().step_by(2).enumerate() {
            if along + span / 2.0 > share {
                return index.max(1);
            }
            along += span;
        }
        self.beads
    }

    /// From the bridge on: a span's share of the length, a bead's share of the mass, the next span's, and so on.
    ///
    /// They are the terms of a continued fraction for the force on the bridge. For evenly spaced frequencies of equal
    /// strength, the product of any two neighbours is known: it is that of the discrete Chebyshev polynomials.
    fn shares(self) -> Vec<f64> {
        let count = (2 * self.beads + 1) as f64;
        let mut shares = vec![count.recip()];
        for index in 1..=2 * self.beads {
            let square = (index * index) as f64;
            let product = 4.0 * (4.0 * square - 1.0) / (PI * PI * square * (count * count - square));
            shares.push(product / shares[index - 1]);
        }
        shares
    }
}

/// A spring that pulls with this tension when it is `span` metres long.
pub fn taut(from: &str, to: &str, newtons: f64, span: f64) -> Spring {
    Spring::new(from, to, newtons / ((1.0 - SLACK) * span)).with_rest_length(SLACK * span)
}
