//! Bars and tubes, as braced frames. Bracing resists bending with no tension at all.

use std::f64::consts::TAU;

use super::names::{BRIDGE, MIDDLE_C_HZ, UP, beside};
use crate::patch::{Mass, Method, Patch, Spring};

/// Of one corner, where the frame is at its thickest.
const CORNER_KILOGRAMS: f64 = 0.01;
const BAR_BAYS: usize = 16;
const CORD_METRES: f64 = 0.12;
const TUBE_BAYS: usize = 24;

/// A bar two metres long, seen from the side: a top rail, a bottom rail, and a cross in every bay.
pub struct Bar {
    /// In metres.
    pub thickness: f64,
    /// The share of that which an arch takes from the middle, and how far the arch reaches to each side.
    pub arch_depth: f64,
    pub arch_metres: f64,
    /// That of one spring, in N/m.
    pub stiffness: f64,
    /// How many bays from each end it rests on a cord. Its lowest mode should be still there.
    pub cord_bays: usize,
    /// It bounces on the cords at this share of its pitch, with this damping ratio. The cords damp its higher modes too.
    pub bounce: f64,
    pub bounce_damping: f64,
}

impl Bar {
    /// The id of a mass of the top rail, from 0 to 16.
    pub fn top(slice: usize) -> String {
        format!("top {slice}")
    }

    pub fn bottom(slice: usize) -> String {
        format!("bottom {slice}")
    }

    /// The bar on its cords, to be played as modes.
    pub fn patch(&self, name: &str) -> Patch {
        let mut patch = Patch { engine: Method::Modes, ..Patch::new(name) };
        for slice in 0..=BAR_BAYS {
            let (x, share) = (place(slice, BAR_BAYS), self.share_left(slice));
            let kilograms = share * corner_kilograms(slice, BAR_BAYS);
            patch.masses.push(Mass::free(&Self::top(slice), [x, 0.0, 0.0], kilograms));
            patch.masses.push(Mass::free(&Self::bottom(slice), [x, -share * self.thickness, 0.0], kilograms));
            patch.springs.push(Spring::new(&Self::top(slice), &Self::bottom(slice), self.stiffness));
        }
        for bay in 0..BAR_BAYS {
            let stiffness = self.stiffness * (self.share_left(bay) + self.share_left(bay + 1)) / 2.0;
            for from in [Self::top(bay), Self::bottom(bay)] {
                for to in [Self::top(bay + 1), Self::bottom(bay + 1)] {
                    patch.springs.push(Spring::new(&from, &to, stiffness));
                }
            }
        }
        self.add_cords(&mut patch);
        patch
    }

    /// The share of the thickness that the arch leaves.
    fn share_left(&self, slice: usize) -> f64 {
        1.0 - self.arch_depth * (-(place(slice, BAR_BAYS) / self.arch_metres).powi(4)).exp()
    }

    fn add_cords(&self, patch: &mut Patch) {
        let kilograms: f64 = patch.masses.iter().filter_map(|mass| mass.mass).sum();
        let frequency = TAU * self.bounce * MIDDLE_C_HZ;
        let stiffness = kilograms / 2.0 * frequency.powi(2);
        let friction = 2.0 * self.bounce_damping / frequency;
        for (post, slice) in [(BRIDGE, self.cord_bays), ("post", BAR_BAYS - self.cord_bays)] {
            let held = Self::bottom(slice);
            patch.masses.push(Mass::anchor(post, beside(patch, &held, UP, -CORD_METRES)));
            patch.springs.push(Spring { friction, ..Spring::new(post, &held, stiffness) });
        }
    }
}

/// A free tube two metres long, of triangular section, with a plug on its axis at each end.
pub struct Tube {
    /// In metres.
    pub radius: f64,
    /// That of one spring, in N/m.
    pub stiffness: f64,
    pub plug_kilograms: f64,
    /// The share by which it is wider than it is deep. This splits each mode into a pair that beats.
    pub ovality: f64,
}

impl Tube {
    pub const PLUGS: [&str; 2] = ["head", "foot"];

    /// The id of a corner, from 0 to 2, of a slice, from 0 to 24.
    pub fn corner(slice: usize, corner: usize) -> String {
        format!("wall {slice} {}", corner % 3)
    }

    /// The tube, to be played as modes.
    pub fn patch(&self, name: &str) -> Patch {
        let mut patch = Patch { engine: Method::Modes, supported: true, ..Patch::new(name) };
        for slice in 0..=TUBE_BAYS {
            for corner in 0..3 {
                let here = Self::corner(slice, corner);
                let (sine, cosine) = (TAU * corner as f64 / 3.0).sin_cos();
                let width = self.radius * (1.0 + self.ovality);
                let position = [place(slice, TUBE_BAYS), self.radius * cosine, width * sine];
                patch.masses.push(Mass::free(&here, position, corner_kilograms(slice, TUBE_BAYS)));
                patch.springs.push(Spring::new(&here, &Self::corner(slice, corner + 1), self.stiffness));
                for next in (0..3).filter(|_| slice < TUBE_BAYS) {
                    patch.springs.push(Spring::new(&here, &Self::corner(slice + 1, next), self.stiffness));
                }
            }
        }
        for (plug, slice) in Self::PLUGS.into_iter().zip([0, TUBE_BAYS]) {
            let x = place(slice, TUBE_BAYS) * (1.0 + self.radius);
            patch.masses.push(Mass::free(plug, [x, 0.0, 0.0], self.plug_kilograms));
            for corner in 0..3 {
                patch.springs.push(Spring::new(plug, &Self::corner(slice, corner), self.stiffness));
            }
        }
        patch
    }
}

/// A slice's x, from -1 to 1.
fn place(slice: usize, bays: usize) -> f64 {
    2.0 * slice as f64 / bays as f64 - 1.0
}

/// A slice at an end stands for only half a bay.
fn corner_kilograms(slice: usize, bays: usize) -> f64 {
    if slice == 0 || slice == bays { CORNER_KILOGRAMS / 2.0 } else { CORNER_KILOGRAMS }
}
