//! A bar chart with a bar for each mode.

use glam::{Vec2, vec2};

use crate::diagram::layers::pane;
use crate::diagram::{Align, Ink, Pen, Rect};

/// Values run from `floor`, which is 0 or -1, to 1.
#[derive(Clone, Copy, Default)]
pub struct Bars {
    rect: Rect,
    count: usize,
    floor: f32,
}

impl Bars {
    /// Draws their pane and their numbers.
    pub fn frame(pen: &Pen, rect: Rect, title: &str, count: usize, floor: f32) -> Self {
        let room = pane(pen, rect, title, Ink::Wave).inset(0.0, 0.0, 0.0, 15.0);
        let bars = Self { rect: room, count, floor };
        let zero = bars.tip(0, 0.0).y;
        pen.line(&[room.corner.with_y(zero), room.at(1.0, 0.0).with_y(zero)], 1.0, Ink::Spring.faded(0.5));
        let numbered_every = if bars.width() < 20.0 { 2 } else { 1 };
        for bar in (0..count).step_by(numbered_every) {
            let under = bars.tip(bar, floor) + vec2(0.0, 12.0);
            pen.text(&(bar + 1).to_string(), under, Align::Centre, Ink::Quiet);
        }
        bars
    }

    fn width(&self) -> f32 {
        self.rect.size.x / self.count as f32
    }

    pub fn tip(&self, bar: usize, value: f32) -> Vec2 {
        let across = (bar as f32 + 0.5) / self.count as f32;
        let down = (1.0 - value.min(1.0).max(self.floor)) / (1.0 - self.floor);
        self.rect.at(across, down)
    }

    /// The bar that a point is over, or just above or below.
    pub fn bar_at(&self, point: Vec2) -> Option<usize> {
        let share = (point - self.rect.corner) / self.rect.size;
        let is_inside = (0.0..1.0).contains(&share.x) && (-0.1..1.2).contains(&share.y);
        is_inside.then_some((share.x * self.count as f32) as usize)
    }

    pub fn value_at(&self, point: Vec2) -> f32 {
        let down = (point.y - self.rect.corner.y) / self.rect.size.y;
        (1.0 - down * (1.0 - self.floor)).clamp(-1.0, 1.0)
    }

    /// Offers the bars to the reader. `in_unit` turns a bar's value into what `name` says.
    pub fn offer(&self, pen: &Pen, name: &'static str, values: &[f32], in_unit: fn(f32) -> f32) {
        let point =
            |(bar, &value): (usize, &f32)| [vec2(bar as f32 + 1.0, in_unit(value)), self.tip(bar, value)];
        pen.offer(["Mode (number)", name], self.rect, &mut values.iter().enumerate().map(point));
    }

    pub fn draw(&self, pen: &Pen, values: &[f32], opacity: f32) {
        let half_width = (0.34 * self.width()).min(16.0);
        for (bar, &value) in values.iter().enumerate() {
            let tip = self.tip(bar, value);
            let foot = self.tip(bar, 0.0);
            let corner = tip.min(foot) - vec2(half_width, 0.0);
            let size = vec2(2.0 * half_width, (tip.y - foot.y).abs());
            pen.rounded(Rect { corner, size }, 2.5, Ink::Wave.faded(opacity));
        }
    }
}

/// The numbers, counted from 1, of the bars whose values pass a test: "1, 3, 4".
pub fn numbers_where(values: &[f32], test: fn(f32) -> bool) -> String {
    let passing = (0..values.len()).filter(|&bar| test(values[bar]));
    passing.map(|bar| (bar + 1).to_string()).collect::<Vec<_>>().join(", ")
}
