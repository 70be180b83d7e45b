//! The height of a slow ball since it was let go, with its amplitude and its period marked.

use glam::{Vec2, vec2};

use super::patches::{BALL, hanging};
use crate::diagram::layers::{Plot, pane};
use crate::diagram::{Align, Ink, Model, Pen, Rect};
use crate::format;

const SECONDS: f32 = 4.0;

#[derive(Default)]
pub struct HeightTrace {
    /// Seconds since it was let go, and its height then.
    points: Vec<Vec2>,
}

impl HeightTrace {
    pub fn clear(&mut self) {
        self.points.clear();
    }

    pub fn follow(&mut self, seconds: f32, model: &Model) {
        let is_later = self.points.last().is_none_or(|last| seconds > last.x);
        if model.snapshot.voices[0].ringing && is_later && seconds <= SECONDS {
            self.points.push(vec2(seconds, model.centre(0, BALL).y));
        }
    }

    /// The first two places at which the ball has turned back at the top.
    pub fn crests(&self) -> Vec<Vec2> {
        let is_crest = |near: &&[Vec2]| near[1].y > near[0].y.max(0.02) && near[1].y >= near[2].y;
        self.points.windows(3).filter(is_crest).map(|near| near[1]).take(2).collect()
    }

    pub fn draw(&self, pen: &Pen, rect: Rect) {
        let reach = 1.25 * hanging::PULL;
        let plot = Plot::new(
            pane(pen, rect, "Height over time", Ink::Mass),
            vec2(0.0, -reach),
            vec2(SECONDS, reach),
        );
        plot.axis(pen, 1.0, "s");
        plot.level(pen, 0.0);
        pen.line(&plot.points(pen, ["Time (s)", "Height (m)"], &self.points), 2.5, Ink::Mass);

        let crests = self.crests();
        if let Some(first) = crests.first() {
            let foot = plot.at(first.x, 0.0);
            pen.line(&[foot, plot.at(first.x, first.y)], 3.0, Ink::Net);
            let clear_of_swing = plot.at(first.x, -first.y) + vec2(0.0, 8.0);
            pen.dashed(&[foot, clear_of_swing], 1.0, Ink::Net);
            pen.text("amplitude", clear_of_swing + vec2(-2.0, 9.0), Align::Left, Ink::NetText);
        }
        if let [first, second] = crests[..] {
            let [from, to] = [first, second].map(|crest| plot.at(crest.x, first.y) - vec2(0.0, 8.0));
            pen.line(
                &[from + 5.0 * Vec2::Y, from, to, plot.at(second.x, second.y) - 3.0 * Vec2::Y],
                2.0,
                Ink::Wave,
            );
            let words = format!("period: {}", format::amount(second.x - first.x, 1, "s"));
            pen.text(&words, from.midpoint(to) - vec2(0.0, 11.0), Align::Centre, Ink::Wave);
        }
    }
}
