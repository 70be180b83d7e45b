//! One voice's masses, stepped four springs at a time. It needs no order or pattern in the patch.

use glam::Vec3;
use wide::f32x4;

use super::contact::contact_energy;
use super::interface::{Energy, Kernel, Steps};
use crate::dsp::simd::{LANES, point, vector};
use crate::program::PointMass;
use crate::rigid::Rigid;
use crate::sources::springs::four_springs::Vectors;
use crate::sources::springs::pace::Step;
use crate::sources::springs::packed::Bundle;
use crate::sources::springs::tuning::Tuning;

/// A mass, in one cache line. Each vector holds an x, a y, a z and a zero.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Node {
    pub displacement: f32x4,
    pub velocity: f32x4,
    force: f32x4,
    /// Zero for an anchor, and while a hand holds it.
    pub inverse_mass: f32x4,
}

pub struct Solo {
    pub(super) nodes: Vec<Node>,
    held: Vec<bool>,
    /// How many of the first bundles are [stars](crate::sources::springs::stars), and what adds their forces. That is a
    /// pointer so that the first page, which has no stars, can leave the code out.
    stars: Option<(usize, AddForces)>,
}

type AddForces = fn(&[Bundle], &mut [Node], Option<f32x4>);

/// For each spring of a bundle, something of its second end less the same of its first.
#[inline(always)]
fn across(bundle: &Bundle, nodes: &[Node], part: impl Fn(&Node) -> f32x4) -> Vectors {
    let one = |[from, to]: [u32; 2]| part(&nodes[to as usize]) - part(&nodes[from as usize]);
    let [a, b, c, d] = bundle.ends;
    Vectors::from_points([one(a), one(b), one(c), one(d)])
}

#[inline(always)]
fn add_forces(bundle: &Bundle, nodes: &mut [Node], friction: Option<f32x4>) {
    let moved = across(bundle, nodes, |node| node.displacement);
    let moving = across(bundle, nodes, |node| node.velocity);
    let forces = bundle.springs.force(moved, moving, friction).to_points();
    for (force, [from, to]) in forces.into_iter().zip(bundle.ends) {
        nodes[from as usize].force += force;
        nodes[to as usize].force -= force;
    }
}

/// Gives exactly what [`add_forces`] does, and visits the mass at the centre only once.
#[inline(always)]
fn add_star_forces(bundle: &Bundle, nodes: &mut [Node], friction: Option<f32x4>) {
    let [[centre, a], [_, b], [_, c], [_, d]] = bundle.ends;
    let (centre, tips) = (centre as usize, [a as usize, b as usize, c as usize, d as usize]);
    let outwards = |part: fn(&Node) -> f32x4| {
        let one = |tip: usize| part(&nodes[tips[tip]]) - part(&nodes[centre]);
        Vectors::from_points([one(0), one(1), one(2), one(3)])
    };
    let (moved, moving) = (outwards(|node| node.displacement), outwards(|node| node.velocity));
    let forces = bundle.springs.force(moved, moving, friction).to_points();
    nodes[centre].force = nodes[centre].force + forces[0] + forces[1] + forces[2] + forces[3];
    for (force, tip) in forces.into_iter().zip(tips) {
        nodes[tip].force -= force;
    }
}

impl Kernel for Solo {
    fn advance(&mut self, tuning: &Tuning, steps: &[Step; LANES], heard: &mut [f32x4]) {
        let has_friction = steps[0].friction != 0.0;
        let steps = Steps::first(steps);
        let friction = has_friction.then_some(steps.friction);
        let nodes = &mut self.nodes[..];
        for heard in heard.chunks_exact_mut(tuning.pickups.len()) {
            let mut bundles = &tuning.bundles[..];
            if let Some((stars, add_star_forces)) = self.stars {
                add_star_forces(&bundles[..stars], nodes, friction);
                bundles = &bundles[stars..];
            }
            for bundle in bundles {
                add_forces(bundle, nodes, friction);
            }
            for node in nodes.iter_mut() {
                let force = std::mem::take(&mut node.force);
                steps.integrate(&mut node.displacement, &mut node.velocity, force, node.inverse_mass);
            }
            for (heard, pickup) in heard.iter_mut().zip(&tuning.pickups) {
                let node = &nodes[pickup.mass as usize];
                let motion = if pickup.reads_velocity() { node.velocity } else { node.displacement };
                *heard = f32x4::splat(vector(motion).dot(pickup.weight));
            }
        }
    }

    fn amend(&mut self, _: usize, mass: u32, impulse: Vec3, seconds: f32) {
        let node = &mut self.nodes[mass as usize];
        node.velocity += point(impulse) * node.inverse_mass;
        node.displacement += point(impulse) * node.inverse_mass * seconds;
    }

    fn feel(&self, _: usize, mass: u32) -> [Vec3; 2] {
        self.motion(mass)
    }
}

impl Solo {
    pub fn new(point_masses: &[PointMass]) -> Self {
        let mut solo = Self {
            nodes: vec![Node::default(); point_masses.len()],
            held: vec![false; point_masses.len()],
            stars: None,
        };
        solo.weigh(point_masses);
        solo
    }

    pub fn expect_stars(&mut self, stars: usize) {
        let add_all: AddForces = |bundles, nodes, friction| {
            for bundle in bundles {
                add_star_forces(bundle, nodes, friction);
            }
        };
        self.stars = Some((stars, add_all));
    }

    pub fn masses(&self) -> usize {
        self.nodes.len()
    }

    /// Takes up the present masses.
    pub fn weigh(&mut self, point_masses: &[PointMass]) {
        for ((node, point_mass), &held) in self.nodes.iter_mut().zip(point_masses).zip(&self.held) {
            node.inverse_mass = f32x4::splat(if held { 0.0 } else { point_mass.inverse_mass });
        }
    }

    pub fn energy(&self, tuning: &Tuning) -> Energy {
        let free = self
            .nodes
            .iter()
            .zip(&tuning.now.point_masses)
            .filter(|(_, point_mass)| point_mass.inverse_mass > 0.0);
        let kinetic = free.fold(f32x4::ZERO, |sum, (node, point_mass)| {
            sum + node.velocity * node.velocity / point_mass.inverse_mass
        });
        let stored = |bundle: &Bundle| {
            bundle.springs.doubled_energy(across(bundle, &self.nodes, |node| node.displacement))
        };
        let total = tuning.bundles.iter().fold(kinetic, |sum, bundle| sum + stored(bundle));
        let touching = contact_energy(tuning, |mass| self.displacement(mass));
        Energy { kinetic: kinetic.reduce_add() / 2.0, total: total.reduce_add() / 2.0 + touching }
    }

    pub fn displacement(&self, mass: u32) -> Vec3 {
        vector(self.nodes[mass as usize].displacement)
    }

    /// A mass's displacement and velocity.
    pub fn motion(&self, mass: u32) -> [Vec3; 2] {
        [self.displacement(mass), vector(self.nodes[mass as usize].velocity)]
    }

    pub fn set_motion(&mut self, mass: u32, [displacement, velocity]: [Vec3; 2]) {
        let node = &mut self.nodes[mass as usize];
        node.displacement = point(displacement);
        node.velocity = point(velocity);
    }

    pub fn pose(&self) -> impl Iterator<Item = [f32; 3]> + '_ {
        self.nodes.iter().map(|node| vector(node.displacement).to_array())
    }

    /// The largest displacement of any mass or anchor.
    pub fn farthest(&self) -> f32 {
        self.nodes.iter().map(|node| vector(node.displacement).length()).fold(0.0, f32::max)
    }

    /// Puts a mass somewhere, at a standstill, and holds it there or lets it go.
    pub fn place(&mut self, point_masses: &[PointMass], mass: u32, displacement: Vec3, held: bool) {
        let inverse_mass = f32x4::splat(if held { 0.0 } else { point_masses[mass as usize].inverse_mass });
        self.nodes[mass as usize] =
            Node { displacement: point(displacement), inverse_mass, ..Node::default() };
        self.held[mass as usize] = held;
    }

    /// Takes away whatever moves or turns the whole. A mass in hand stays where it is.
    pub fn steady(&mut self, support: &Rigid) {
        let [moved, moving] = [0, 1].map(|part| support.part_of(&|mass| self.motion(mass as u32)[part]));
        for ((node, held), (moved, moving)) in self.nodes.iter_mut().zip(&self.held).zip(moved.zip(moving)) {
            if !held {
                node.displacement -= point(moved);
                node.velocity -= point(moving);
            }
        }
    }

    pub fn scale_velocities(&mut self, factor: f32) {
        for node in &mut self.nodes {
            node.velocity *= factor;
        }
    }

    /// Returns to the rest shape.
    pub fn clear(&mut self, point_masses: &[PointMass]) {
        self.nodes.fill(Node::default());
        self.held.fill(false);
        self.weigh(point_masses);
    }
}
