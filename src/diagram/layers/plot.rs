//! The frame of a graph.

use glam::{Vec2, vec2};

use crate::diagram::canvas::{Align, Ink, Pen, Rect};
use crate::format;

/// A pane that is lower than this has tighter margins.
const LOW_PANE: f32 = 110.0;

/// Draws a tinted box with a title, and returns the room under the title.
pub fn pane(pen: &Pen, rect: Rect, title: &str, ink: Ink) -> Rect {
    pen.rounded(rect, 10.0, Ink::Pane);
    let is_low = rect.size.y < LOW_PANE;
    pen.text(title, rect.corner + vec2(10.0, if is_low { 12.0 } else { 15.0 }), Align::Left, ink);
    if is_low { rect.inset(10.0, 22.0, 10.0, 4.0) } else { rect.inset(10.0, 28.0, 10.0, 8.0) }
}

/// Writes opposite a pane's title, if there is room.
pub fn aside(pen: &Pen, pane: Rect, words: &str, ink: Ink) {
    if pane.size.x > 110.0 + 6.5 * words.len() as f32 {
        let down = if pane.size.y < LOW_PANE { 12.0 } else { 15.0 };
        pen.text(words, pane.at(1.0, 0.0) + vec2(-10.0, down), Align::Right, ink);
    }
}

/// Maps values from `low` to `high` onto a box, with y upwards.
#[derive(Clone, Copy)]
pub struct Plot {
    pub rect: Rect,
    pub low: Vec2,
    pub high: Vec2,
}

impl Plot {
    /// Leaves a line at the bottom of `room` for labels.
    pub fn new(room: Rect, low: Vec2, high: Vec2) -> Self {
        Self { rect: room.inset(0.0, 0.0, 0.0, 15.0), low, high }
    }

    /// Values out of range land on the edge.
    pub fn at(&self, x: f32, y: f32) -> Vec2 {
        let share = ((vec2(x, y) - self.low) / (self.high - self.low)).clamp(Vec2::ZERO, Vec2::ONE);
        self.rect.at(share.x, 1.0 - share.y)
    }

    /// Where these values are drawn. It also offers them to the reader, under the names of the `axes`.
    pub fn points(&self, pen: &Pen, axes: [&'static str; 2], values: &[Vec2]) -> Vec<Vec2> {
        let points: Vec<Vec2> = values.iter().map(|value| self.at(value.x, value.y)).collect();
        pen.offer(axes, self.rect, &mut values.iter().zip(&points).map(|(&value, &point)| [value, point]));
        points
    }

    /// The values of a function, from `from` to the right edge.
    pub fn sample(&self, from: f32, function: &dyn Fn(f32) -> f32) -> Vec<Vec2> {
        (0..=96)
            .map(|step| from + (self.high.x - from) * step as f32 / 96.0)
            .map(|x| vec2(x, function(x)))
            .collect()
    }

    /// Points on the graph of a function, from `from` to the right edge.
    pub fn curve(&self, from: f32, function: impl Fn(f32) -> f32) -> Vec<Vec2> {
        self.sample(from, &function).iter().map(|value| self.at(value.x, value.y)).collect()
    }

    pub fn level(&self, pen: &Pen, y: f32) {
        pen.line(&[self.at(self.low.x, y), self.at(self.high.x, y)], 1.0, Ink::Rule);
    }

    /// A level, with a label to the left of the plot.
    pub fn labelled_level(&self, pen: &Pen, y: f32, label: &str) {
        self.level(pen, y);
        pen.text(label, self.at(self.low.x, y) - vec2(5.0, 0.0), Align::Right, Ink::Quiet);
    }

    /// Marks the whole multiples of `step` from zero, leaving some out where they would crowd. The last has the unit.
    pub fn axis(&self, pen: &Pen, step: f32, unit: &str) {
        /// The room that a label with its unit needs.
        const LABEL_PIXELS: f32 = 54.0;
        let step = step * (LABEL_PIXELS * self.high.x / (step * self.rect.size.x)).ceil();
        let last = (self.high.x / step) as usize;
        for index in 0..=last {
            let value = index as f32 * step;
            let label = if index == last { format::amount(value, 0, unit) } else { format::number(value, 0) };
            self.mark(pen, value, &label);
        }
    }

    /// A faint upright line, with a label under it.
    pub fn mark(&self, pen: &Pen, x: f32, label: &str) {
        let foot = self.at(x, self.low.y);
        pen.line(&[foot, self.at(x, self.high.y)], 1.0, Ink::Rule);
        let align = match x {
            _ if x <= self.low.x => Align::Left,
            _ if foot.x > self.rect.at(1.0, 0.0).x - 14.0 => Align::Right,
            _ => Align::Centre,
        };
        pen.text(label, foot + vec2(0.0, 11.0), align, Ink::Quiet);
    }

    /// A line, shaded down (or up) to the level `base`.
    pub fn area(&self, pen: &Pen, points: &[Vec2], base: f32, ink: Ink) {
        let (Some(first), Some(last)) = (points.first(), points.last()) else { return };
        let floor = self.at(self.low.x, base).y;
        pen.shape(&[points, &[last.with_y(floor), first.with_y(floor)]].concat(), ink.faded(0.25));
        pen.line(points, 2.0, ink);
    }
}
