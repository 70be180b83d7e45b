//! The coefficients of a patch, which move to new values smoothly, while the vibration goes on.

use glam::Vec3;

use super::folding::FoldedSpring;
use super::packed::{Bundle, FoldedBundle};
use super::stars::Arm;
use crate::dsp::smoothing::share;
use crate::program::{Coefficients, Link, Pickup};

/// The time constant of each of the two stages. One alone would start with a jerk.
const STAGE_SECONDS: f64 = 0.016;
const GLIDE_SECONDS: f64 = 16.0 * STAGE_SECONDS;
const PICKUP_SECONDS: f64 = 0.002;

/// The patch's coefficients on their way to a target.
pub struct Tuning {
    pub now: Coefficients,
    pub top_frequency: f64,
    /// `now.links` in another order, if the engine has chosen one.
    reordered: Vec<Link>,
    order: Vec<Arm>,
    /// [`links`](Self::links), in fours.
    pub bundles: Vec<Bundle>,
    /// `now.links` again, if the engine folds the patch.
    pub folded_bundles: Vec<FoldedBundle>,
    folded_springs: Vec<FoldedSpring>,
    /// These follow `now.pickups` sample by sample, since any step in them is heard directly.
    pub pickups: Vec<Pickup>,
    /// The first of the two stages.
    halfway: Coefficients,
    seconds_left: f64,
    pickup_share: f32,
}

impl Tuning {
    pub fn new(coefficients: &Coefficients, sample_rate: f64) -> Self {
        Self {
            now: coefficients.clone(),
            top_frequency: coefficients.top_frequency(),
            reordered: Vec::new(),
            order: Vec::new(),
            bundles: Bundle::all(&coefficients.links).collect(),
            folded_bundles: Vec::new(),
            folded_springs: Vec::new(),
            pickups: coefficients.pickups.clone(),
            halfway: coefficients.clone(),
            seconds_left: 0.0,
            pickup_share: share(1.0 / sample_rate, PICKUP_SECONDS),
        }
    }

    pub fn fold(&mut self, springs: &[FoldedSpring]) {
        self.folded_bundles =
            springs.iter().map(|folded| FoldedBundle::new(folded, &self.now.links)).collect();
        self.folded_springs = springs.to_vec();
    }

    pub fn reorder(&mut self, order: Vec<Arm>) {
        self.reordered.clone_from(&self.now.links);
        self.order = order;
        self.derive();
    }

    /// The springs, in the order in which their forces are added up.
    pub fn links(&self) -> &[Link] {
        if self.order.is_empty() { &self.now.links } else { &self.reordered }
    }

    pub fn is_gliding(&self) -> bool {
        self.seconds_left > 0.0
    }

    pub fn start_glide(&mut self) {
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

    /// Works out again whatever follows from `now`.
    fn derive(&mut self) {
        self.top_frequency = self.now.top_frequency();
        for (link, arm) in self.reordered.iter_mut().zip(&self.order) {
            *link = arm.of(&self.now.links);
        }
        let mut bundles = std::mem::take(&mut self.bundles);
        for (old, new) in bundles.iter_mut().zip(Bundle::all(self.links())) {
            *old = new;
        }
        self.bundles = bundles;
        for (packed, folded) in self.folded_bundles.iter_mut().zip(&self.folded_springs) {
            *packed = FoldedBundle::new(folded, &self.now.links);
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
