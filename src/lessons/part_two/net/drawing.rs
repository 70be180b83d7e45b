//! The hanging scenes, and the taut chain with its graphs.

use glam::{DVec3, Vec2, vec2};

use super::hanging::Hanging;
use super::patches::{MAGNIFY, PITCH_HZ};
use crate::diagram::layers::{Apparatus, Figure, Spectrum, scope};
use crate::diagram::{Model, Pen, Rect, View};

/// Where a scene was drawn.
#[derive(Default)]
pub struct Placed {
    pub view: View,
    /// Each mass's point on the canvas. There are none until the scene has been drawn.
    pub points: Vec<Vec2>,
}

pub fn hanging(pen: &Pen, stage: Rect, hanging: &Hanging, bead_radius: f32) -> Placed {
    let Hanging { patch, bodies, .. } = hanging;
    let view = View::fit(stage, vec2(-1.15, -1.62), vec2(1.15, 0.2));
    let place = |position: DVec3| view.point(position.as_vec3().truncate());
    let points: Vec<Vec2> = bodies.positions.iter().copied().map(place).collect();
    let ends: Vec<[usize; 2]> = bodies.ties.iter().map(|tie| tie.ends).collect();
    let rest = patch.masses.iter().map(|mass| place(mass.position.into())).collect();
    let figure = Figure { patch, ends: &ends, scale: view.scale, rest, poses: vec![points.clone()] };
    Apparatus::for_average(patch, bead_radius).paint(pen, &figure);
    Placed { view, points }
}

pub fn taut(pen: &Pen, stage: Rect, model: &Model, spectrum: &Spectrum, bead_radius: f32) -> Placed {
    let (upper, graph) = stage.above(0.36 * stage.size.y);
    let (scene, strip) = upper.above(if stage.is_wide() { 64.0 } else { 48.0 });
    let view = View::around(scene, vec2(1.08, 0.38)).magnified(MAGNIFY);
    Apparatus::for_average(&model.patch, bead_radius).draw(pen, view, model, 0);
    scope(pen, strip, model);
    spectrum.draw_against(pen, graph, PITCH_HZ as f32);
    let points =
        (0..model.rest.len()).map(|mass| view.mass(model.rest[mass], model.centre(0, mass))).collect();
    Placed { view, points }
}
