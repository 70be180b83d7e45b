//! Anchors, springs and masses, sharp when they are slow and blurred when they are fast.

use glam::{Vec2, Vec3, vec2};

use super::coil::Coil;
use crate::diagram::{Ink, Model, Pen, Rect, View};

/// How a patch is drawn. Lengths are in the patch's metres.
#[derive(Clone, Copy)]
pub struct Apparatus {
    /// The radius of a mass of `kilograms`. Others follow by volume.
    pub radius: f32,
    pub kilograms: f32,
    /// The stiffness of a spring of ordinary thickness.
    pub stiffness: f32,
}

impl Apparatus {
    /// Sized for the patch's average mass and spring.
    pub fn for_average(model: &Model, radius: f32) -> Self {
        let mean = |values: Vec<f64>| (values.iter().sum::<f64>() / values.len() as f64) as f32;
        Self {
            radius,
            kilograms: mean(model.patch.masses.iter().filter_map(|mass| mass.mass).collect()),
            stiffness: mean(model.patch.springs.iter().map(|spring| spring.stiffness).collect()),
        }
    }

    /// In pixels. An anchor has none.
    pub fn radius_of(&self, view: View, model: &Model, mass: usize) -> f32 {
        let kilograms = model.patch.masses[mass].mass.unwrap_or(0.0) as f32;
        self.radius * view.scale * (kilograms / self.kilograms).cbrt()
    }

    pub fn draw(&self, pen: &Pen, view: View, model: &Model, voice: usize) {
        let masses = 0..model.rest.len();
        let place = |pose: &[[f32; 3]]| -> Vec<Vec2> {
            model.rest.iter().zip(pose).map(|(&rest, &moved)| view.mass(rest, moved.into())).collect()
        };
        let poses: Vec<Vec<Vec2>> = model.poses(voice).map(place).collect();
        let middle: Vec<Vec2> =
            masses.clone().map(|mass| view.mass(model.rest[mass], model.centre(voice, mass))).collect();
        let radii: Vec<f32> = masses.clone().map(|mass| self.radius_of(view, model, mass)).collect();
        let size = self.radius * view.scale;

        let farthest_from = |pose: &[Vec2]| {
            let distance =
                |other: &[Vec2]| other.iter().zip(pose).map(|(a, b)| a.distance_squared(*b)).sum::<f32>();
            poses.iter().max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&middle)
        };
        let extremes = [farthest_from(&middle), farthest_from(farthest_from(&middle))];
        let swing = extremes[0].iter().zip(extremes[1]).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
        let blur = (swing / (1.5 * size)).min(1.0);

        let mut wires = Vec::new();
        for (spring, &ends) in model.ends.iter().enumerate() {
            let coil = self.coil(view, model, spring);
            let leads = ends.map(|end| radii[end].max(0.6 * size) + 0.2 * size);
            if coil.turns == 0 {
                wires.push(ends);
            } else if blur > 0.05 {
                extremes
                    .iter()
                    .for_each(|pose| coil.draw(pen, ends.map(|end| pose[end]), leads, 0.22 * blur));
            }
            coil.draw(
                pen,
                ends.map(|end| middle[end]),
                leads,
                1.0 - if coil.turns == 0 { 0.9 } else { 0.55 } * blur,
            );
        }
        for pose in poses.iter().filter(|_| blur > 0.05 && !wires.is_empty()) {
            let segments: Vec<[Vec2; 2]> = wires.iter().map(|ends| ends.map(|end| pose[end])).collect();
            pen.lines(segments.iter().map(|segment| &segment[..]), 1.2, Ink::Spring.faded(0.3 * blur));
        }

        for mass in masses {
            if model.patch.masses[mass].fixed {
                anchor(pen, middle[mass], (0.72 * size).clamp(2.5, 19.0));
                continue;
            }
            if blur > 0.05 {
                let mut path: Vec<Vec2> = poses.iter().map(|pose| pose[mass]).collect();
                path.push(path[0]);
                pen.line(&path, 2.0 * radii[mass], Ink::Mass.faded(0.26));
                let far = |from: Vec2| {
                    path.iter().copied().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
                };
                let end = far(middle[mass]).unwrap_or_default();
                [end, far(end).unwrap_or_default()]
                    .into_iter()
                    .for_each(|end| pen.ball(end, radii[mass], 0.55 * blur));
            }
            if blur < 1.0 {
                pen.ball(middle[mass], radii[mass], 1.0 - blur);
            }
        }
    }

    fn coil(&self, view: View, model: &Model, spring: usize) -> Coil {
        let [from, to] = model.ends[spring].map(|end| view.mass(model.rest[end], Vec3::ZERO));
        let size = self.radius * view.scale;
        let radius = 0.55 * size;
        let turns = ((from.distance(to) - 2.0 * size) / (1.05 * radius)) as usize;
        let thickness = (model.patch.springs[spring].stiffness as f32 / self.stiffness).powf(0.4);
        let is_legible = turns >= 3 && radius >= 4.0;
        Coil {
            turns: if is_legible { turns.min(12) } else { 0 },
            radius,
            wire: (0.1 * size).max(1.3) * thickness,
        }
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
