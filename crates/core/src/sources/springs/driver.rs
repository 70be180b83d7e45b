//! A force that swings to and fro at a steady frequency.

use std::f64::consts::TAU;

use glam::Vec3;

use super::kernel::Kernel;
use super::pace::Step;

/// The force takes about this many of its own periods to follow a change.
const GLIDE_PERIODS: f32 = 2.0;

#[derive(Clone, Copy, Default)]
pub struct Driver {
    mass: u32,
    hz: f32,
    wanted: Vec3,
    force: Vec3,
    /// In turns.
    phase: f64,
}

impl Driver {
    pub fn set(&mut self, mass: u32, force: Vec3, hz: f32) {
        self.mass = mass;
        self.wanted = force;
        self.hz = hz;
    }

    pub fn is_on(&self) -> bool {
        self.wanted != Vec3::ZERO || self.force != Vec3::ZERO
    }

    pub fn push<K: Kernel + ?Sized>(&mut self, kernel: &mut K, lane: usize, step: Step) {
        let turns = self.hz * step.drift;
        self.phase = (self.phase + f64::from(turns)).fract();
        self.force = self.force.lerp(self.wanted, (turns / GLIDE_PERIODS).min(1.0));
        if self.wanted == Vec3::ZERO && self.force.length() < 1e-9 {
            self.force = Vec3::ZERO;
        }
        kernel.push(lane, self.mass, self.force * step.kick * (TAU * self.phase).sin() as f32);
    }
}
