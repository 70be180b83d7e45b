//! Places the pickup that hears a mesh's surface where it gets most of the fundamental.

use glam::{DVec3, Vec3, dvec3};

use super::lattice::Lattice;
use crate::compile::{Mode, surface_weights};

/// How far off the surface the pickup listens, as a share of the size. From far away, or over the middle, the two
/// sides of a bending body cancel.
const GAP: f64 = 0.1;
/// For an edge along each axis: a point on it, in half sides of the bounding box, and the way outwards from there.
/// Each is toward the edge's end. From over a face, a bar's sideways bending would not be heard.
const EDGES: [(DVec3, DVec3); 3] = [
    (dvec3(0.9, 1.0, 1.0), dvec3(0.0, 0.6, 0.8)),
    (dvec3(1.0, -0.8, 1.0), dvec3(0.6, 0.0, 0.8)),
    (dvec3(1.0, 1.0, 0.8), dvec3(0.8, 0.6, 0.0)),
];
/// Only the edges over this share of the longest are tried.
const SHORTEST_EDGE: f64 = 0.6;

pub struct Pickup {
    pub position: DVec3,
    /// The weight with which it hears each mass.
    pub weights: Vec<Vec3>,
    /// The blend of the lowest modes that it hears. Whatever else those modes do is silent.
    pub fundamental: Vec<Vec3>,
    /// What it reads from that blend.
    pub gain: f32,
}

impl Pickup {
    /// `lowest_modes` are those that share the lowest frequency.
    pub fn best(lattice: &Lattice, lowest_modes: &[Mode]) -> Self {
        let half_sides =
            lattice.positions.iter().fold(DVec3::ZERO, |most, position| most.max(position.abs()));
        let mut best =
            Self { position: DVec3::ZERO, weights: Vec::new(), fundamental: Vec::new(), gain: -1.0 };
        for (axis, (point, outwards)) in EDGES.into_iter().enumerate() {
            if half_sides[axis] > SHORTEST_EDGE * half_sides.max_element() {
                let pickup = Self::at(point * half_sides + GAP * outwards, lattice, lowest_modes);
                if pickup.gain > best.gain {
                    best = pickup;
                }
            }
        }
        best
    }

    fn at(position: DVec3, lattice: &Lattice, lowest_modes: &[Mode]) -> Self {
        let weights = surface_weights(&lattice.positions, &lattice.faces, position);
        let mut blend = vec![Vec3::ZERO; weights.len()];
        let mut power = 0.0;
        for mode in lowest_modes {
            // The small extra leaves a blend even where nothing is heard.
            let gain = 1e-9 + reading(&weights, mode);
            for (sum, &part) in blend.iter_mut().zip(&mode.shape) {
                *sum += gain * Vec3::from(part);
            }
            power += gain * gain;
        }
        let gain = power.sqrt();
        Self { position, weights, fundamental: blend.into_iter().map(|part| part / gain).collect(), gain }
    }

    /// Of the masses in view, the one at which a push inwards moves the fundamental most, and that direction.
    pub fn sweet_spot(&self) -> (usize, Vec3) {
        let mut best = (0, Vec3::NEG_Y);
        let mut most_motion = -1.0;
        for (mass, weight) in self.weights.iter().enumerate() {
            let inward = -weight.normalize_or_zero();
            let motion = self.fundamental[mass].dot(inward).abs();
            if inward != Vec3::ZERO && motion > most_motion {
                best = (mass, inward);
                most_motion = motion;
            }
        }
        best
    }
}

/// Changes weights so that they hear nothing of one mode, and the others as before. `masses` add up to 1.
pub fn remove_mode(weights: &mut [Vec3], mode: &Mode, masses: &[f32]) {
    let gain = reading(weights, mode);
    for ((weight, &part), mass) in weights.iter_mut().zip(&mode.shape).zip(masses) {
        *weight -= gain * mass * Vec3::from(part);
    }
}

pub fn reading(weights: &[Vec3], mode: &Mode) -> f32 {
    mode.shape.iter().zip(weights).map(|(&part, weight)| weight.dot(part.into())).sum()
}
