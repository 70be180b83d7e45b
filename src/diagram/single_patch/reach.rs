//! Where a handle may be dragged. Offsets are from the rest position of its mass, as drawn.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

/// An arrow key moves a handle by this share of its reach, and a quarter of that with Shift.
const KEY_STEP: f32 = 0.25;
const KEY_TURN: f32 = PI / 12.0;
/// Silence across the motion needs 2 degrees of aim, which no finger has. So multiples of 45 attract.
const DETENT: f32 = PI / 4.0;
const DETENT_PULL: f32 = 4.0 * PI / 180.0;

#[derive(Clone, Copy)]
pub enum Reach {
    /// A box. With no width or no height it is a line.
    Box {
        low: Vec2,
        high: Vec2,
    },
    Disc(f32),
    /// The part of a circle within `spread` radians of straight up.
    Arc {
        radius: f32,
        spread: f32,
    },
}

impl Reach {
    pub fn either_way(offset: Vec2) -> Self {
        Self::Box { low: -offset, high: offset }
    }

    pub fn circle(radius: f32) -> Self {
        Self::Arc { radius, spread: PI }
    }

    /// The allowed offset for a pointer at `wanted`.
    pub fn dragged(self, wanted: Vec2) -> Vec2 {
        let Self::Arc { .. } = self else { return self.nearest(wanted) };
        let angle = wanted.to_angle();
        let detent = (angle / DETENT).round() * DETENT;
        let is_caught = (angle - detent).abs() < DETENT_PULL;
        self.nearest(Vec2::from_angle(if is_caught { detent } else { angle }))
    }

    /// The offset after an arrow key. Round a circle, right and up are clockwise.
    pub fn stepped(self, from: Vec2, arrow: Vec2, fine: bool) -> Vec2 {
        let arrow = if fine { arrow / 4.0 } else { arrow };
        self.nearest(match self {
            // On a line, all four arrows work.
            Self::Box { low, high } if (high - low).min_element() == 0.0 => {
                from + (high - low) / 2.0 * KEY_STEP * arrow.element_sum()
            }
            Self::Box { low, high } => from + (high - low).min_element() / 2.0 * KEY_STEP * arrow,
            Self::Disc(radius) => from + radius * KEY_STEP * arrow,
            Self::Arc { .. } => Vec2::from_angle(-KEY_TURN * arrow.element_sum()).rotate(from),
        })
    }

    /// The next stop round an arc, for those who tap instead of dragging.
    pub fn turned(self, from: Vec2) -> Vec2 {
        let next = ((from.to_angle() / DETENT).round() + 1.0) * DETENT;
        for stop in 0..8 {
            let direction = Vec2::from_angle(next + stop as f32 * DETENT);
            let offset = self.nearest(direction);
            let is_on_arc = direction.angle_to(offset).abs() < 1e-3;
            if is_on_arc {
                return offset;
            }
        }
        from
    }

    /// The allowed offset that is nearest to this one.
    pub fn nearest(self, wanted: Vec2) -> Vec2 {
        match self {
            Self::Box { low, high } => wanted.clamp(low, high),
            Self::Disc(radius) => wanted.clamp_length_max(radius),
            Self::Arc { radius, spread } => {
                let from_top = (wanted.to_angle() + PI / 2.0).rem_euclid(TAU) - PI;
                radius * Vec2::from_angle(PI / 2.0 + from_top.max(-spread).min(spread))
            }
        }
    }
}
