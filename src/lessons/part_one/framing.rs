//! Keeps a ball in the picture when it swings further than it can be dragged, as it can when its energy moves from one
//! direction into another.

use glam::Vec2;

use crate::diagram::Model;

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
