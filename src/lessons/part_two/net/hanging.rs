//! A chain or net that swings silently under gravity, and can be cut.

use glam::DVec3;
use sproing_core::Patch;
use sproing_core::sim::FreeBodies;

/// Whatever has fallen this far is out of sight, and stays there.
const FLOOR_METRES: f64 = -5.0;
/// It is at rest once nothing has been faster than this, in m/s, for so many seconds.
const STILL_SPEED: f64 = 0.004;
const STILL_SECONDS: f64 = 0.5;

pub struct Hanging {
    /// A spring that is cut goes from both the patch and the bodies.
    pub patch: Patch,
    pub bodies: FreeBodies,
    /// Each is counted among the springs that the cuts before it had left.
    pub cuts: Vec<usize>,
    still_seconds: f64,
}

impl Hanging {
    pub fn new(patch: Patch) -> Self {
        Self { bodies: FreeBodies::new(&patch), patch, cuts: Vec::new(), still_seconds: 0.0 }
    }

    pub fn cut(&mut self, spring: usize) {
        self.cuts.push(spring);
        self.patch.springs.remove(spring);
        self.bodies.ties.remove(spring);
        self.still_seconds = 0.0;
    }

    pub fn cut_beside(&mut self, mass: usize) {
        if let Some(spring) = self.bodies.ties.iter().position(|tie| tie.ends.contains(&mass)) {
            self.cut(spring);
        }
    }

    pub fn hold(&mut self, mass: usize, hand: DVec3) {
        self.bodies.held = Some((mass, hand));
        self.still_seconds = 0.0;
    }

    pub fn let_go(&mut self) {
        if let Some((mass, _)) = self.bodies.held.take() {
            self.bodies.velocities[mass] = DVec3::ZERO;
        }
    }

    pub fn flick(&mut self, mass: usize) {
        let has_fallen = self.bodies.inverse_masses[mass] == 0.0;
        if !has_fallen {
            self.bodies.velocities[mass] += DVec3::new(2.0, 4.0, 0.0);
        }
        self.still_seconds = 0.0;
    }

    /// Returns whether anything is still moving.
    pub fn advance(&mut self, seconds: f64) -> bool {
        if self.still_seconds < STILL_SECONDS && seconds > 0.0 {
            let bodies = &mut self.bodies;
            bodies.advance(seconds);
            for (mass, position) in bodies.positions.iter().enumerate() {
                if position.y < FLOOR_METRES {
                    bodies.inverse_masses[mass] = 0.0;
                    bodies.velocities[mass] = DVec3::ZERO;
                }
            }
            let is_still = bodies.velocities.iter().all(|velocity| velocity.length() < STILL_SPEED);
            self.still_seconds = if is_still { self.still_seconds + seconds } else { 0.0 };
        }
        self.still_seconds < STILL_SECONDS
    }
}
