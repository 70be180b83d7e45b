//! The hanging scenes, and the taut chain with its graphs.

use glam::{DVec3, Vec2, vec2};

use super::hanging::Hanging;
use super::patches::{MAGNIFY, PITCH_HZ};
use crate::diagram::layers::{Apparatus, Figure, Spectrum, scope, target};
use crate::diagram::{Ink, Layer, Layers, Model, Panels, Pen, Rect, View};

/// Where a scene was drawn.
#[derive(Default)]
pub struct Placed {
    pub view: View,
    /// Each mass's point on the canvas. There are none until the scene has been drawn.
    pub points: Vec<Vec2>,
}

pub fn hanging(pen: &Pen, stage: Rect, hanging: &Hanging, bead_radius: f32) -> Placed {
    let Hanging { patch, bodies, .. } = hanging;
    let view = View::fit(stage, vec2(-1.06, -1.3), vec2(1.06, 0.1));
    let beam = Rect {
        corner: view.point(vec2(0.0, 0.1)).with_x(stage.corner.x),
        size: stage.size.with_y(0.1 * view.scale),
    };
    pen.rounded(beam, 5.0, Ink::Loss.faded(0.35));
    let place = |position: DVec3| view.point(position.as_vec3().truncate());
    let points: Vec<Vec2> = bodies.positions.iter().copied().map(place).collect();
    let ends: Vec<[usize; 2]> = bodies.ties.iter().map(|tie| tie.ends).collect();
    let rest = patch.masses.iter().map(|mass| place(mass.position.into())).collect();
    let figure = Figure { patch, ends: &ends, scale: view.scale, rest, poses: vec![points.clone()] };
    Apparatus::for_average(patch, bead_radius).paint(pen, &figure);
    Placed { view, points }
}

pub fn taut(
    pen: &Pen,
    stage: Rect,
    layers: Layers,
    model: &Model,
    spectrum: &Spectrum,
    bead_radius: f32,
) -> Placed {
    let panels = Panels::under(stage, 0.45, layers, &[Layer::Wave, Layer::Spectrum]);
    let view = View::around(panels.scene, vec2(1.06, 0.38)).magnified(MAGNIFY);
    Apparatus::for_average(&model.patch, bead_radius).draw(pen, view, model, 0);
    if let Some(rect) = panels.of(Layer::Wave) {
        scope(pen, rect, model);
    }
    if let Some(rect) = panels.of(Layer::Spectrum) {
        let plot = spectrum.draw_against(pen, rect, PITCH_HZ as f32);
        if layers.has(Layer::Target) {
            target::mark(pen, &plot, 4.0 * PITCH_HZ as f32);
        }
    }
    let points =
        (0..model.rest.len()).map(|mass| view.mass(model.rest[mass], model.centre(0, mass))).collect();
    Placed { view, points }
}
