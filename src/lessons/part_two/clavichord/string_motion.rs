//! The heights along the string that was struck last, in normal depths of its key.

use glam::Vec2;
use sproing_core::sources::clavichord::DRAWN_POINTS;

use crate::diagram::layers::spring_envelopes;
use crate::diagram::{Model, Pen, Stroboscope};

#[derive(Default)]
pub struct StringMotion {
    /// At each moment of a swing that is too fast to follow, and otherwise now. At rest there are none.
    heights: Vec<f32>,
    stroboscope: Stroboscope,
}

impl StringMotion {
    pub fn follow(&mut self, model: &Model) {
        let all = &model.snapshot.clavichord.string_heights[..];
        let now = &all[all.len().saturating_sub(DRAWN_POINTS)..];
        self.heights.clear();
        if model.is_blurred(0) && all.len() > DRAWN_POINTS {
            self.heights.extend(all);
            let poses: Vec<[f32; 3]> = all.iter().map(|&height| [0.0, height, 0.0]).collect();
            self.stroboscope.follow(&poses, DRAWN_POINTS, model.seconds);
        } else if model.snapshot.is_moving() {
            self.heights.extend(now);
        }
    }

    pub fn moments(&self) -> impl Iterator<Item = &[f32]> {
        self.heights.chunks_exact(DRAWN_POINTS)
    }

    /// The heights to draw sharply.
    pub fn sharp(&self) -> Vec<f32> {
        match self.heights.len() {
            0 => vec![0.0; DRAWN_POINTS],
            DRAWN_POINTS => self.heights.clone(),
            _ => self.stroboscope.pose().iter().map(|moved| moved[1]).collect(),
        }
    }
}

/// The region that a line sweeps out, given its shape at several moments.
pub fn draw_envelope(pen: &Pen, shapes: &[Vec<Vec2>]) {
    if let [first, _, ..] = shapes {
        spring_envelopes(pen, shapes, &(1..first.len()).map(|point| [point - 1, point]).collect::<Vec<_>>());
    }
}
