//! One step of one voice, written plainly. This is the definition of what the engine computes.

use glam::Vec3;

use crate::program::Coefficients;
use crate::sources::springs::four_springs::LEAST_LENGTH;
use crate::sources::springs::pace::Step;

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
            // Equal to `length² - link.length²`, but exact however small the motion is.
            let growth = moved.dot(link.span + span);
            let stretch = growth / (length + link.length);
            let opening = span.dot(moving) / length;

            // Hooke's force less its value at rest, where it cancels against the other springs.
            let along = link.axial * stretch + (link.dashpot + step.friction * link.axial) * opening;
            let force = link.transverse * (moved + step.friction * moving) + along / length * span;
            self.forces[from] += force;
            self.forces[to] -= force;
        }
        for (mass, point_mass) in coefficients.point_masses.iter().enumerate() {
            // Drag goes into the increment: `1 - drag` rounds to 1 in slow motion.
            let change =
                step.kick * point_mass.inverse_mass * self.forces[mass] - step.drag * self.velocities[mass];
            self.velocities[mass] += change;
            self.displacements[mass] += step.drift * self.velocities[mass];
        }
    }
}
