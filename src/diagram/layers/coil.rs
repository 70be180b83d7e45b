use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::diagram::canvas::{Ink, Pen};

const POINTS_PER_HALF_TURN: usize = 7;

/// A helix seen from a little to one side. Its turns bunch and open as its ends move.
#[derive(Clone, Copy)]
pub struct Coil {
    /// With none, it is a plain wire.
    pub turns: usize,
    pub radius: f32,
    pub wire: f32,
    pub ink: Ink,
}

impl Coil {
    /// `leads` are the straight lengths at each end.
    pub fn draw(self, pen: &Pen, [from, to]: [Vec2; 2], leads: [f32; 2], opacity: f32) {
        if self.turns == 0 {
            pen.line(&[from, to], self.wire, self.ink.faded(opacity));
            return;
        }
        let along = (to - from).normalize_or(Vec2::X);
        let length = from.distance(to);
        // In a short spring the leads give way, so that there is always some coil.
        let squeeze = (0.8 * length / (leads[0] + leads[1])).min(1.0);
        let start = from + along * leads[0] * squeeze;
        let wound = length - (leads[0] + leads[1]) * squeeze;
        let halves = 2 * self.turns + 1;
        let lean = (0.32 * self.radius).min(wound / 4.0);
        let point = |step: usize| {
            let share = step as f32 / (halves * POINTS_PER_HALF_TURN) as f32;
            let angle = share * halves as f32 * PI;
            let advance = share * (wound - 2.0 * lean) + lean * (1.0 - angle.cos());
            start + along * advance + along.perp() * self.radius * (angle % TAU).sin()
        };
        let points: Vec<Vec2> = (0..=halves * POINTS_PER_HALF_TURN).map(point).collect();

        // The wire passes behind on its way back across, and in front on its way out.
        let middle = POINTS_PER_HALF_TURN / 2;
        let stretch = |half: usize| {
            let end = (half * POINTS_PER_HALF_TURN + middle).min(points.len() - 1);
            &points[(half * POINTS_PER_HALF_TURN + middle).saturating_sub(POINTS_PER_HALF_TURN)..=end]
        };
        pen.lines((1..=halves).step_by(2).map(stretch), self.wire, self.ink.faded(0.45 * opacity));
        let leads = [[from, start], [points[points.len() - 1], to]];
        let front = (0..=halves).step_by(2).map(stretch).chain(leads.iter().map(|lead| &lead[..]));
        pen.lines(front, self.wire, self.ink.faded(opacity));
    }
}
