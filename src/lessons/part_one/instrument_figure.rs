//! One voice of a preset. It has too many masses to draw as balls on coils, so they are dots on lines.

use glam::{Vec2, Vec3, vec2};
use sproing_core::analysis::played_masses;

use crate::diagram::{Ink, Model, Pen, Rect, View};

/// How far up the screen a metre of depth leads.
const TILT: f32 = 0.3;
/// The room that is left for the swing, above and below, in metres.
const WIDEST_SWING: f32 = 0.2;
/// A note at full velocity swings by about this share of the patch's full scale.
const FULL_SWING: f32 = 0.25;
/// Between its extremes a blur has this many poses, or with many springs fewer.
const MOST_POSES: usize = 8;
const MOST_LINES: usize = 600;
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
        let place = |pose: &[[f32; 3]], mass: usize| {
            // The air in a marimba's tube swings far wider than any bar, and would leave the panel.
            let moved = (magnify * Vec3::from(pose[mass])).clamp_length_max(1.3 * WIDEST_SWING);
            view.point(flatten(model.rest[mass] + moved))
        };
        let stroke =
            |lines: &[[Vec2; 2]], width, paint| pen.lines(lines.iter().map(|line| &line[..]), width, paint);

        let wanted = if pen.is_hurried { 0 } else { (MOST_LINES / self.springs.len()).min(MOST_POSES) };
        let poses = shown_poses(model, voice, wanted);
        let opacity = (poses.len() as f32).sqrt().recip();
        let dot = (0.03 * view.scale).max(2.4);
        for pose in &poses {
            let springs: Vec<[Vec2; 2]> =
                self.springs.iter().map(|ends| ends.map(|end| place(pose, end))).collect();
            stroke(&springs, 1.0, Ink::Spring.faded(0.6 * opacity));
        }
        for pose in &poses {
            let points = self.free_masses.iter().map(|&mass| place(pose, mass));
            let dots: Vec<[Vec2; 2]> = points.map(|point| [point, point + DOT_PIXELS]).collect();
            stroke(&dots, dot, Ink::Mass.faded(opacity));
        }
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

/// In a blur: the two poses that are furthest apart, and up to `others` more.
fn shown_poses(model: &Model, voice: usize, others: usize) -> Vec<&[[f32; 3]]> {
    let all: Vec<&[[f32; 3]]> = model.poses(voice).collect();
    if all.len() == 1 {
        return all;
    }
    let furthest_from = |start: &[[f32; 3]]| {
        let distance = |pose: &[[f32; 3]]| -> f32 {
            pose.iter()
                .zip(start)
                .map(|(&here, &there)| Vec3::from(here).distance_squared(there.into()))
                .sum()
        };
        all.iter().copied().max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(all[0])
    };
    let first = furthest_from(all[0]);
    let mut shown = vec![first, furthest_from(first)];
    shown.extend((0..others).map(|number| all[number * all.len() / others]));
    shown
}
