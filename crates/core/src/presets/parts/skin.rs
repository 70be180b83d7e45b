//! A round skin, as a web of spokes and hoops.

use std::f64::consts::{PI, TAU};

use glam::DVec3;

use super::names::MIDDLE_C_HZ;
use super::wire::taut;
use crate::patch::{Mass, Method, Patch, Spring};

/// Of the skin between two rings, for a square as wide as they are apart.
const KILOGRAMS: f64 = 0.001;

/// A level skin, two metres across.
pub struct Skin {
    /// Between the middle and the rim.
    pub rings: usize,
    pub spokes: usize,
    /// The weight of the air that the skin's middle carries with it, over its own. It falls to nothing at the rim.
    pub air: f64,
    /// Its tension. At 1, a wave would cross from one ring to the next in a radian of middle C.
    pub tautness: f64,
}

impl Skin {
    /// Ring 0 is the middle, and the one after the last is the rim.
    pub fn id(&self, ring: usize, spoke: usize) -> String {
        match ring {
            0 => "middle".into(),
            _ if ring > self.rings => format!("rim {}", spoke % self.spokes),
            _ => format!("skin {ring} {}", spoke % self.spokes),
        }
    }

    /// The skin, to be played as modes.
    pub fn patch(&self, name: &str) -> Patch {
        let mut patch = Patch { engine: Method::Modes, ..Patch::new(name) };
        let angle = TAU / self.spokes as f64;
        patch.masses.push(Mass::free(&self.id(0, 0), [0.0; 3], self.kilograms(0, PI / 4.0)));
        for ring in 1..=self.rings + 1 {
            for spoke in 0..self.spokes {
                let (id, position) = (self.id(ring, spoke), self.position(ring, spoke).into());
                // Each spring stands for the strip of skin beside it, so the spokes pull harder further out.
                patch.springs.push(self.spring(
                    [ring - 1, spoke],
                    [ring, spoke],
                    (ring as f64 - 0.5) * angle,
                ));
                if ring > self.rings {
                    patch.masses.push(Mass::anchor(&id, position));
                    continue;
                }
                patch.masses.push(Mass::free(&id, position, self.kilograms(ring, ring as f64 * angle)));
                // The hoops take up exactly the difference.
                let hoop = angle / (2.0 * ring as f64 * (1.0 - angle.cos()));
                patch.springs.push(self.spring([ring, spoke], [ring, spoke + 1], hoop));
            }
        }
        patch
    }

    fn radius(&self, ring: usize) -> f64 {
        ring as f64 / (self.rings + 1) as f64
    }

    fn position(&self, ring: usize, spoke: usize) -> DVec3 {
        let (sine, cosine) = (TAU * spoke as f64 / self.spokes as f64).sin_cos();
        self.radius(ring) * DVec3::new(cosine, 0.0, sine)
    }

    /// `area` is counted in squares as wide as two rings are apart.
    fn kilograms(&self, ring: usize, area: f64) -> f64 {
        KILOGRAMS * area * (1.0 + self.air * (1.0 - self.radius(ring).powi(2)).powi(2))
    }

    /// `width` is that of the strip of skin that it stands for, over its length.
    fn spring(&self, from: [usize; 2], to: [usize; 2], width: f64) -> Spring {
        let span = self.position(from[0], from[1]).distance(self.position(to[0], to[1]));
        let sideways_stiffness = width * self.tautness * KILOGRAMS * (TAU * MIDDLE_C_HZ).powi(2);
        taut(&self.id(from[0], from[1]), &self.id(to[0], to[1]), sideways_stiffness * span, span)
    }
}
