//! What there is to say about one mode of a patch.

use glam::{DVec3, Vec3};
use sproing_core::Mode;

use super::scene::Scene;
use crate::format;

/// A microphone hears a mode if its mass moves toward it by more than this share of the widest motion.
const AUDIBLE_SHARE: f32 = 0.003;
const ENDLESS_SECONDS: f64 = 1e4;

/// The length of the longest of these displacements.
pub fn widest(displacements: &[[f32; 3]]) -> f32 {
    displacements.iter().map(|&displacement| Vec3::from(displacement).length()).fold(0.0, f32::max)
}

pub fn is_heard(scene: &Scene, mode: &Mode) -> bool {
    scene.patch.mics.iter().zip(&scene.mic_masses).any(|(mic, &mass)| {
        let toward_mic = (DVec3::from(mic.position) - scene.positions[mass]).normalize_or_zero().as_vec3();
        mic.surface || toward_mic.dot(mode.shape[mass].into()).abs() > AUDIBLE_SHARE * widest(&mode.shape)
    })
}

/// A line for each mode: its number, its frequency, its ratio to the lowest, and how long it rings.
pub fn labels(scene: &Scene, modes: &[Mode]) -> Vec<String> {
    let label = |(index, mode): (usize, &Mode)| {
        let hertz = format::hertz(mode.hz as f32);
        let ratio = format::number(mode.hz / modes[0].hz, 2);
        let unheard = if is_heard(scene, mode) { "" } else { ", unheard" };
        format!("{}: {hertz}, ×{ratio}, {}{unheard}", index + 1, describe_decay(mode.t60))
    };
    modes.iter().enumerate().map(label).collect()
}

fn describe_decay(seconds: f64) -> String {
    if seconds < 10.0 {
        format::amount(seconds, 2, "s")
    } else if seconds < ENDLESS_SECONDS {
        format::amount(seconds, 0, "s")
    } else {
        "for ever".into()
    }
}
