//! One step of one voice, written plainly. This is the definition of what the engine computes.

use glam::Vec3;

use super::lanes::LEAST_LENGTH;
use super::pace::Step;
use crate::program::Coefficients;

pub struct Reference {
    /// From the rest shape. Absolute positions in `f32` would put quiet notes out of tune.
    pub displacements: Vec<Vec3>,
    pub velocities: Vec<Vec3>,
    forces: Vec<Vec3>,
}

impl Reference {
    pub fn new(masses: usize) -> Self {
        let zeros = vec![Vec3::ZERO; masses];
        Self { displacements: zeros.clone(), velocities: zeros.clone(), forces: zeros }
    }

    /// Symplectic Euler: forces change velocities, and the new velocities change displacements.
    pub fn step(&mut self, coefficients: &Coefficients, step: Step) {
        self.forces.fill(Vec3::ZERO);
        for link in &coefficients.links {
            let [from, to] = link.ends.map(|end| end as usize);
            let moved = self.displacements[to] - self.displacements[from];
            let moving = self.velocities[to] - self.velocities[from];
            let span = link.span + moved;
            let length = span.length().max(LEAST_LENGTH * link.length);
            let direction = span / length;
            // Equal to `length - link.length`, but exact however small the motion is.
            let stretch = moved.dot(link.span + span) / (length + link.length);

            // Hooke's force less its value at rest, where it cancels against the other springs.
            let elastic = link.transverse * moved + link.axial * stretch * direction;
            let dashpot = link.dashpot + step.friction * link.axial;
            let viscous =
                step.friction * link.transverse * moving + dashpot * direction.dot(moving) * direction;
            self.forces[from] += elastic + viscous;
            self.forces[to] -= elastic + viscous;
        }
        for (mass, body) in coefficients.bodies.iter().enumerate() {
            // Drag goes into the increment: `1 - drag` rounds to 1 in slow motion.
            let change =
                step.kick * body.inverse_mass * self.forces[mass] - step.drag * self.velocities[mass];
            self.velocities[mass] += change;
            self.displacements[mass] += step.drift * self.velocities[mass];
        }
    }
}
