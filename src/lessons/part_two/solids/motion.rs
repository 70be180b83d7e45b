//! How a solid's motion is shown. A blur would hide its shape, so a fast swing glows instead.

use glam::Vec3;

use crate::diagram::Model;

#[derive(Clone, Copy, Default)]
pub struct MassMotion {
    /// As drawn, in units of the object's size.
    pub displacement: Vec3,
    /// From 0 to 1.
    pub glow: f32,
}

#[derive(Default)]
pub struct MotionScale {
    /// The widest that the masses have swung, as a root mean square, since they were last at rest.
    widest: f32,
}

impl MotionScale {
    /// The motion of each mass, or of none if the solid is at rest.
    pub fn follow(&mut self, model: &Model) -> Vec<MassMotion> {
        if !model.snapshot.is_moving() {
            self.widest = 0.0;
            return Vec::new();
        }
        let swing = |mass| model.displacements(0, mass).map(Vec3::length).fold(0.0, f32::max);
        let swings: Vec<f32> = (0..model.rest.len()).map(swing).collect();
        // A blow of a metre a second moves it about this far.
        let usual = 0.5 / model.pitch_hz(0);
        let typical = (swings.iter().map(|swing| swing * swing).sum::<f32>() / swings.len() as f32).sqrt();
        self.widest = typical.max(self.widest).max(0.5 * usual);

        if model.is_blurred(0) {
            let greatest = swings.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
            let brightness = (6.0 * greatest / usual).sqrt().min(1.0);
            let glow = |swing: f32| (1.3 * swing / greatest - 0.25).clamp(0.0, 1.0) * brightness;
            swings.iter().map(|&swing| MassMotion { displacement: Vec3::ZERO, glow: glow(swing) }).collect()
        } else {
            (0..swings.len()).map(|mass| self.slow(model.centre(0, mass))).collect()
        }
    }

    /// A struck corner swings several times as far as the rest, and is reined in.
    fn slow(&self, displacement: Vec3) -> MassMotion {
        let relative = displacement / self.widest;
        MassMotion {
            displacement: 0.066 * relative / (1.0 + relative.length_squared() / 6.0).sqrt(),
            glow: 0.0,
        }
    }
}
