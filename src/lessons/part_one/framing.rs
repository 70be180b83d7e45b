//! Keeps a ball in the picture when it swings further than it can be dragged, as it can when its energy moves from one
//! direction into another.

use glam::{Vec2, vec2};

use crate::diagram::{Ink, Model, Pen, Rect, View};

/// The picture closes in again by this share each second, which is too slow to pump with the swing.
const CLOSING_RATE: f32 = 0.04;

#[derive(Default)]
pub struct Framing {
    /// The furthest that the ball has lately been from the middle, along each axis.
    farthest: Vec2,
    seconds: f32,
}

impl Framing {
    /// How far from the middle the picture must reach, to hold a `usual` reach and the mass with this index.
    pub fn reach(&mut self, usual: Vec2, model: &Model, mass: usize) -> Vec2 {
        let elapsed = model.seconds - std::mem::replace(&mut self.seconds, model.seconds);
        let place = (model.rest[mass] + model.centre(0, mass)).truncate();
        self.farthest = place.abs().max(self.farthest * (1.0 - CLOSING_RATE * elapsed));
        usual.max(self.farthest)
    }
}

/// Squared paper, against which motion in any direction can be judged.
pub fn draw_squares(pen: &Pen, view: View, rect: Rect) {
    const METRES: f32 = 0.25;
    let [near, far] = [rect.corner, rect.at(1.0, 1.0)];
    let mut lines = Vec::new();
    for square in -24..=24_i8 {
        let Vec2 { x, y } = view.point(Vec2::splat(METRES * f32::from(square)));
        if (near.x..far.x).contains(&x) {
            lines.push([vec2(x, near.y), vec2(x, far.y)]);
        }
        if (near.y..far.y).contains(&y) {
            lines.push([vec2(near.x, y), vec2(far.x, y)]);
        }
    }
    pen.lines(lines.iter().map(|line| &line[..]), 1.0, Ink::Rule.faded(0.6));
}
