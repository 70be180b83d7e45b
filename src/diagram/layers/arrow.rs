use glam::{Vec2, vec2};

use crate::diagram::canvas::{Ink, Pen};

/// An arrow along `span`, edged with the background so that it reads over anything.
pub fn arrow(pen: &Pen, from: Vec2, span: Vec2, width: f32, ink: Ink) {
    let length = span.length();
    if length < 1.5 {
        return;
    }
    let head = (3.2 * width).min(length);
    let neck = length - head;
    let half = (width / 2.0).min(head / 4.0);
    let barb = 0.48 * head;
    let outline = [
        (0.0, half),
        (neck, half),
        (neck, barb),
        (length, 0.0),
        (neck, -barb),
        (neck, -half),
        (0.0, -half),
        (0.0, half),
    ]
    .map(|(x, y)| vec2(x, y));
    pen.turned(from, span, || {
        pen.line(&outline, 3.0, Ink::Card.faded(0.9));
        pen.shape(&outline, ink);
    });
}
