//! The bent or ringing object, its still places, and the bars of its modes.

use glam::{Vec2, Vec3, vec2};

use super::model::{FULL_BAR, Shape};
use super::objects::{MAGNIFY, MEMBRANE_COLUMNS, MEMBRANE_ROWS, Object};
use crate::diagram::layers::{Apparatus, Figure};
use crate::diagram::{Align, Ink, Model, Pen, Rect, View};
use crate::lessons::bars::Bars;

const BEAD_RADIUS_METRES: f32 = 0.06;

pub fn view(scene: Rect, object: Object) -> View {
    if object == Object::Membrane {
        // It is opened out, with lower swings, so that its rows do not hide each other.
        View { depth: 1.9, ..View::around(scene, vec2(1.46, 0.66)).magnified(0.5 * MAGNIFY) }
    } else {
        View::around(scene, vec2(1.08, 0.5)).magnified(MAGNIFY)
    }
}

/// Where a mass is on the canvas when it has a height.
pub fn point(view: View, shape: &Shape, mass: usize, height: f32) -> Vec2 {
    view.mass(shape.rest[mass], Vec3::Y * height / MAGNIFY)
}

fn bent_points(view: View, shape: &Shape) -> Vec<Vec2> {
    shape.heights.iter().enumerate().map(|(mass, &height)| point(view, shape, mass, height)).collect()
}

/// The object standing in the shape.
pub fn posed(pen: &Pen, view: View, shape: &Shape, model: &Model) {
    let figure = Figure {
        patch: &model.patch,
        ends: &model.ends,
        scale: view.scale,
        rest: (0..shape.rest.len()).map(|mass| point(view, shape, mass, 0.0)).collect(),
        poses: vec![bent_points(view, shape)],
    };
    Apparatus::for_average(&model.patch, BEAD_RADIUS_METRES).paint(pen, &figure);
}

/// The object in motion, over an outline of the shape that it was let go from.
pub fn released(pen: &Pen, view: View, shape: &Shape, model: &Model, chosen_mass: usize) {
    let points = bent_points(view, shape);
    let outline: Vec<[Vec2; 2]> = model.ends.iter().map(|ends| ends.map(|end| points[end])).collect();
    pen.lines(outline.iter().map(|line| &line[..]), 1.5, Ink::Wave.faded(0.45));
    Apparatus::for_average(&model.patch, BEAD_RADIUS_METRES).draw(pen, view, model, 0);
    pen.ring(points[chosen_mass], 8.0, 2.0, Ink::Wave);
}

/// Marks where a string stays still in a mode, and returns how many such points there are.
pub fn still_points(pen: &Pen, view: View, shape: &Shape, mode: usize) -> usize {
    let places = shape.still_points(mode, &shape.beads);
    for &place in &places {
        let point = view.mass(place, Vec3::ZERO);
        pen.dashed(&[point - vec2(0.0, 26.0), point + vec2(0.0, 26.0)], 1.5, Ink::Net);
        pen.disc(point, 4.5, Ink::Net);
    }
    places.len()
}

/// Brackets one whole wave of a string's mode. The first mode has only half of one, and gets no bracket.
pub fn wavelength(pen: &Pen, view: View, mode: usize) {
    if mode > 0 {
        let [from, to] = [-1.0, -1.0 + 4.0 / (mode + 1) as f32].map(|x| view.point(vec2(x, -0.42)));
        pen.line(&[from - 7.0 * Vec2::Y, from, to, to - 7.0 * Vec2::Y], 2.0, Ink::OtherWave);
        pen.text("wavelength", from.midpoint(to) + 10.0 * Vec2::Y, Align::Centre, Ink::OtherWave);
    }
}

/// Marks where the membrane stays still in a mode, and returns how many such lines there are.
pub fn still_lines(pen: &Pen, view: View, shape: &Shape, mode: usize) -> usize {
    let first_row = &shape.beads[..MEMBRANE_COLUMNS];
    let first_column: Vec<usize> =
        (0..MEMBRANE_ROWS).map(|row| shape.beads[row * MEMBRANE_COLUMNS]).collect();
    let mut lines = Vec::new();
    for place in shape.still_points(mode, first_row) {
        lines.push([place.with_z(-0.8), place.with_z(0.8)]);
    }
    for place in shape.still_points(mode, &first_column) {
        lines.push([place.with_x(-1.0), place.with_x(1.0)]);
    }
    for line in &lines {
        pen.line(&line.map(|end| view.mass(end, Vec3::ZERO)), 3.0, Ink::Net);
    }
    lines.len()
}

/// The bars of the shape. With the model of its `motion`, they are faint behind the bars of that.
pub fn bars(pen: &Pen, rect: Rect, shape: &Shape, motion: Option<&Model>) -> Bars {
    let at_release = shape.bars();
    let bars = Bars::frame(pen, rect, "Modes", at_release.len(), -1.0);
    bars.offer(pen, "Share at release (of a full bar)", &at_release, |value| value);
    let Some(model) = motion else {
        bars.draw(pen, &at_release, 1.0);
        return bars;
    };
    let mut now = shape.basis.measure(model);
    for (value, start) in now.iter_mut().zip(&at_release) {
        *value = *value * MAGNIFY / FULL_BAR;
        // The width of a blur has no sign, so its bar keeps to the side that it started on.
        if model.is_blurred(0) {
            *value = value.copysign(*start);
        }
    }
    bars.draw(pen, &at_release, 0.25);
    bars.draw(pen, &now, 1.0);
    bars
}

pub fn knob(pen: &Pen, at: Vec2) {
    pen.disc(at, 8.0, Ink::Card);
    pen.ring(at, 7.0, 2.5, Ink::Wave);
}
