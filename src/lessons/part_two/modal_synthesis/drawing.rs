//! The string or plate, and its mallet.

use glam::{Vec2, Vec3, vec2};

use super::model::Instrument;
use super::plate::{COLUMNS, LAYER};
use crate::diagram::layers::{Apparatus, mallet_at};
use crate::diagram::{Ink, Model, Pen, Rect, Track, View};

/// From the spot that it strikes to the mallet, in pixels.
pub const MALLET_LIFT: Vec2 = vec2(0.0, -40.0);
/// The picture stretches depth by this, to open up the plate's surface.
const DEPTH: f32 = 1.5;

/// Returns where on the canvas each of the object's spots is.
pub fn instrument(pen: &Pen, scene: Rect, instrument: &Instrument, model: &Model) -> Vec<Vec2> {
    let object = &instrument.object;
    // Soft strikes and fading notes are enlarged more, so that they can still be seen.
    let loudness = model.tape.peak(Track::Left, 0.02).max(0.01);
    let boost = (0.3 / loudness).sqrt().clamp(0.8, 2.5);
    let magnify = (0.15 / instrument.swing_metres() as f32 * boost).max(1.0);
    let reach = if object.is_plate { vec2(1.42, 0.62) } else { vec2(1.06, 0.3) };
    let view = View { depth: DEPTH, ..View::around(scene, reach).magnified(magnify) };
    if object.is_plate {
        plate(pen, view, model);
    } else {
        Apparatus::for_average(&model.patch, 0.03).draw(pen, view, model, 0);
    }

    let points: Vec<Vec2> =
        object.spots.iter().map(|&mass| view.mass(model.rest[mass], Vec3::ZERO)).collect();
    let spot = points[object.spot];
    pen.dashed(&[spot + MALLET_LIFT, spot], 1.5, Ink::MalletText);
    pen.disc(spot, 3.5, Ink::MalletText);
    mallet_at(pen, spot + MALLET_LIFT, Vec2::Y, 10.0);
    points
}

/// Each tile is tinted by how far it swings.
fn plate(pen: &Pen, view: View, model: &Model) {
    let still = |mass: usize| view.mass(model.rest[mass], Vec3::ZERO);
    let [back_left, back_right, front_right, front_left] = [0, COLUMNS - 1, LAYER - 1, LAYER - COLUMNS];
    for (from, to, opacity) in [(front_left, front_right, 0.85), (front_right, back_right, 0.6)] {
        pen.shape(&[from, to, to + LAYER, from + LAYER].map(still), Ink::Spring.faded(opacity));
    }

    let surface: Vec<Vec2> =
        (0..LAYER).map(|mass| view.mass(model.rest[mass], model.sharp_pose(0)[mass].into())).collect();
    let swing = |mass| model.displacements(0, mass).fold(0.0, |most, moved| moved.y.abs().max(most));
    let swings: Vec<f32> = (0..LAYER).map(swing).collect();
    for first in (0..LAYER - COLUMNS).filter(|mass| mass % COLUMNS < COLUMNS - 1) {
        let tile = [first, first + 1, first + COLUMNS + 1, first + COLUMNS];
        let swing = tile.iter().map(|&mass| swings[mass]).sum::<f32>() / 4.0 * view.magnify;
        pen.shape(&tile.map(|mass| surface[mass]), Ink::Mass.faded(0.14 + (4.0 * swing).min(0.55)));
    }

    grid(pen, &surface, 1.2, 0.9);
    pen.line(&[back_left, back_right, front_right, front_left, back_left].map(still), 3.0, Ink::Spring);
}

/// Joins the points of one layer along its rows and its columns.
fn grid(pen: &Pen, points: &[Vec2], width: f32, opacity: f32) {
    let mut lines: Vec<Vec<Vec2>> = points.chunks(COLUMNS).map(<[_]>::to_vec).collect();
    for column in 0..COLUMNS {
        lines.push(points[column..].iter().copied().step_by(COLUMNS).collect());
    }
    pen.lines(lines.iter().map(Vec::as_slice), width, Ink::Mass.faded(opacity));
}
