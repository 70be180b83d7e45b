//! The SIMD kernel: four copies of one network, each with a time step of its own.
//!
//! [`super::reference`] is the same step written plainly, and tests hold this one to it.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use glam::Vec3;
use wide::f32x4;

use super::pace::Step;
use crate::program::{Coefficients, Link};

pub const LANES: usize = 4;

/// Keeps a mass that lies exactly on its neighbour from dividing by zero.
pub const LEAST_LENGTH: f32 = 1e-6;

/// Four vectors, one per lane.
#[derive(Clone, Copy, Default)]
struct Vectors([f32x4; 3]);

#[derive(Clone, Copy)]
struct Node {
    displacement: Vectors,
    velocity: Vectors,
    force: Vectors,
    /// 0 in a lane where a hand holds it, else 1.
    free: f32x4,
}

pub struct Lanes {
    nodes: Vec<Node>,
}

/// In joules, above the rest shape.
#[derive(Clone, Copy, Default)]
pub struct Energy {
    pub kinetic: f32,
    pub total: f32,
}

impl Lanes {
    pub fn new(masses: usize) -> Self {
        let zero = Vectors::default();
        Self {
            nodes: vec![Node { displacement: zero, velocity: zero, force: zero, free: f32x4::ONE }; masses],
        }
    }

    /// Advances every lane by its own step. A lane with the default step stands still.
    pub fn step(&mut self, coefficients: &Coefficients, steps: &[Step; LANES]) {
        let gather = |part: fn(&Step) -> f32| f32x4::from(steps.each_ref().map(part));
        let (kick, drift) = (gather(|step| step.kick), gather(|step| step.drift));
        let (drag, friction) = (gather(|step| step.drag), gather(|step| step.friction));

        for link in &coefficients.links {
            let [from, to] = link.ends.map(|end| end as usize);
            let moved = self.nodes[to].displacement - self.nodes[from].displacement;
            let moving = self.nodes[to].velocity - self.nodes[from].velocity;
            let Shape { span, squared, length, growth } = Shape::of(link, moved);
            let (axial, lengths) = (f32x4::splat(link.axial), length + link.length);
            let dashpot = friction * axial + link.dashpot;
            let along =
                (axial * growth * length + dashpot * span.dot(moving) * lengths) / (squared * lengths);
            let force = (moved + moving * friction) * f32x4::splat(link.transverse) + span * along;
            self.nodes[from].force += force;
            self.nodes[to].force -= force;
        }
        for (node, body) in self.nodes.iter_mut().zip(&coefficients.bodies) {
            node.velocity += node.force * (kick * node.free * body.inverse_mass) - node.velocity * drag;
            node.displacement += node.velocity * drift;
            node.force = Vectors::default();
        }
    }

    /// A mass's displacement along `weight`, in every lane.
    pub fn project(&self, mass: u32, weight: Vec3) -> f32x4 {
        self.nodes[mass as usize].displacement.dot(Vectors::splat(weight))
    }

    pub fn energies(&self, coefficients: &Coefficients) -> [Energy; LANES] {
        let (mut kinetic, mut potential) = (f32x4::ZERO, f32x4::ZERO);
        for (node, body) in self.nodes.iter().zip(&coefficients.bodies) {
            if body.inverse_mass > 0.0 {
                kinetic += node.velocity.dot(node.velocity) / body.inverse_mass;
            }
        }
        for link in &coefficients.links {
            let [from, to] = link.ends.map(|end| self.nodes[end as usize].displacement);
            let moved = to - from;
            let shape = Shape::of(link, moved);
            let stretch = shape.growth / (shape.length + link.length);
            potential += moved.dot(moved) * link.transverse + stretch * stretch * link.axial;
        }
        let (kinetic, total) = ((kinetic * 0.5).to_array(), ((kinetic + potential) * 0.5).to_array());
        std::array::from_fn(|lane| Energy { kinetic: kinetic[lane], total: total[lane] })
    }

    pub fn displacement(&self, lane: usize, mass: u32) -> Vec3 {
        self.nodes[mass as usize].displacement.get(lane)
    }

    pub fn pose(&self, lane: usize) -> impl Iterator<Item = [f32; 3]> + '_ {
        self.nodes.iter().map(move |node| node.displacement.get(lane).to_array())
    }

    /// The largest displacement of any mass or anchor.
    pub fn farthest(&self, lane: usize) -> f32 {
        self.nodes.iter().map(|node| node.displacement.get(lane).length()).fold(0.0, f32::max)
    }

    /// Changes a mass's velocity, unless it is held.
    pub fn nudge(&mut self, lane: usize, mass: u32, change: Vec3) {
        let node = &mut self.nodes[mass as usize];
        node.velocity.set(lane, node.velocity.get(lane) + change * node.free.as_array()[lane]);
    }

    /// Puts a mass somewhere, at a standstill, and holds it there or lets it go.
    pub fn place(&mut self, lane: usize, mass: u32, displacement: Vec3, held: bool) {
        let node = &mut self.nodes[mass as usize];
        node.displacement.set(lane, displacement);
        node.velocity.set(lane, Vec3::ZERO);
        node.free.as_mut_array()[lane] = if held { 0.0 } else { 1.0 };
    }

    pub fn scale_velocities(&mut self, factor: f32) {
        self.nodes.iter_mut().for_each(|node| node.velocity = node.velocity * f32x4::splat(factor));
    }

    /// Stops a lane's masses where they are.
    pub fn halt(&mut self, lane: usize) {
        self.nodes.iter_mut().for_each(|node| node.velocity.set(lane, Vec3::ZERO));
    }

    /// Returns a lane to the rest shape.
    pub fn clear(&mut self, lane: usize) {
        for mass in 0..self.nodes.len() as u32 {
            self.place(lane, mass, Vec3::ZERO, false);
        }
    }
}

/// A spring as it is now.
struct Shape {
    span: Vectors,
    squared: f32x4,
    length: f32x4,
    /// `squared` less its value at rest, formed without subtracting large numbers.
    growth: f32x4,
}

impl Shape {
    #[inline(always)]
    fn of(link: &Link, moved: Vectors) -> Self {
        let rest = Vectors::splat(link.span);
        let span = rest + moved;
        let squared = span.dot(span).fast_max(f32x4::splat((LEAST_LENGTH * link.length).powi(2)));
        Self { span, squared, length: squared.sqrt(), growth: moved.dot(rest + span) }
    }
}

impl Vectors {
    #[inline(always)]
    fn splat(vector: Vec3) -> Self {
        Self([f32x4::splat(vector.x), f32x4::splat(vector.y), f32x4::splat(vector.z)])
    }

    #[inline(always)]
    fn dot(self, Self(b): Self) -> f32x4 {
        self.0[0] * b[0] + self.0[1] * b[1] + self.0[2] * b[2]
    }

    fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0].as_array()[lane], self.0[1].as_array()[lane], self.0[2].as_array()[lane])
    }

    fn set(&mut self, lane: usize, vector: Vec3) {
        for (axis, value) in self.0.iter_mut().zip(vector.to_array()) {
            axis.as_mut_array()[lane] = value;
        }
    }
}

impl Add for Vectors {
    type Output = Self;
    #[inline(always)]
    fn add(self, Self(b): Self) -> Self {
        Self([self.0[0] + b[0], self.0[1] + b[1], self.0[2] + b[2]])
    }
}

impl Sub for Vectors {
    type Output = Self;
    #[inline(always)]
    fn sub(self, Self(b): Self) -> Self {
        Self([self.0[0] - b[0], self.0[1] - b[1], self.0[2] - b[2]])
    }
}

impl Mul<f32x4> for Vectors {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

impl AddAssign for Vectors {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vectors {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
