//! The part of a motion that moves or turns a whole body, and bends nothing.

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

/// Masses in a line have no inertia about it, so every axis is given this share more to keep the matrix invertible.
const EXTRA_INERTIA: f32 = 1e-6;

/// Some masses, taken as one rigid body with a whole mass of 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rigid {
    /// Each mass's share of the whole.
    pub shares: Vec<f32>,
    /// Where each lies, from the centre of mass.
    arms: Vec<Vec3>,
    inverse_inertia: Mat3,
}

impl Rigid {
    pub fn new(positions: &[Vec3], masses: &[f32]) -> Self {
        let total: f32 = masses.iter().sum();
        let shares: Vec<f32> = masses.iter().map(|mass| mass / total).collect();
        let centre: Vec3 = positions.iter().zip(&shares).map(|(position, share)| position * share).sum();
        let arms: Vec<Vec3> = positions.iter().map(|position| position - centre).collect();

        let mut second_moment = Mat3::ZERO;
        let mut mean_square_arm = f32::MIN_POSITIVE;
        for (&arm, &share) in arms.iter().zip(&shares) {
            second_moment += outer_square(arm) * share;
            mean_square_arm += arm.length_squared() * share;
        }
        // It is inverted at a size of about 1, so that the determinant of a tiny body does not underflow.
        let scaled_inertia = Mat3::IDENTITY * (1.0 + EXTRA_INERTIA) - second_moment / mean_square_arm;
        Self { shares, arms, inverse_inertia: scaled_inertia.inverse() / mean_square_arm }
    }

    /// The shift and the small turn that come nearest to a motion, as a motion of each mass.
    pub fn part_of<'a>(&'a self, motion: &dyn Fn(usize) -> Vec3) -> impl Iterator<Item = Vec3> + use<'a> {
        let mut shift = Vec3::ZERO;
        let mut moment = Vec3::ZERO;
        for (mass, (arm, share)) in self.arms.iter().zip(&self.shares).enumerate() {
            let weighted = motion(mass) * share;
            shift += weighted;
            moment += arm.cross(weighted);
        }
        let turn = self.inverse_inertia * moment;
        self.arms.iter().map(move |arm| shift + turn.cross(*arm))
    }

    /// Changes a pickup's weights so that it hears bending as before, and nothing of a shift or a turn.
    pub fn remove_from_weights(&self, weights: &mut [Vec3]) {
        let parts = self.part_of(&|mass| weights[mass] / self.shares[mass]);
        for ((weight, part), share) in weights.iter_mut().zip(parts).zip(&self.shares) {
            *weight -= part * share;
        }
    }
}

/// The outer product of a vector with itself.
pub(crate) fn outer_square(vector: Vec3) -> Mat3 {
    Mat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}
