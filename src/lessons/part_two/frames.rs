//! Three frames of springs on a floor: a tetrahedron, a bare cube, and a cube of five tetrahedra.

use glam::{DVec3, Vec2, Vec3};
use sproing_core::host::FreeBodies;
use sproing_core::{Mass, Patch, Spring};

use super::sculpture::Eye;
use crate::diagram::layers::{Apparatus, Figure};
use crate::diagram::{Ink, Pen};

pub const NAMES: [&str; 3] = ["tetrahedron", "bare cube", "braced cube"];
const SIDE: f64 = 0.72;
pub const FLOOR: f64 = -0.36;

pub struct Frame {
    kind: usize,
    patch: Patch,
    pub(super) tumble: FreeBodies,
    still_seconds: f64,
}

impl Frame {
    /// By its place in [`NAMES`].
    pub fn new(kind: usize) -> Self {
        let mut patch = Patch::new(NAMES[kind]);
        let tetrahedron = [[-0.1, 0.0, 0.9], [1.2, 0.0, 0.9], [0.55, 0.0, -0.23], [0.55, 1.06, 0.52]];
        let corner = |number: usize| [0, 1, 2].map(|axis| (number >> axis & 1) as f64);
        let places: Vec<[f64; 3]> = if kind == 0 { tetrahedron.into() } else { (0..8).map(corner).collect() };
        for (number, place) in places.into_iter().map(DVec3::from).enumerate() {
            let (id, position) = (number.to_string(), (SIDE * (place - 0.5)).into());
            patch.masses.push(if place.y == 0.0 {
                Mass::anchor(&id, position)
            } else {
                Mass::free(&id, position, 1.0)
            });
            for other in 0..number {
                let is_brace = kind == 2 && number.count_ones() % 2 == 0 && other.count_ones() % 2 == 0;
                if kind == 0 || is_brace || (number ^ other).count_ones() == 1 {
                    patch.springs.push(Spring::new(&other.to_string(), &id, 170.0));
                }
            }
        }
        (patch.gravity, patch.damping, patch.internal_friction) = (Some([0.0, -2.0, 0.0]), 0.8, 0.004);
        Self { kind, tumble: FreeBodies::new(&patch), patch, still_seconds: 1.0 }
    }

    /// Shoves its top sideways, first standing it up if it has fallen.
    pub fn shove(&mut self) {
        if self.height() < 0.5 {
            *self = Self::new(self.kind);
        }
        for (velocity, inverse_mass) in self.tumble.velocities.iter_mut().zip(&self.tumble.inverse_masses) {
            *velocity = DVec3::X * inverse_mass * if self.kind == 1 { 0.55 } else { 0.9 };
        }
        self.still_seconds = 0.0;
    }

    /// As a share of a side.
    pub fn height(&self) -> f64 {
        self.tumble.positions.iter().fold(0.0, |most, position| f64::max(most, (position.y - FLOOR) / SIDE))
    }

    /// Returns whether it is still moving.
    pub fn advance(&mut self, seconds: f64) -> bool {
        if self.still_seconds < 0.3 && seconds > 0.0 {
            self.tumble.advance(seconds);
            for (position, velocity) in self.tumble.positions.iter_mut().zip(&mut self.tumble.velocities) {
                if position.y < FLOOR {
                    (position.y, *velocity) = (FLOOR, DVec3::ZERO);
                }
            }
            let is_still = self.tumble.velocities.iter().all(|velocity| velocity.length() < 0.004);
            self.still_seconds = if is_still { self.still_seconds + seconds } else { 0.0 };
        }
        self.still_seconds < 0.3
    }

    /// Returns where its top is, for a mallet.
    pub fn draw(&self, pen: &Pen, eye: &Eye) -> Vec2 {
        // It falls to the right, so it stands to the left.
        let place = |position: DVec3| {
            eye.point(position.as_vec3() - if self.kind == 1 { 0.16 * Vec3::X } else { Vec3::ZERO })
        };
        let points: Vec<Vec2> = self.tumble.positions.iter().copied().map(place).collect();
        let faces: &[&[usize]] = match self.kind {
            0 => &[&[0, 1, 3], &[1, 2, 3], &[2, 0, 3]],
            1 => &[&[4, 5, 7, 6], &[0, 1, 3, 2]],
            _ => &[&[0, 3, 5], &[0, 3, 6], &[0, 5, 6], &[3, 5, 6]],
        };
        for face in faces {
            let corners: Vec<Vec2> = face.iter().map(|&corner| points[corner]).collect();
            pen.shape(&corners, if self.kind == 1 { Ink::Force } else { Ink::Wave }.faded(0.11));
        }
        let ends: Vec<[usize; 2]> = self.tumble.ties.iter().map(|tie| tie.ends).collect();
        let rest: Vec<Vec2> = self.patch.masses.iter().map(|mass| place(mass.position.into())).collect();
        let top = rest[if self.kind == 0 { 3 } else { 6 }];
        let figure = Figure { patch: &self.patch, ends: &ends, scale: eye.scale, rest, poses: vec![points] };
        Apparatus::for_average(&self.patch, 0.042).paint(pen, &figure);
        top
    }
}
