//! One voice of a preset. It has too many masses to draw as balls on coils, so they are dots on lines.

use glam::{Vec2, Vec3, vec2};
use sproing_core::analysis::played_masses;

use crate::diagram::layers::spring_envelopes;
use crate::diagram::{Ink, Model, Pen, Rect, View};

/// How far up the screen a metre of depth leads.
const TILT: f32 = 0.3;
/// The room that is left for the swing, above and below, in metres.
const WIDEST_SWING: f32 = 0.3;
/// A note at full velocity swings by about this share of the patch's full scale.
const FULL_SWING: f32 = 0.25;
/// A line this short is drawn as a dot. Many such lines take one stroke, which is far quicker than many discs.
const DOT_PIXELS: f32 = 0.01;

/// What each voice has a copy of. A body is shared, and so left out.
pub struct InstrumentFigure {
    pub name: String,
    free_masses: Vec<usize>,
    anchors: Vec<usize>,
    springs: Vec<[usize; 2]>,
    /// The corners of its outline at rest, as it is seen.
    low: Vec2,
    high: Vec2,
}

fn flatten(position: Vec3) -> Vec2 {
    vec2(position.x, position.y - TILT * position.z)
}

impl InstrumentFigure {
    pub fn of(model: &Model) -> Self {
        let is_played = played_masses(&model.patch);
        let masses = (0..is_played.len()).filter(|&mass| is_played[mass]);
        let outline = masses.clone().map(|mass| flatten(model.rest[mass]));
        let (anchors, free_masses) = masses.partition(|&mass| model.patch.masses[mass].fixed);
        Self {
            name: model.patch.name.clone(),
            free_masses,
            anchors,
            springs: model
                .ends
                .iter()
                .copied()
                .filter(|ends| ends.iter().all(|&end| is_played[end]))
                .collect(),
            low: outline.clone().fold(Vec2::MAX, Vec2::min),
            high: outline.fold(Vec2::MIN, Vec2::max),
        }
    }

    pub fn draw(&self, pen: &Pen, scene: Rect, model: &Model, voice: usize) {
        let margin = vec2(0.1, 0.7 * WIDEST_SWING);
        let view = View::fit(scene, self.low - margin, self.high + margin);
        let magnify = self.magnification(model, voice);
        let place = |pose: &[[f32; 3]]| -> Vec<Vec2> {
            // The air in a marimba's tube swings far wider than any bar, and would leave the panel.
            let shown =
                |moved: &[f32; 3]| (magnify * Vec3::from(*moved)).clamp_length_max(1.3 * WIDEST_SWING);
            model
                .rest
                .iter()
                .zip(pose)
                .map(|(rest, moved)| view.point(flatten(rest + shown(moved))))
                .collect()
        };
        if model.is_blurred(voice) {
            spring_envelopes(
                pen,
                &model.poses(voice).step_by(2).map(place).collect::<Vec<_>>(),
                &self.springs,
            );
        }

        let points = place(model.sharp_pose(voice));
        let springs: Vec<[Vec2; 2]> = self.springs.iter().map(|ends| ends.map(|end| points[end])).collect();
        pen.lines(springs.iter().map(|line| &line[..]), 1.0, Ink::Spring);
        let dot = (0.022 * view.scale).max(2.2);
        let dots: Vec<[Vec2; 2]> =
            self.free_masses.iter().map(|&mass| [points[mass], points[mass] + DOT_PIXELS]).collect();
        pen.lines(dots.iter().map(|line| &line[..]), dot, Ink::Mass);
        for &anchor in &self.anchors {
            let corner = view.point(flatten(model.rest[anchor])) - 0.9 * dot;
            pen.rounded(Rect { corner, size: Vec2::splat(1.8 * dot) }, 0.4 * dot, Ink::Spring);
        }
    }

    /// The ear follows a fading note far further down than the eye could, so in a blur quiet motion is enlarged more.
    fn magnification(&self, model: &Model, voice: usize) -> f32 {
        let full_swing = FULL_SWING * model.full_scale;
        if !model.is_blurred(voice) {
            return WIDEST_SWING / full_swing;
        }
        let swing = |&mass: &usize| model.displacements(voice, mass).map(Vec3::length).fold(0.0, f32::max);
        let mean_swing = self.free_masses.iter().map(swing).sum::<f32>() / self.free_masses.len() as f32;
        let share = (1.5 * mean_swing / full_swing).max(1e-3);
        WIDEST_SWING / full_swing / share.powf(0.85).max(share)
    }
}
