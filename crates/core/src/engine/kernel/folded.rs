//! One voice of a regular patch, cut into quarters that run side by side.
//!
//! In a net or a string, mass `i` has much the same springs as the masses a quarter, a half and three
//! quarters of the list further on. With those four in one node, their springs need no gathering.

use glam::Vec3;
use wide::f32x4;

use super::lanes::Node;
use super::solo::Solo;
use super::springs::{Springs, Vectors};
use super::{Kernel, LANES, Steps};
use crate::engine::glide::Tuning;
use crate::engine::pace::Step;
use crate::program::{FoldedSpring, Link};

/// Borrows the motion of one voice for a few steps.
pub struct Folded {
    nodes: Vec<Node>,
}

/// A [`FoldedSpring`] with its springs' coefficients.
#[derive(Clone, Copy)]
pub struct PackedPleat {
    nodes: [u32; 2],
    crosses: bool,
    springs: Springs,
}

impl PackedPleat {
    pub fn new(pleat: &FoldedSpring, links: &[Link]) -> Self {
        let springs = Springs::some(pleat.links.map(|link| links.get(link as usize)));
        Self { nodes: pleat.nodes, crosses: pleat.crosses, springs }
    }
}

impl Folded {
    pub fn new(masses: usize) -> Self {
        Self { nodes: vec![Node::default(); masses.div_ceil(LANES)] }
    }

    pub fn load(&mut self, voice: &Solo) {
        let (quarter, spare) = (self.nodes.len(), Default::default());
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.gather([0, 1, 2, 3].map(|lane| voice.nodes.get(lane * quarter + index).unwrap_or(&spare)));
        }
    }

    pub fn store(&self, voice: &mut Solo) {
        for (lane, quarter) in voice.nodes.chunks_mut(self.nodes.len()).enumerate() {
            self.nodes.iter().zip(quarter).for_each(|(node, own)| node.scatter(lane, own));
        }
    }

    fn place(&self, mass: u32) -> (usize, usize) {
        (mass as usize % self.nodes.len(), mass as usize / self.nodes.len() % LANES)
    }
}

impl Kernel for Folded {
    fn advance(&mut self, tuning: &Tuning, steps: &[Step; LANES], heard: &mut [f32x4]) {
        let (friction, steps) = (steps[0].friction != 0.0, Steps::first(steps));
        for heard in heard.chunks_exact_mut(tuning.pickups.len()) {
            let nodes = &mut self.nodes[..];
            for PackedPleat { nodes: [from, to], crosses, springs } in &tuning.folded_springs {
                let (from, to, crosses) = (*from as usize, *to as usize, *crosses);
                let (mut far, mut far_velocity) = (nodes[to].displacement, nodes[to].velocity);
                if crosses {
                    (far, far_velocity) = (turned::<1>(far), turned::<1>(far_velocity));
                }
                let (moved, moving) = (far - nodes[from].displacement, far_velocity - nodes[from].velocity);
                let force = springs.force(moved, moving, friction.then_some(steps.friction));
                nodes[from].force = nodes[from].force + force;
                nodes[to].force = nodes[to].force - if crosses { turned::<3>(force) } else { force };
            }
            nodes.iter_mut().for_each(|node| node.integrate(&steps));
            for (heard, pickup) in heard.iter_mut().zip(&tuning.pickups) {
                let (node, lane) = self.place(pickup.mass);
                *heard = f32x4::splat(
                    self.nodes[node].displacement.dot(Vectors::splat(pickup.weight)).as_array()[lane],
                );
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
