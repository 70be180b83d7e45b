//! Masses and springs with no rest shape to measure from: for things that fold, fall and come apart.

use glam::DVec3;

use crate::patch::Patch;

const LONGEST_STEP_SECONDS: f64 = 0.002;
/// The most radians that the fastest mode turns in a step.
const COURANT: f64 = 0.7;
/// The most of the fastest mode's velocity that friction takes in a step.
const MOST_FRICTION_LOSS: f64 = 0.5;

/// A spring between two masses of a [`FreeBodies`].
#[derive(Clone, Copy)]
pub struct Tie {
    /// The indices of the two masses.
    pub ends: [usize; 2],
    /// Newtons per metre of stretch.
    pub stiffness: f64,
    /// The length at which it exerts no force, in metres.
    pub rest_length: f64,
}

/// How the force between the ends of each [`Tie`] depends on their distance.
#[derive(Clone, Copy, PartialEq)]
pub enum Law {
    /// Hooke's law, with the tie's own stiffness and rest length.
    Spring,
    /// Every tie pulls as gravity does, with `strength / distance²`.
    InverseSquare {
        /// The pull at a distance of one metre, in newtons, if the core were zero.
        strength: f64,
        /// The distance in metres within which the pull eases off, so that masses can pass each other.
        core: f64,
    },
}

impl Law {
    /// The newtons that draw a tie's ends together when they are `distance` metres apart. A push is negative.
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

/// Masses and springs that may move any distance, as a falling chain or a folding frame does.
///
/// It takes the engine's step with the engine's force, but in absolute `f64` positions. That is too slow for sound,
/// and right for motion that the eye can follow. Its fields may be changed between calls of
/// [`advance`](Self::advance), so long as the three lists of masses keep one length.
#[derive(Clone)]
pub struct FreeBodies {
    /// Where each mass is, in metres, in the order of the patch.
    pub positions: Vec<DVec3>,
    /// Each mass's velocity, in m/s.
    pub velocities: Vec<DVec3>,
    /// One over each mass's kilograms. An anchor's is zero.
    pub inverse_masses: Vec<f64>,
    /// The springs, at first in the order of the patch.
    pub ties: Vec<Tie>,
    /// The force that all ties follow.
    pub law: Law,
    /// The index of a mass that a hand holds, and where the hand is. No force moves that mass.
    pub held: Option<(usize, DVec3)>,
    gravity: DVec3,
    damping: f64,
    internal_friction: f64,
}

impl FreeBodies {
    /// Starts with the masses still, where the patch places them, and takes its gravity and losses.
    ///
    /// The patch must be well formed. A contact in it acts as an ordinary spring.
    pub fn new(patch: &Patch) -> Self {
        let positions: Vec<DVec3> = patch.masses.iter().map(|mass| mass.position.into()).collect();
        let inverse_masses = patch.masses.iter().map(|mass| match mass.mass {
            Some(kilograms) if !mass.fixed => kilograms.recip(),
            _ => 0.0,
        });
        let index_of = |id: &str| patch.masses.iter().position(|mass| mass.id == id).unwrap_or(0);
        let mut ties = Vec::new();
        for spring in &patch.springs {
            let [from, to] = [index_of(&spring.from), index_of(&spring.to)];
            let rest_length = spring.rest_length.unwrap_or(positions[from].distance(positions[to]));
            ties.push(Tie { ends: [from, to], stiffness: spring.stiffness, rest_length });
        }
        Self {
            velocities: vec![DVec3::ZERO; positions.len()],
            positions,
            inverse_masses: inverse_masses.collect(),
            ties,
            law: Law::Spring,
            held: None,
            gravity: patch.gravity.unwrap_or_default().into(),
            damping: patch.damping,
            internal_friction: patch.internal_friction,
        }
    }

    /// The present distance between a tie's ends, in metres.
    pub fn length(&self, tie: &Tie) -> f64 {
        self.positions[tie.ends[0]].distance(self.positions[tie.ends[1]])
    }

    /// Lets this much time pass, in as many steps as keep the springs stable. A held mass moves evenly to the hand.
    pub fn advance(&mut self, seconds: f64) {
        let steps = (seconds / self.longest_step_seconds()).ceil();
        for steps_left in (1..=steps as usize).rev() {
            if let Some((mass, hand)) = self.held {
                self.velocities[mass] = (hand - self.positions[mass]) * steps / (steps_left as f64 * seconds);
            }
            self.step(seconds / steps);
        }
    }

    fn longest_step_seconds(&self) -> f64 {
        let mut stiffness_sums = vec![0.0; self.positions.len()];
        for tie in &self.ties {
            for end in tie.ends {
                stiffness_sums[end] += tie.stiffness;
            }
        }
        let ratios = stiffness_sums.iter().zip(&self.inverse_masses).map(|(sum, inverse)| sum * inverse);
        // This is Gershgorin's bound on the fastest mode, in rad/s.
        let top = (2.0 * ratios.fold(0.0, f64::max)).sqrt();
        LONGEST_STEP_SECONDS.min(COURANT / top).min(MOST_FRICTION_LOSS / (self.internal_friction * top * top))
    }

    fn step(&mut self, seconds: f64) {
        let held_mass = self.held.map(|(mass, _)| mass);
        for (mass, force) in self.forces().into_iter().enumerate() {
            let inverse_mass = self.inverse_masses[mass];
            let velocity = &mut self.velocities[mass];
            if inverse_mass > 0.0 && held_mass != Some(mass) {
                let acceleration = force * inverse_mass + self.gravity - 2.0 * self.damping * *velocity;
                *velocity += seconds * acceleration;
            }
            self.positions[mass] += seconds * *velocity;
        }
    }

    fn forces(&self) -> Vec<DVec3> {
        let mut forces = vec![DVec3::ZERO; self.positions.len()];
        for tie in &self.ties {
            let [from, to] = tie.ends;
            let (direction, length) = (self.positions[to] - self.positions[from]).normalize_and_length();
            let mut pull = self.law.pull(tie, length);
            if self.law == Law::Spring {
                let stretch_rate = direction.dot(self.velocities[to] - self.velocities[from]);
                pull += self.internal_friction * tie.stiffness * stretch_rate;
            }
            forces[from] += direction * pull;
            forces[to] -= direction * pull;
        }
        forces
    }
}
