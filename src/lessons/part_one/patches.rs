//! The patches that more than one lesson uses.

use glam::{Vec2, vec2};
use sproing_core::builders::beaded_string;
use sproing_core::{Mallet, Mass, Mic, Patch, Spring};

use crate::diagram::layers::Apparatus;
use crate::diagram::single_patch::{Part, PartHandle, Reach};
use crate::diagram::{Ink, Pen, Rect, View};

/// In every patch built round one mass, it comes first.
pub const BALL: usize = 0;
pub const GRAM: f64 = 0.001;
/// With one gram, this gives 220 Hz.
pub const A3_STIFFNESS: f64 = 1910.7554;
/// A silent patch's full scale only decides when it sleeps: once it moves less than 2 mm, under a pixel.
pub const SILENT_FULL_SCALE: Option<f64> = Some(60.0);

/// A mass at the origin, on equal springs from anchors at these places. `slack` is each spring's rest
/// length over its span.
pub fn ball_on_springs(name: &str, kilograms: f64, stiffness: f64, slack: f64, anchors: &[Vec2]) -> Patch {
    let mut patch = Patch::new(name);
    patch.masses.push(Mass::free("ball", [0.0; 3], kilograms));
    for (index, place) in anchors.iter().map(|place| place.as_dvec2()).enumerate() {
        let id = format!("anchor {}", index + 1);
        patch.masses.push(Mass::anchor(&id, place.extend(0.0).into()));
        patch.springs.push(Spring::new(&id, "ball", stiffness).with_rest_length(slack * place.length()));
    }
    patch
}

pub fn ball_handle(reach: Reach, tap: Vec2) -> PartHandle {
    PartHandle::new(Part::Mass { index: BALL, tap }, "Ball", reach).with_hint("Pull me")
}

/// The mass that hangs from one spring in the first lessons.
pub mod hanging {
    use super::*;

    pub const PULL: f32 = 0.5;
    pub const LOOK: Apparatus =
        Apparatus { radius: 0.17, kilograms: GRAM as f32, stiffness: A3_STIFFNESS as f32 };

    /// One gram at 220 Hz, which falls 60 dB in `seconds`.
    pub fn patch(name: &str, seconds: f64) -> Patch {
        let mut patch = ball_on_springs(name, GRAM, A3_STIFFNESS, 1.0, &[Vec2::Y]);
        patch.damping = 1000_f64.ln() / seconds;
        patch.mics.push(Mic::new("ball", [0.0, 0.5, 0.0]));
        patch.full_scale = Some(0.85);
        patch
    }

    pub fn handle() -> PartHandle {
        ball_handle(Reach::either_way(vec2(0.0, PULL)), vec2(0.0, -0.4))
    }

    /// Draws the beam that it hangs from and a ruled wall behind it, and returns where it is to be drawn.
    pub fn stand(pen: &Pen, rect: Rect) -> View {
        let view = View::fit(rect, vec2(-0.28, -0.78), vec2(0.28, 1.1));
        let across = |y: f32| [0.0, 1.0].map(|side| rect.at(side, 0.0).with_y(view.point(vec2(0.0, y)).y));
        for quarter in -2..4_i8 {
            pen.line(&across(f32::from(quarter) / 4.0), 1.0, Ink::Rule.faded(0.7));
        }
        let [corner, _] = across(1.1);
        pen.rounded(Rect { corner, size: vec2(rect.size.x, 0.1 * view.scale) }, 5.0, Ink::Loss.faded(0.35));
        view
    }
}

/// Six beads with harmonic partials, a mallet over the first and a microphone over the last.
pub fn little_string(name: &str, pitch_hz: f64) -> Patch {
    let mut patch = beaded_string(name, pitch_hz, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    let mut mallet = Mallet::new("bead 1", [0.0, -1.0, 0.0]);
    mallet.hardness = 0.75;
    mallet.impulse = Some(0.000_12 * pitch_hz);
    patch.exciters.push(mallet.into());
    patch.mics.push(Mic::new("bead 6", [patch.masses[6].position[0], 0.5, 0.0]));
    patch.damping = 1.2;
    patch.internal_friction = 0.003 / pitch_hz.powi(2);
    patch.full_scale = Some(0.0122);
    patch
}
