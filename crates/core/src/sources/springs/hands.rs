//! Fingers on masses. They move in real time, however slowly the world runs.

use glam::Vec3;

use super::motion::Motion;
use crate::dsp::smoothing::share;
use crate::program::PointMass;

const MAX_HANDS: usize = 10;
const FOLLOW_SECONDS: f64 = 0.006;

struct Hand {
    mass: u32,
    /// `None` until it has found the mass.
    at: Option<Vec3>,
    target: Vec3,
    letting_go: bool,
}

pub struct Hands(Vec<Hand>);

impl Hands {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MAX_HANDS))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hold_a_free_mass(&self, point_masses: &[PointMass]) -> bool {
        self.0.iter().any(|hand| point_masses[hand.mass as usize].inverse_mass > 0.0)
    }

    pub fn hold(&mut self, mass: u32, target: Vec3) {
        let at = self.0.iter().find(|hand| hand.mass == mass).and_then(|hand| hand.at);
        self.0.retain(|hand| hand.mass != mass);
        if self.0.len() < MAX_HANDS {
            self.0.push(Hand { mass, at, target, letting_go: false });
        }
    }

    pub fn let_go(&mut self, mass: u32) {
        if let Some(hand) = self.0.iter_mut().find(|hand| hand.mass == mass) {
            hand.letting_go = true;
        }
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// A hand lets go only on arrival, so that the quickest flick plucks as fully as a slow pull.
    pub fn advance(
        &mut self,
        motion: &mut Motion,
        point_masses: &[PointMass],
        seconds: f64,
        full_scale: f32,
    ) {
        self.0.retain_mut(|hand| {
            let at = hand.at.unwrap_or_else(|| motion.look().displacement(hand.mass));
            let next = at.lerp(hand.target, share(seconds, FOLLOW_SECONDS));
            hand.at = Some(next);
            let near = 0.002 * hand.target.length() + 1e-6 * full_scale;
            let done = hand.letting_go && next.distance(hand.target) <= near;
            motion.place(point_masses, hand.mass, if done { hand.target } else { next }, !done);
            !done
        });
    }
}
