//! Four voices side by side. They share a patch and differ in their steps, so nothing needs gathering.

use glam::Vec3;
use wide::f32x4;

use super::interface::{Kernel, Steps};
use super::solo::{self, Solo};
use crate::dsp::simd::LANES;
use crate::program::Pickup;
use crate::sources::springs::four_springs::{FourSprings, Vectors};
use crate::sources::springs::pace::Step;
use crate::sources::springs::tuning::Tuning;

/// Four masses, one per lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub displacement: Vectors,
    pub velocity: Vectors,
    pub force: Vectors,
    inverse_mass: f32x4,
}

/// Borrows the motion of up to four voices for a few steps.
pub struct Lanes {
    nodes: Vec<Node>,
}

impl Node {
    #[inline(always)]
    pub fn gather(&mut self, [a, b, c, d]: [&solo::Node; LANES]) {
        self.displacement =
            Vectors::from_points([a.displacement, b.displacement, c.displacement, d.displacement]);
        self.velocity = Vectors::from_points([a.velocity, b.velocity, c.velocity, d.velocity]);
        self.inverse_mass =
            f32x4::transpose([a.inverse_mass, b.inverse_mass, c.inverse_mass, d.inverse_mass])[0];
    }

    #[inline(always)]
    pub fn scatter(&self, lane: usize, own: &mut solo::Node) {
        let point = |Vectors([x, y, z]): &Vectors| {
            [x.as_array()[lane % LANES], y.as_array()[lane % LANES], z.as_array()[lane % LANES], 0.0].into()
        };
        own.displacement = point(&self.displacement);
        own.velocity = point(&self.velocity);
    }

    #[inline(always)]
    pub fn integrate(&mut self, steps: &Steps) {
        let (Vectors([x, y, z]), Vectors([u, v, w])) = (&mut self.displacement, &mut self.velocity);
        let Vectors([along_x, along_y, along_z]) = std::mem::take(&mut self.force);
        steps.integrate(x, u, along_x, self.inverse_mass);
        steps.integrate(y, v, along_y, self.inverse_mass);
        steps.integrate(z, w, along_z, self.inverse_mass);
    }

    #[inline(always)]
    pub fn read(&self, pickup: &Pickup) -> f32x4 {
        let motion = if pickup.reads_velocity() { self.velocity } else { self.displacement };
        motion.dot(Vectors::splat(pickup.weight))
    }

    pub fn amend(&mut self, lane: usize, impulse: Vec3, seconds: f32) {
        let change = impulse * self.inverse_mass.as_array()[lane % LANES];
        for axis in 0..3 {
            self.velocity.0[axis].as_mut_array()[lane % LANES] += change[axis];
            self.displacement.0[axis].as_mut_array()[lane % LANES] += change[axis] * seconds;
        }
    }

    pub fn feel(&self, lane: usize) -> [Vec3; 2] {
        let pick = |Vectors([x, y, z]): &Vectors| {
            Vec3::new(x.as_array()[lane % LANES], y.as_array()[lane % LANES], z.as_array()[lane % LANES])
        };
        [pick(&self.displacement), pick(&self.velocity)]
    }
}

impl Lanes {
    pub fn new(masses: usize) -> Self {
        Self { nodes: vec![Node::default(); masses] }
    }

    pub fn load(&mut self, [a, b, c, d]: [&Solo; LANES]) {
        for (mass, node) in self.nodes.iter_mut().enumerate() {
            node.gather([&a.nodes[mass], &b.nodes[mass], &c.nodes[mass], &d.nodes[mass]]);
        }
    }

    pub fn store(&self, lane: usize, voice: &mut Solo) {
        for (node, own) in self.nodes.iter().zip(&mut voice.nodes) {
            node.scatter(lane, own);
        }
    }
}

impl Kernel for Lanes {
    fn advance(&mut self, tuning: &Tuning, steps: &[Step; LANES], heard: &mut [f32x4]) {
        let has_friction = steps.iter().any(|step| step.friction != 0.0);
        let steps = Steps::each(steps);
        let nodes = &mut self.nodes[..];
        for heard in heard.chunks_exact_mut(tuning.pickups.len()) {
            for link in tuning.links() {
                let (from, to) = (link.ends[0] as usize, link.ends[1] as usize);
                let moved = nodes[to].displacement - nodes[from].displacement;
                let moving = nodes[to].velocity - nodes[from].velocity;
                let force =
                    FourSprings::splat(link).force(moved, moving, has_friction.then_some(steps.friction));
                nodes[from].force = nodes[from].force + force;
                nodes[to].force = nodes[to].force - force;
            }
            // The force on an anchor is left to pile up, since nothing reads it.
            for (node, point_mass) in nodes.iter_mut().zip(&tuning.now.point_masses) {
                if point_mass.inverse_mass != 0.0 {
                    node.integrate(&steps);
                }
            }
            for (heard, pickup) in heard.iter_mut().zip(&tuning.pickups) {
                *heard = nodes[pickup.mass as usize].read(pickup);
            }
        }
    }

    fn amend(&mut self, lane: usize, mass: u32, impulse: Vec3, seconds: f32) {
        self.nodes[mass as usize].amend(lane, impulse, seconds);
    }

    fn feel(&self, lane: usize, mass: u32) -> [Vec3; 2] {
        self.nodes[mass as usize].feel(lane)
    }
}
