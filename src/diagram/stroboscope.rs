//! Slows a swing that is too fast for the eye, by choosing among the poses that the engine has caught of it.
//!
//! A real stroboscope flashes a little later in each swing, which suits only one pitch. This one finds the shape in
//! which the poses differ most, and lets the picture swing slowly through that. The rest of the picture eases toward
//! whichever real pose is nearest, so a plucked string keeps its corners and a bell its lopsidedness.

use std::f32::consts::TAU;

use glam::Vec3;

/// How often the picture swings each second.
pub const STROBE_HZ: f32 = 1.5;
/// The share of the way to the nearest real pose that the picture goes in a frame.
const EASING: f32 = 0.3;

type Pose = [[f32; 3]];

#[derive(Clone, Default)]
pub struct Stroboscope {
    /// The shape of the widest swing. It has unit length.
    main_swing: Vec<Vec3>,
    pose: Vec<[f32; 3]>,
}

impl Stroboscope {
    /// Each mass's displacement in the picture.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// `poses` are of whole swings, one after another, and `seconds` is the real time.
    pub fn follow(&mut self, poses: &Pose, masses: usize, seconds: f32) {
        if self.pose.len() != masses {
            *self = Self { main_swing: vec![Vec3::ZERO; masses], pose: poses[..masses].to_vec() };
        }
        let poses: Vec<&Pose> = poses.chunks_exact(masses).collect();
        self.find_main_swing(&poses);
        let reaches: Vec<f32> = poses.iter().map(|pose| self.reach(pose)).collect();
        let least = reaches.iter().copied().fold(f32::MAX, f32::min);
        let most = reaches.iter().copied().fold(f32::MIN, f32::max);
        let wanted = least + (most - least) * (0.5 + 0.5 * (TAU * STROBE_HZ * seconds).cos());

        self.swing_to(wanted);
        let mut nearest = (poses[0], f32::MAX);
        for &pose in &poses {
            let distance = squared_distance(pose, &self.pose);
            if distance < nearest.1 {
                nearest = (pose, distance);
            }
        }
        for (shown, &real) in self.pose.iter_mut().zip(nearest.0) {
            *shown = Vec3::from(*shown).lerp(real.into(), EASING).into();
        }
        self.swing_to(wanted);
    }

    /// One round of the power method, from the last frame's shape. That keeps its sign, and so the picture's phase.
    fn find_main_swing(&mut self, poses: &[&Pose]) {
        let mut weights: Vec<f32> = poses.iter().map(|pose| self.reach(pose)).collect();
        if weights.iter().all(|&weight| weight == weights[0]) {
            weights = poses.iter().map(|pose| squared_distance(pose, poses[0]).sqrt()).collect();
        }
        let mean = weights.iter().sum::<f32>() / weights.len() as f32;
        // The motion may be microns, whose fourth power is too small for these numbers.
        let spread = weights.iter().fold(f32::MIN_POSITIVE, |most, weight| most.max((weight - mean).abs()));
        self.main_swing.fill(Vec3::ZERO);
        for (pose, weight) in poses.iter().zip(weights) {
            for (sum, &moved) in self.main_swing.iter_mut().zip(*pose) {
                *sum += (weight - mean) / spread * Vec3::from(moved);
            }
        }
        let length = self.main_swing.iter().map(|part| part.length_squared()).sum::<f32>().sqrt();
        for part in &mut self.main_swing {
            *part /= length.max(1e-18);
        }
    }

    /// How far a pose lies along the main swing.
    fn reach(&self, pose: &Pose) -> f32 {
        pose.iter().zip(&self.main_swing).map(|(&moved, part)| part.dot(moved.into())).sum()
    }

    fn swing_to(&mut self, reach: f32) {
        let change = reach - self.reach(&self.pose);
        for (shown, part) in self.pose.iter_mut().zip(&self.main_swing) {
            *shown = (Vec3::from(*shown) + change * part).into();
        }
    }
}

fn squared_distance(a: &Pose, b: &Pose) -> f32 {
    a.iter().zip(b).map(|(&a, &b)| Vec3::from(a).distance_squared(b.into())).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames catch the swing at any phase, as the engine's do.
    #[test]
    fn a_mode_is_shown_in_its_own_shape_at_its_full_size_and_swings_slowly() {
        let shape = [1e-6, -2e-6, 0.5e-6];
        let mut random = fastrand::Rng::with_seed(1);
        let mut stroboscope = Stroboscope::default();
        let mut heights = Vec::new();
        for frame in 0..120 {
            let phase = random.f32();
            let pose =
                |moment: u8| shape.map(|y| [0.0, y * (TAU * (phase + f32::from(moment) / 11.5)).sin(), 0.0]);
            let poses: Vec<[f32; 3]> = (0..23).flat_map(pose).collect();
            stroboscope.follow(&poses, 3, frame as f32 / 60.0);
            let [first, second, _] = [0, 1, 2].map(|mass| stroboscope.pose()[mass][1] / 1e-6);
            assert!((second + 2.0 * first).abs() < 0.001);
            heights.push(first);
        }
        for (frame, height) in heights.iter().enumerate() {
            let expected = heights[0].signum() * (TAU * STROBE_HZ * frame as f32 / 60.0).cos();
            assert!((height - expected).abs() < 0.02, "frame {frame}: {height}");
        }
    }
}
