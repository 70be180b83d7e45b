//! Anchors, springs and masses in one sharp pose, over a faint envelope of their swing if that is fast.

use glam::{Vec2, vec2};
use sproing_core::Patch;

use super::coil::Coil;
use super::envelope::{ball_envelope, spring_envelopes};
use crate::diagram::canvas::{Ink, Pen, Rect, View};
use crate::diagram::model::Model;

/// With more masses than this, they have no envelopes of their own, so that a row of them reads as a string.
const MOST_ENVELOPED_MASSES: usize = 5;

/// How a patch is drawn. Lengths are in the patch's metres.
#[derive(Clone, Copy)]
pub struct Apparatus {
    /// The radius of a mass of `kilograms`. Others follow by volume.
    pub radius: f32,
    pub kilograms: f32,
    /// The stiffness of a spring of ordinary thickness.
    pub stiffness: f32,
}

/// Where a patch's masses are on the canvas.
pub struct Figure<'a> {
    pub patch: &'a Patch,
    /// The masses that each spring joins.
    pub ends: &'a [[usize; 2]],
    /// Pixels per metre.
    pub scale: f32,
    pub rest: Vec<Vec2>,
    /// The last is drawn sharply. Any before it are of a swing that is too fast to follow.
    pub poses: Vec<Vec<Vec2>>,
}

impl Apparatus {
    /// Sized for the patch's average mass and spring.
    pub fn for_average(patch: &Patch, radius: f32) -> Self {
        let mean =
            |values: Vec<f64>| (values.iter().sum::<f64>() / values.len().max(1) as f64).max(1e-12) as f32;
        Self {
            radius,
            kilograms: mean(patch.masses.iter().filter_map(|mass| mass.mass).collect()),
            stiffness: mean(patch.springs.iter().map(|spring| spring.stiffness).collect()),
        }
    }

    /// In pixels. An anchor has none.
    pub fn radius_of(&self, view: View, model: &Model, mass: usize) -> f32 {
        self.radius * view.scale * self.bulk(&model.patch, mass)
    }

    /// A mass's radius over the usual one.
    pub fn bulk(&self, patch: &Patch, mass: usize) -> f32 {
        let mass = &patch.masses[mass];
        match mass.mass {
            Some(kilograms) if !mass.fixed => (kilograms as f32 / self.kilograms).cbrt().clamp(0.4, 2.5),
            _ => 0.0,
        }
    }

    pub fn draw(&self, pen: &Pen, view: View, model: &Model, voice: usize) {
        self.draw_posed(pen, view, model, voice, model.sharp_pose(voice));
    }

    /// With `sharp` in place of the stroboscope's pose.
    pub fn draw_posed(&self, pen: &Pen, view: View, model: &Model, voice: usize, sharp: &[[f32; 3]]) {
        let place = |pose: &[[f32; 3]]| -> Vec<Vec2> {
            model.rest.iter().zip(pose).map(|(&rest, &moved)| view.mass(rest, moved.into())).collect()
        };
        let rest = place(&vec![[0.0; 3]; model.rest.len()]);
        let swing = model.poses(voice).filter(|_| model.is_blurred(voice));
        let poses = swing.chain([sharp]).map(place).collect();
        self.paint(pen, &Figure { patch: &model.patch, ends: &model.ends, scale: view.scale, rest, poses });
    }

    /// Leaves out contacts.
    pub fn paint(&self, pen: &Pen, figure: &Figure) {
        let Some((sharp, swing)) = figure.poses.split_last() else { return };
        let size = self.radius * figure.scale;
        let radius = |mass: usize| size * self.bulk(figure.patch, mass);
        let springs = || (0..figure.ends.len()).filter(|&spring| !figure.patch.springs[spring].contact);
        if !swing.is_empty() {
            let ends: Vec<[usize; 2]> = springs().map(|spring| figure.ends[spring]).collect();
            spring_envelopes(pen, &figure.poses, &ends);
            for mass in
                (0..sharp.len()).filter(|&mass| sharp.len() <= MOST_ENVELOPED_MASSES && radius(mass) > 0.0)
            {
                ball_envelope(pen, swing.iter().map(|pose| pose[mass]).collect(), radius(mass));
            }
        }
        for spring in springs() {
            let ends = figure.ends[spring];
            let leads = ends.map(|end| radius(end).max(0.6 * size) + 0.2 * size);
            self.coil(figure, spring).draw(pen, ends.map(|end| sharp[end]), leads, 1.0);
        }
        for (mass, &centre) in sharp.iter().enumerate() {
            if figure.patch.masses[mass].fixed {
                anchor(pen, centre, (0.72 * size).clamp(2.5, 19.0));
            } else {
                pen.ball(centre, radius(mass), 1.0);
            }
        }
    }

    fn coil(&self, figure: &Figure, spring: usize) -> Coil {
        let [from, to] = figure.ends[spring].map(|end| figure.rest[end]);
        let size = self.radius * figure.scale;
        let radius = (0.55 * size).max(2.4);
        // In a braced shape, coils would hide each other and the masses.
        let is_braced = figure.ends.len() > 12 && 2 * figure.ends.len() > 5 * figure.rest.len();
        let turns = if is_braced { 0 } else { ((from.distance(to) - 2.0 * size) / (1.1 * radius)) as usize };
        let thickness =
            (figure.patch.springs[spring].stiffness as f32 / self.stiffness).powf(0.4).clamp(0.4, 3.0);
        let wire = (0.1 * size).max(1.0) * thickness;
        Coil { turns: if turns >= 2 { turns.min(11) } else { 0 }, radius, wire, ink: Ink::Spring }
    }
}

/// A plate with a bolt in each corner.
fn anchor(pen: &Pen, centre: Vec2, half: f32) {
    pen.rounded(Rect { corner: centre - half, size: Vec2::splat(2.0 * half) }, 0.3 * half, Ink::Spring);
    if half < 7.0 {
        return;
    }
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        pen.disc(centre + 0.58 * half * corner, 0.15 * half, Ink::Card.faded(0.85));
    }
    pen.ring(centre, 0.26 * half, 0.12 * half, Ink::Card.faded(0.85));
}
