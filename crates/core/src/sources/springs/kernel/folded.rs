//! One voice of a regular patch, cut into quarters that run side by side.
//!
//! In a net or a string, mass `i` has much the same springs as the masses a quarter, a half and three
//! quarters of the way further on. With those four in one node, their springs need no gathering.

use std::panic::{RefUnwindSafe, UnwindSafe};

use glam::Vec3;
use wide::f32x4;

use super::interface::{Kernel, Steps};
use super::lanes::Node;
use super::solo::Solo;
use crate::dsp::simd::LANES;
use crate::sources::springs::folding::Folding;
use crate::sources::springs::four_springs::Vectors;
use crate::sources::springs::pace::Step;
use crate::sources::springs::packed::FoldedBundle;
use crate::sources::springs::tuning::Tuning;

/// A kernel that borrows the motion of one voice for a few steps.
pub trait Borrower: Kernel + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn load(&mut self, voice: &Solo);

    fn store(&self, voice: &mut Solo);
}

pub struct Folded {
    nodes: Vec<Node>,
    /// The masses, quarter by quarter.
    order: Vec<u32>,
    /// For each mass, the node and the lane that hold it.
    places: Vec<(usize, usize)>,
}

impl Folded {
    pub fn new(folding: &Folding) -> Self {
        let quarter = folding.order.len().div_ceil(LANES);
        let places =
            folding.places().into_iter().map(|place| (place as usize % quarter, place as usize / quarter));
        Self { nodes: vec![Node::default(); quarter], order: folding.order.clone(), places: places.collect() }
    }

    fn place(&self, mass: u32) -> (usize, usize) {
        self.places[mass as usize]
    }
}

impl Borrower for Folded {
    fn load(&mut self, voice: &Solo) {
        let quarter = self.nodes.len();
        let spare = Default::default();
        let at = |place: usize| self.order.get(place).map_or(&spare, |&mass| &voice.nodes[mass as usize]);
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.gather([0, 1, 2, 3].map(|lane| at(lane * quarter + index)));
        }
    }

    fn store(&self, voice: &mut Solo) {
        for (own, &(node, lane)) in voice.nodes.iter_mut().zip(&self.places) {
            self.nodes[node].scatter(lane, own);
        }
    }
}

impl Kernel for Folded {
    fn advance(&mut self, tuning: &Tuning, steps: &[Step; LANES], heard: &mut [f32x4]) {
        let has_friction = steps[0].friction != 0.0;
        let steps = Steps::first(steps);
        for heard in heard.chunks_exact_mut(tuning.pickups.len()) {
            let nodes = &mut self.nodes[..];
            for FoldedBundle { nodes: [from, to], crosses, springs } in &tuning.folded_bundles {
                let (from, to, crosses) = (*from as usize, *to as usize, *crosses);
                let (mut far, mut far_velocity) = (nodes[to].displacement, nodes[to].velocity);
                if crosses {
                    (far, far_velocity) = (turned::<1>(far), turned::<1>(far_velocity));
                }
                let moved = far - nodes[from].displacement;
                let moving = far_velocity - nodes[from].velocity;
                let force = springs.force(moved, moving, has_friction.then_some(steps.friction));
                nodes[from].force = nodes[from].force + force;
                nodes[to].force = nodes[to].force - if crosses { turned::<3>(force) } else { force };
            }
            for node in nodes {
                node.integrate(&steps);
            }
            for (heard, pickup) in heard.iter_mut().zip(&tuning.pickups) {
                let (node, lane) = self.place(pickup.mass);
                *heard = f32x4::splat(self.nodes[node].read(pickup).as_array()[lane % LANES]);
            }
        }
    }

    fn amend(&mut self, _: usize, mass: u32, impulse: Vec3, seconds: f32) {
        let (node, lane) = self.place(mass);
        self.nodes[node].amend(lane, impulse, seconds);
    }

    fn feel(&self, _: usize, mass: u32) -> [Vec3; 2] {
        let (node, lane) = self.place(mass);
        self.nodes[node].feel(lane)
    }
}

/// Gives each lane what the lane `BY` further on has.
#[inline(always)]
fn turned<const BY: usize>(Vectors([x, y, z]): Vectors) -> Vectors {
    let turn = |lanes: f32x4| {
        let lanes = lanes.to_array();
        f32x4::from([lanes[BY % 4], lanes[(1 + BY) % 4], lanes[(2 + BY) % 4], lanes[(3 + BY) % 4]])
    };
    Vectors([turn(x), turn(y), turn(z)])
}
