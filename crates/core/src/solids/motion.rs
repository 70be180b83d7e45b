//! The moving masses of one mesh, and the step that advances them.
//!
//! A solid's masses move by a thousandth of a spring's length, so its springs are taken as linear. That makes a step
//! half the work, and lets drift and spin be taken out of a blow exactly.

use glam::Vec3;
use wide::f32x4;

use super::level::{Level, LinearSpring};
use super::step::Step;
use crate::dsp::simd::{point, vector};

#[derive(Clone, Copy, Default)]
struct Node {
    displacement: f32x4,
    velocity: f32x4,
    /// Where the springs feel it to be: ahead by the time of their friction.
    felt: f32x4,
    force: f32x4,
    inverse_mass: f32x4,
    /// The pickup's weight for it.
    weight: f32x4,
}

impl Node {
    /// Acts as if half of the kick had come a step ago. All at once, it would make the fastest modes up to 6 dB too
    /// loud.
    fn kick(&mut self, velocity: Vec3, step: Step) {
        self.velocity += point(velocity);
        self.displacement += point(velocity) * (step.length / 2.0);
        self.felt = self.displacement + self.velocity * step.friction;
    }
}

pub struct Motion {
    nodes: Vec<Node>,
    pub step: Step,
}

impl Motion {
    /// It will not allocate for any mesh with up to this many masses.
    pub fn with_capacity(masses: usize) -> Self {
        Self { nodes: Vec::with_capacity(masses), step: Step::default() }
    }

    /// Becomes this mesh, at rest.
    pub fn reset(&mut self, mesh: &Level) {
        self.nodes.clear();
        for (mass, share) in mesh.rigid.shares.iter().enumerate() {
            let weight =
                point(mesh.overtone_weights[mass] + mesh.fundamental_gain * share * mesh.shape[mass]);
            self.nodes.push(Node { inverse_mass: f32x4::splat(share.recip()), weight, ..Node::default() });
        }
    }

    /// Gives one mass an impulse, less the parts that would move the whole body, turn it, or ring its fundamental.
    pub fn kick_overtones_at(&mut self, mesh: &Level, mass: usize, impulse: Vec3) {
        let fundamental = mesh.shape[mass].dot(impulse);
        let velocity =
            |other: usize| if other == mass { impulse / mesh.rigid.shares[mass] } else { Vec3::ZERO };
        for (other, rigid) in mesh.rigid.part_of(&velocity).enumerate() {
            self.nodes[other].kick(velocity(other) - rigid - fundamental * mesh.shape[other], self.step);
        }
    }

    /// Gives each mass an impulse in proportion to the pickup's weight for overtones, which is sure to be heard.
    ///
    /// Each pass of smoothing first scales each mode in the kick by `1 - (ω / top)²`. That takes the high modes away
    /// in the proportions in which internal friction does.
    pub fn kick_overtones_under_pickup(&mut self, mesh: &Level, strength: f32, smoothing_passes: usize) {
        // The kick is shaped in `felt`, where the springs can act on it. Applying it sets that right again.
        for (node, weight) in self.nodes.iter_mut().zip(&mesh.overtone_weights) {
            node.felt = point(weight * strength) * node.inverse_mass;
        }
        let smoothing = mesh.top.powi(-2) as f32;
        for _ in 0..smoothing_passes {
            add_spring_forces(&mut self.nodes, &mesh.springs);
            for node in &mut self.nodes {
                node.felt += std::mem::take(&mut node.force) * node.inverse_mass * smoothing;
            }
        }
        for node in &mut self.nodes {
            node.kick(vector(node.felt), self.step);
        }
    }

    /// Gives each mass an impulse equal to the pickup's whole weight for it.
    pub fn kick_under_pickup(&mut self) {
        for node in &mut self.nodes {
            node.kick(vector(node.weight * node.inverse_mass), self.step);
        }
    }

    /// Adds to the fundamental's displacement and true velocity.
    pub fn add_fundamental(&mut self, mesh: &Level, [displacement, velocity]: [f32; 2]) {
        let velocity = self.step.stagger(displacement, velocity);
        for (node, shape) in self.nodes.iter_mut().zip(&mesh.shape) {
            node.displacement += point(displacement * shape);
            node.velocity += point(velocity * shape);
            node.felt = node.displacement + node.velocity * self.step.friction;
        }
    }

    /// The fundamental's displacement and true velocity.
    pub fn fundamental(&self, mesh: &Level) -> [f32; 2] {
        let mut displacement = 0.0;
        let mut velocity = 0.0;
        for ((node, shape), share) in self.nodes.iter().zip(&mesh.shape).zip(&mesh.rigid.shares) {
            displacement += share * shape.dot(vector(node.displacement));
            velocity += share * shape.dot(vector(node.velocity));
        }
        [displacement, self.step.unstagger(displacement, velocity)]
    }

    pub fn displacements(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.nodes.iter().map(|node| vector(node.displacement))
    }

    /// Twice the energy, which is the square of the swing that the fundamental would have with all of it.
    pub fn doubled_energy(&self, mesh: &Level) -> f32 {
        let stretch = |spring: &LinearSpring| {
            let [from, to] = spring.ends.map(|end| self.nodes[end as usize].displacement);
            ((to - from) * f32x4::from(spring.axis)).reduce_add()
        };
        let potential: f32 = mesh.springs.iter().map(|spring| stretch(spring).powi(2)).sum();
        let kinetic: f32 = self
            .nodes
            .iter()
            .map(|node| (node.velocity * node.velocity / node.inverse_mass).reduce_add())
            .sum();
        potential + kinetic
    }

    /// Takes one step, and returns what the pickup then hears.
    #[inline]
    pub fn advance(&mut self, mesh: &Level) -> f32 {
        advance(&mut self.nodes, &mesh.springs, self.step)
    }
}

#[inline(always)]
fn add_spring_forces(nodes: &mut [Node], springs: &[LinearSpring]) {
    // Springs go in fours, so that one transpose finishes four dot products.
    for four in springs.as_chunks::<4>().0 {
        let products = |spring: &LinearSpring| {
            let [from, to] = spring.ends;
            (nodes[to as usize].felt - nodes[from as usize].felt) * f32x4::from(spring.axis)
        };
        let [x, y, z, _] = f32x4::transpose([
            products(&four[0]),
            products(&four[1]),
            products(&four[2]),
            products(&four[3]),
        ]);
        let stretches = (x + y + z).to_array();
        for (&LinearSpring { ends: [from, to], axis }, stretch) in four.iter().zip(stretches) {
            let force = f32x4::from(axis) * stretch;
            nodes[from as usize].force += force;
            nodes[to as usize].force -= force;
        }
    }
}

#[inline(never)]
fn advance(nodes: &mut [Node], springs: &[LinearSpring], step: Step) -> f32 {
    add_spring_forces(nodes, springs);
    let [length, drag, friction] = [step.length, step.drag, step.friction].map(f32x4::splat);
    let mut heard = f32x4::ZERO;
    for node in nodes {
        let force = std::mem::take(&mut node.force);
        node.velocity += force * (length * node.inverse_mass) - node.velocity * drag;
        node.displacement += node.velocity * length;
        node.felt = node.displacement + node.velocity * friction;
        heard += node.displacement * node.weight;
    }
    heard.reduce_add()
}
