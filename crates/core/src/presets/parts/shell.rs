//! Bells and glasses, as rings of beads that are braced to each other.

use std::f64::consts::TAU;

use super::names::MIDDLE_C_HZ;
use crate::patch::{Mass, Method, Patch, Spring};

/// One ring. Its mass is in tens of grams, and a stiffness of 1 would put a bead of ten grams at middle C.
pub struct Ring {
    /// In metres.
    pub radius: f64,
    pub height: f64,
    pub mass: f64,
    /// From each bead to its neighbour, and to the one beyond that. Together they resist bending.
    pub hoop: f64,
    pub chord: f64,
    /// To the next ring, and to the one beyond that, where there is one.
    pub band: f64,
    pub stay: f64,
}

/// A free shell round the y axis.
pub struct Shell {
    /// On each ring.
    pub beads: usize,
    /// From the lip on. Each is turned half a bead further than the last.
    pub rings: &'static [Ring],
    /// A flaw makes the second ring's first bead heavier by this share, and its last bead lighter by half as much. That
    /// splits each mode into a pair, and a blow on the lip between those beads sets both going, so that they beat.
    pub flaw: f64,
}

const KILOGRAMS: f64 = 0.01;
const STIFFNESS: f64 = KILOGRAMS * (TAU * MIDDLE_C_HZ) * (TAU * MIDDLE_C_HZ);

impl Shell {
    /// Rings and beads are numbered from 0.
    pub fn id(&self, ring: usize, bead: usize) -> String {
        format!("ring {ring} {}", bead % self.beads)
    }

    /// The direction from the axis to a bead.
    pub fn outward(&self, ring: usize, bead: usize) -> [f64; 3] {
        let (sine, cosine) = (TAU * (bead as f64 + ring as f64 / 2.0) / self.beads as f64).sin_cos();
        [cosine, 0.0, sine]
    }

    /// The shell, to be played as modes.
    pub fn patch(&self, name: &str) -> Patch {
        let mut patch = Patch { engine: Method::Modes, supported: true, ..Patch::new(name) };
        for (number, ring) in self.rings.iter().enumerate() {
            for bead in 0..self.beads {
                let here = self.id(number, bead);
                let [x, _, z] = self.outward(number, bead);
                let flaw = match (number, bead) {
                    (1, 0) => self.flaw,
                    (1, _) if bead + 1 == self.beads => -self.flaw / 2.0,
                    _ => 0.0,
                };
                let position = [ring.radius * x, ring.height, ring.radius * z];
                patch.masses.push(Mass::free(&here, position, KILOGRAMS * ring.mass * (1.0 + flaw)));

                let before = bead + self.beads - 1;
                for (other_ring, other_bead, stiffness) in [
                    (number, bead + 1, ring.hoop),
                    (number, bead + 2, ring.chord),
                    (number + 1, bead, ring.band),
                    (number + 1, before, ring.band),
                    (number + 2, before, ring.stay),
                ] {
                    if other_ring < self.rings.len() {
                        let there = self.id(other_ring, other_bead);
                        patch.springs.push(Spring::new(&here, &there, STIFFNESS * stiffness));
                    }
                }
            }
        }
        patch
    }
}
