//! Follows the energy that the reader gives to a ball on one spring.

use glam::vec2;

use super::patches::BALL;
use crate::diagram::layers::pane;
use crate::diagram::{Align, Ink, Model, Pen, Rect};

/// The height of the bar's pane.
pub const BAR_PIXELS: f32 = 48.0;

#[derive(Default)]
pub struct Energy {
    /// What the latest pull put in, in joules.
    given: f32,
    latest: f32,
    /// The voice's clock when the ball was let go.
    released: f64,
}

impl Energy {
    /// Returns whether the ball is being pulled afresh.
    pub fn follow(&mut self, model: &Model) -> bool {
        let voice = &model.snapshot.voices[0];
        // A flick can come and go between two frames, and then shows only as a jump in energy.
        let is_pulled = model.snapshot.gripped || voice.energy > 1.5 * self.latest;
        if is_pulled {
            self.given = voice.energy;
            self.released = voice.clock_seconds;
        }
        self.latest = voice.energy;
        self.given = self.given.max(voice.energy);
        is_pulled
    }

    pub fn seconds_since_release(&self, model: &Model) -> f32 {
        (model.snapshot.voices[0].clock_seconds - self.released) as f32
    }

    /// How far the ball swings now, in metres.
    pub fn amplitude(&self, model: &Model) -> f32 {
        (2.0 * self.latest / stiffness(model)).sqrt()
    }

    /// How far it was pulled.
    pub fn first_amplitude(&self, model: &Model) -> f32 {
        (2.0 * self.given / stiffness(model)).sqrt()
    }

    /// The shares that are in the spring, in the motion, and lost as heat.
    pub fn shares(&self, model: &Model) -> [f32; 3] {
        let swings = model.displacements(0, BALL);
        let stored = swings.clone().map(|moved| stiffness(model) * moved.y * moved.y / 2.0).sum::<f32>();
        let stored = (stored / swings.count() as f32).min(self.latest);
        [stored, self.latest - stored, self.given - self.latest]
            .map(|joules| joules / self.given.max(f32::MIN_POSITIVE))
    }

    pub fn draw(&self, pen: &Pen, rect: Rect, model: &Model) {
        let bar = pane(pen, rect, "Energy", Ink::Quiet).inset(0.0, 4.0, 0.0, 2.0);
        pen.rounded(bar, 4.0, Ink::Rule.faded(0.6));
        let mut corner = bar.corner;
        let parts = [("spring", Ink::Force, 196.0), ("motion", Ink::Mass, 128.0), ("heat", Ink::Loss, 56.0)];
        for (share, (label, ink, from_right)) in self.shares(model).into_iter().zip(parts) {
            pen.rounded(Rect { corner, size: bar.size * vec2(share, 1.0) }, 4.0, ink);
            corner.x += share * bar.size.x;
            let key = rect.at(1.0, 0.0) + vec2(8.0 - from_right, 12.0);
            pen.disc(key, 4.5, ink);
            pen.text(label, key + vec2(9.0, 0.0), Align::Left, ink);
        }
    }
}

fn stiffness(model: &Model) -> f32 {
    model.patch.springs[0].stiffness as f32
}
