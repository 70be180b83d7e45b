//! How much of each mode a shape or a motion holds.

use sproing_core::Patch;

use crate::diagram::Model;

/// The lowest modes of a patch that move up and down.
#[derive(Default)]
pub struct Basis {
    pub hz: Vec<f32>,
    /// Each mass's height in each mode. The greatest is 1.
    pub shapes: Vec<Vec<f32>>,
    /// What to multiply each height by, for a mode's share of a shape.
    weights: Vec<Vec<f32>>,
}

impl Basis {
    pub fn of(patch: &Patch, count: usize) -> Self {
        let kilograms: Vec<f32> = patch.masses.iter().map(|mass| mass.mass.unwrap_or(0.0) as f32).collect();
        let mut basis = Self::default();
        for mode in sproing_core::modes(patch, 3 * patch.masses.len()).unwrap_or_default() {
            let heights: Vec<f32> = mode.shape.iter().map(|moved| moved[1]).collect();
            let moments = || kilograms.iter().zip(&heights).map(|(kilograms, height)| kilograms * height);
            // Over all three directions this sum is 1, so it is the share of the motion that is up and down.
            let upright: f32 = moments().zip(&heights).map(|(moment, height)| moment * height).sum();
            let highest = heights.iter().fold(0.0, |most, height| height.abs().max(most));
            if upright > 0.5 && basis.hz.len() < count {
                basis.hz.push(mode.hz as f32);
                basis.shapes.push(heights.iter().map(|height| height / highest).collect());
                basis.weights.push(moments().map(|moment| moment * highest / upright).collect());
            }
        }
        basis
    }

    /// Each mode's share of a shape, given as each mass's height.
    pub fn shares(&self, heights: &[f32]) -> Vec<f32> {
        let share =
            |weights: &Vec<f32>| weights.iter().zip(heights).map(|(weight, height)| weight * height).sum();
        self.weights.iter().map(share).collect()
    }

    /// Each mode's share of the simulation's motion: its swing in a blur, and otherwise where it is now.
    pub fn measure(&self, model: &Model) -> Vec<f32> {
        let mut by_pose = Vec::new();
        for pose in model.poses(0) {
            let heights: Vec<f32> = pose.iter().map(|moved| moved[1]).collect();
            by_pose.push(self.shares(&heights));
        }
        if by_pose.len() == 1 {
            return by_pose.remove(0);
        }
        // The square of a sine's amplitude is twice its mean square.
        let amplitude = |mode: usize| {
            let sum: f32 = by_pose.iter().map(|shares| 2.0 * shares[mode].powi(2)).sum();
            (sum / by_pose.len() as f32).sqrt()
        };
        (0..self.hz.len()).map(amplitude).collect()
    }
}
