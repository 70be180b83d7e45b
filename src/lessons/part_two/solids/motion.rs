//! How a solid's motion is shown. It is far too small and too fast to see, and a blur would hide the solid's shape.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};
use sproing_core::solids::modal::ModalSolid;

use crate::diagram::Model;

/// How often the note is seen to swing in a second, as if under a stroboscope.
const STROBE_HZ: f32 = 1.3;
/// Modes fade from view between these rates, at which they would only flicker.
const FLICKER_HZ: [f32; 2] = [5.0, 10.0];
/// How far the widest swing is drawn, as a share of the size.
const WIDEST_SWING: f32 = 0.05;

/// How each of some points moves as it is drawn, in units of the object's size, and how much it glows, from 0 to 1. Both are
/// empty at rest.
#[derive(Default)]
pub struct Motion {
    pub displacements: Vec<Vec3>,
    pub glows: Vec<f32>,
}

#[derive(Default)]
pub struct MotionScale {
    /// The widest that the solid has swung since it was last at rest.
    widest: f32,
}

impl MotionScale {
    /// The motion of the skin's vertices, while the true modes ring.
    pub fn of_modes(&mut self, model: &Model, solid: &ModalSolid) -> Motion {
        let drawn = solid.vibrations().drawn();
        let Some(pose) = model.poses(0).last().filter(|_| model.snapshot.is_moving()) else {
            self.widest = 0.0;
            return Motion::default();
        };
        let mut swings = Vec::new();
        let mut reach = 0.0_f32;
        for ((&[swing, cosine, sine], mode), partial) in pose.iter().zip(drawn).zip(solid.partials()) {
            let strobed = vec2(cosine, sine);
            let seen_hz = STROBE_HZ * (partial.hz / solid.note_hz()) as f32;
            let shown = ((FLICKER_HZ[1] - seen_hz) / (FLICKER_HZ[1] - FLICKER_HZ[0])).clamp(0.0, 1.0);
            let seen = strobed.dot(Vec2::from_angle(TAU * seen_hz * model.seconds));
            swings.push(shown * if model.is_blurred(0) { seen } else { swing });
            reach = reach.hypot(shown * strobed.length() * mode.unit * f32::from(i8::MAX));
        }
        self.widest = self.widest.max(reach).max(f32::MIN_POSITIVE);

        // The picture dies away half as fast as the swing, so that it lasts about as long as the sound.
        let magnification = WIDEST_SWING / (reach.max(1e-9 * self.widest) * self.widest).sqrt().max(1e-18);
        let swings: Vec<f32> = swings.into_iter().map(|swing| swing * magnification).collect();
        let displacements = solid.vibrations().motion(&swings);
        let glows = displacements.iter().map(|moved| 0.7 * moved.length() / WIDEST_SWING - 0.05).collect();
        Motion { displacements, glows }
    }

    /// The motion of the lattice's masses, while its springs ring. At full speed they stand still and glow.
    pub fn of_springs(&mut self, model: &Model) -> Motion {
        if !model.snapshot.is_moving() {
            self.widest = 0.0;
            return Motion::default();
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
            let glow = |swing: &f32| (1.3 * swing / greatest - 0.25).clamp(0.0, 0.8) * brightness;
            Motion { displacements: vec![Vec3::ZERO; swings.len()], glows: swings.iter().map(glow).collect() }
        } else {
            // A struck corner swings several times as far as the rest, and is reined in.
            let drawn = |mass: usize| {
                let relative = model.centre(0, mass) / self.widest;
                0.066 * relative / (1.0 + relative.length_squared() / 6.0).sqrt()
            };
            Motion { displacements: (0..swings.len()).map(drawn).collect(), glows: vec![0.0; swings.len()] }
        }
    }
}

impl Motion {
    /// The motion of other points, each of which follows some of these by a share.
    pub fn carried<const N: usize>(&self, blends: &[[(usize, f32); N]]) -> Self {
        let mut carried = Self::default();
        for blend in blends.iter().filter(|_| !self.displacements.is_empty()) {
            carried
                .displacements
                .push(blend.iter().map(|&(point, share)| share * self.displacements[point]).sum());
            carried.glows.push(blend.iter().map(|&(point, share)| share * self.glows[point]).sum());
        }
        carried
    }
}
