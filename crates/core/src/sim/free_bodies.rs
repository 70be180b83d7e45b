//! Masses and springs with no rest shape to measure from: for things that fold, fall and come apart.
//!
//! It takes the engine's step with the engine's force, but in absolute `f64` positions. That is too slow for sound,
//! and right for motion that the eye can follow.

use glam::DVec3;

use crate::Patch;

const LONGEST_STEP_SECONDS: f64 = 0.002;
/// The fastest mode's phase advance in a step.
const COURANT: f64 = 0.7;

#[derive(Clone, Copy)]
pub struct Tie {
    pub ends: [usize; 2],
    pub stiffness: f64,
    pub rest_length: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Law {
    Spring,
    /// Every tie pulls with `strength / distance²`, easing off within about `core`, so that masses can pass.
    InverseSquare {
        strength: f64,
        core: f64,
    },
}

#[derive(Clone)]
pub struct FreeBodies {
    pub positions: Vec<DVec3>,
    pub velocities: Vec<DVec3>,
    /// Zero for an anchor.
    pub inverse_masses: Vec<f64>,
    pub ties: Vec<Tie>,
    pub law: Law,
    /// A mass in hand, and where the hand is.
    pub held: Option<(usize, DVec3)>,
    gravity: DVec3,
    damping: f64,
    internal_friction: f64,
}

impl Law {
    /// The force that draws a tie's ends together.
    pub fn pull(self, tie: &Tie, distance: f64) -> f64 {
        match self {
            Self::Spring => tie.stiffness * (distance - tie.rest_length),
            Self::InverseSquare { strength, core } => {
                let softened = distance * distance + core * core;
                strength * distance / (softened * softened.sqrt())
            }
        }
    }
}

impl FreeBodies {
    /// With the masses where the patch places them. It must be well formed, and has no contacts.
    pub fn new(patch: &Patch) -> Self {
        let positions: Vec<DVec3> = patch.masses.iter().map(|mass| mass.position.into()).collect();
        let tie = |spring: &crate::Spring| {
            let ends = [&spring.from, &spring.to]
                .map(|id| patch.masses.iter().position(|mass| mass.id == *id).unwrap_or(0));
            let rest_length = spring.rest_length.unwrap_or(positions[ends[0]].distance(positions[ends[1]]));
            Tie { ends, stiffness: spring.stiffness, rest_length }
        };
        Self {
            velocities: vec![DVec3::ZERO; positions.len()],
            inverse_masses: patch
                .masses
                .iter()
                .map(|mass| mass.mass.filter(|_| !mass.fixed).map_or(0.0, f64::recip))
                .collect(),
            ties: patch.springs.iter().map(tie).collect(),
            positions,
            law: Law::Spring,
            held: None,
            gravity: patch.gravity.unwrap_or_default().into(),
            damping: patch.damping,
            internal_friction: patch.internal_friction,
        }
    }

    pub fn length(&self, tie: &Tie) -> f64 {
        self.positions[tie.ends[0]].distance(self.positions[tie.ends[1]])
    }

    pub fn advance(&mut self, seconds: f64) {
        let mut sums = vec![0.0; self.positions.len()];
        self.ties.iter().for_each(|tie| tie.ends.iter().for_each(|&end| sums[end] += tie.stiffness));
        let top =
            (2.0 * sums.iter().zip(&self.inverse_masses).map(|(k, m)| k * m).fold(0.0, f64::max)).sqrt();
        let longest = LONGEST_STEP_SECONDS.min(COURANT / top).min(0.5 / (self.internal_friction * top * top));
        let steps = (seconds / longest).ceil();
        for left in (1..=steps as usize).rev() {
            // A hand gets where it is going by the end, evenly.
            if let Some((mass, hand)) = self.held {
                self.velocities[mass] = (hand - self.positions[mass]) * steps / (left as f64 * seconds);
            }
            self.step(seconds / steps);
        }
    }

    fn step(&mut self, seconds: f64) {
        let held = self.held.map(|(mass, _)| mass);
        let mut forces = vec![DVec3::ZERO; self.positions.len()];
        for tie @ Tie { ends: [from, to], .. } in &self.ties {
            let (way, length) = (self.positions[*to] - self.positions[*from]).normalize_and_length();
            let opening = if self.law == Law::Spring {
                way.dot(self.velocities[*to] - self.velocities[*from])
            } else {
                0.0
            };
            let force = way * (self.law.pull(tie, length) + self.internal_friction * tie.stiffness * opening);
            forces[*from] += force;
            forces[*to] -= force;
        }
        for (mass, (position, velocity)) in self.positions.iter_mut().zip(&mut self.velocities).enumerate() {
            if self.inverse_masses[mass] > 0.0 && held != Some(mass) {
                *velocity += seconds
                    * (forces[mass] * self.inverse_masses[mass] + self.gravity
                        - 2.0 * self.damping * *velocity);
            }
            *position += seconds * *velocity;
        }
    }
}
