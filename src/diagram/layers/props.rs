//! Microphones and mallets.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};

use super::arrow::arrow;
use crate::diagram::canvas::{Ink, Pen, Rect, View, flip};
use crate::diagram::model::Model;
use crate::diagram::single_patch::{PartHandle, Reach};

/// Where a handle's mass rests, and where the handle is.
fn places(view: View, model: &Model, handle: &PartHandle) -> (Vec2, Vec2) {
    let rest = handle.part.origin(model).truncate();
    (view.point(rest), view.point(rest + handle.offset(model, view.magnify)))
}

/// The track that a handle can be dragged along.
pub fn orbit(pen: &Pen, view: View, model: &Model, handle: &PartHandle) {
    let Reach::Arc { radius, spread } = handle.reach else { return };
    let (centre, _) = places(view, model, handle);
    let point =
        |step| centre + radius * view.scale * flip(Vec2::from_angle(FRAC_PI_2 + spread * step as f32 / 32.0));
    pen.dashed(&(-32..=32).map(point).collect::<Vec<_>>(), 1.2, Ink::Spring.faded(0.45));
}

/// A microphone pointing at its mass. `size` is the radius of its head in pixels.
pub fn mic(pen: &Pen, view: View, model: &Model, handle: &PartHandle, size: f32, ink: Ink) {
    let (mass, place) = places(view, model, handle);
    mic_at(pen, place, mass, size, ink);
}

pub fn mic_at(pen: &Pen, place: Vec2, mass: Vec2, size: f32, ink: Ink) {
    let unit = |x: f32, y: f32| size * vec2(x, y);
    pen.turned(place, mass - place, || {
        let body = [unit(0.0, 0.62), unit(-2.3, 0.36), unit(-2.3, -0.36), unit(0.0, -0.62), unit(0.0, 0.62)];
        pen.shape(&body, Ink::Text);
        pen.line(&body, 0.16 * size, Ink::Text);
        pen.line(&[unit(-1.3, 0.0), unit(-0.85, 0.0)], 0.26 * size, ink);
        pen.disc(unit(0.7, 0.0), size, ink);
        let grille = Ink::Card.faded(0.55);
        for across in [-0.42_f32, 0.0, 0.42] {
            let half = (0.62 - across * across).sqrt();
            pen.line(&[unit(0.7 - half, across), unit(0.7 + half, across)], 0.08 * size, grille);
            pen.line(&[unit(0.7 + across, -half), unit(0.7 + across, half)], 0.08 * size, grille);
        }
        pen.line(&[unit(-0.12, 0.74), unit(-0.12, -0.74)], 0.3 * size, Ink::Text);
    });
}

/// A mallet aimed at its mass. It leans in, and an arrow grows, by the force that it is applying now.
/// `effort` is that force as a share of the most it will reach.
pub fn mallet(pen: &Pen, view: View, model: &Model, handle: &PartHandle, size: f32, effort: f32) {
    let (mass, place) = places(view, model, handle);
    let aim = (mass - place).normalize_or_zero();
    let gap = mass.distance(place);
    pen.dashed(&[place, mass], 1.5, Ink::MalletText.faded(0.7));
    let lean = 0.16 * gap * effort.clamp(-1.0, 1.0);
    mallet_at(pen, place + aim * lean, aim, size);
    let struck = handle.part.mass(model);
    let tail = view.mass(model.rest[struck], model.sharp_pose(0)[struck].into());
    arrow(pen, tail, 0.8 * gap * effort * aim, 0.5 * size, Ink::Mallet);
}

pub fn mallet_at(pen: &Pen, place: Vec2, aim: Vec2, size: f32) {
    // The shaft hangs on whichever side is nearer the top, clear of what lies below.
    let side = if aim.x >= 0.0 { -1.0 } else { 1.0 };
    pen.turned(place, aim, || {
        pen.line(&[Vec2::ZERO, vec2(0.0, 3.1 * side * size)], 0.42 * size, Ink::Loss);
        let head = Rect { corner: -size * vec2(1.15, 0.72), size: size * vec2(2.3, 1.44) };
        pen.rounded(head.inset(-1.5, -1.5, -1.5, -1.5), 0.45 * size + 1.5, Ink::MalletText);
        pen.rounded(head, 0.45 * size, Ink::Mallet);
        for band in [-0.62, 0.62] {
            pen.line(&[size * vec2(band, -0.7), size * vec2(band, 0.7)], 1.2, Ink::MalletText.faded(0.6));
        }
    });
}
