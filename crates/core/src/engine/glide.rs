//! Settings that move to their new values smoothly, while the vibration goes on.

use glam::Vec3;

use super::kernel::{Bundle, PackedPleat};
use crate::program::{Coefficients, FoldedSpring, Pickup};

/// The time constant of each of the two stages. One alone would start with a jerk.
const STAGE_SECONDS: f64 = 0.016;
const GLIDE_SECONDS: f64 = 16.0 * STAGE_SECONDS;
const PICKUP_SECONDS: f64 = 0.002;
const SLOW_MOTION_SECONDS: f64 = 1.0;
const SLOWEST: f32 = 1e-4;

/// The patch's coefficients on their way to a target.
pub struct Tuning {
    pub now: Coefficients,
    pub top_frequency: f64,
    /// `now.links`, in fours.
    pub bundles: Vec<Bundle>,
    /// `now.links` again, if the engine folds the patch.
    pub folded_springs: Vec<PackedPleat>,
    plan: Vec<FoldedSpring>,
    /// These follow `now.pickups` sample by sample, since any step in them is heard directly.
    pub pickups: Vec<Pickup>,
    halfway: Coefficients,
    seconds_left: f64,
    pickup_share: f32,
}

impl Tuning {
    pub fn new(coefficients: &Coefficients, folded_springs: &[FoldedSpring], sample_rate: f64) -> Self {
        Self {
            now: coefficients.clone(),
            top_frequency: coefficients.top_frequency(),
            bundles: Bundle::all(&coefficients.links).collect(),
            folded_springs: folded_springs
                .iter()
                .map(|pleat| PackedPleat::new(pleat, &coefficients.links))
                .collect(),
            plan: folded_springs.to_vec(),
            pickups: coefficients.pickups.clone(),
            halfway: coefficients.clone(),
            seconds_left: 0.0,
            pickup_share: share(1.0 / sample_rate, PICKUP_SECONDS),
        }
    }

    pub fn is_gliding(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub fn set_off(&mut self) {
        self.seconds_left = GLIDE_SECONDS;
    }

    pub fn arrive(&mut self, target: &Coefficients) {
        self.now.copy_from(target);
        self.halfway.copy_from(target);
        self.pickups.copy_from_slice(&target.pickups);
        self.derive();
        self.seconds_left = 0.0;
    }

    pub fn advance(&mut self, target: &Coefficients, seconds: f64) {
        self.seconds_left -= seconds;
        if !self.is_gliding() {
            return self.arrive(target);
        }
        self.halfway.approach(target, share(seconds, STAGE_SECONDS));
        self.now.approach(&self.halfway, share(seconds, STAGE_SECONDS));
        self.derive();
    }

    fn derive(&mut self) {
        self.top_frequency = self.now.top_frequency();
        self.bundles.iter_mut().zip(Bundle::all(&self.now.links)).for_each(|(old, new)| *old = new);
        for (packed, pleat) in self.folded_springs.iter_mut().zip(&self.plan) {
            *packed = PackedPleat::new(pleat, &self.now.links);
        }
    }

    pub fn are_pickups_moving(&self) -> bool {
        self.is_gliding() && self.pickups.iter().zip(&self.now.pickups).any(|(a, b)| a.weight != b.weight)
    }

    pub fn advance_pickups(&mut self) {
        for (pickup, target) in self.pickups.iter_mut().zip(&self.now.pickups) {
            pickup.weight = Vec3::lerp(pickup.weight, target.weight, self.pickup_share);
        }
    }
}

/// The speed of time, easing evenly through the octaves.
#[derive(Clone, Copy)]
pub struct SlowMotion {
    pub speed: f64,
    from: f64,
    to: f64,
    progress: f64,
}

impl SlowMotion {
    pub const FULL_SPEED: Self = Self { speed: 1.0, from: 1.0, to: 1.0, progress: 1.0 };

    pub fn aim(&mut self, speed: f32) {
        let speed = f64::from(speed.clamp(SLOWEST, 1.0));
        if speed != self.to {
            *self = Self { speed: self.speed, from: self.speed, to: speed, progress: 0.0 };
        }
    }

    pub fn arrive(&mut self) {
        (self.speed, self.progress) = (self.to, 1.0);
    }

    pub fn advance(&mut self, seconds: f64) {
        self.progress += seconds / SLOW_MOTION_SECONDS;
        if self.progress >= 1.0 {
            return self.arrive();
        }
        let eased = self.progress * self.progress * (3.0 - 2.0 * self.progress);
        self.speed = self.from * (self.to / self.from).powf(eased);
    }
}

/// From 0 to 1, with a level start and end.
pub fn ease(progress: f32) -> f32 {
    progress * progress * (3.0 - 2.0 * progress)
}

/// How much of the way an exponential approach covers in `seconds`.
pub fn share(seconds: f64, time_constant: f64) -> f32 {
    -(-seconds / time_constant).exp_m1() as f32
}
