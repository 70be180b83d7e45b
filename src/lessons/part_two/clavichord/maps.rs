//! The soundboard from above, with a value at each place where the bridge could stand.

use glam::{Vec2, vec2};
use sproing_core::builders::Soundboard;

use super::model::CENTIMETRES;
use super::model::places;
use crate::diagram::layers::pane;
use crate::diagram::{Ink, Pen, Rect};

const CUBES: Vec2 = vec2(Soundboard::CUBES[0] as f32, Soundboard::CUBES[1] as f32);

/// Where the board is drawn.
#[derive(Clone, Copy, Default)]
pub struct Map(pub Rect);

impl Map {
    /// Draws the pane and the bare board.
    pub fn frame(pen: &Pen, rect: Rect, title: &str, ink: Ink, board: Soundboard) -> Self {
        let room = pane(pen, rect, title, ink);
        // Only partly to scale, or a small board would be too small to tap.
        let shrink = 0.6 + 0.4 * f32::from(board.centimetres) / *CENTIMETRES.end() as f32;
        let size = CUBES * (room.size / CUBES).min_element() * shrink;
        let map = Self(Rect { corner: room.at(0.5, 0.5) - size / 2.0, size });
        pen.rounded(map.0.inset(-3.0, -3.0, -3.0, -3.0), 5.0, Ink::Loss.faded(0.55));
        pen.rounded(map.0, 2.0, Ink::Card);
        if board.has_rib {
            let rib = Rect { corner: map.point([Soundboard::RIB, 0]), size: size * vec2(1.0 / CUBES.x, 1.0) };
            pen.rounded(rib, 0.0, Ink::Loss.faded(0.3));
        }
        map
    }

    pub fn point(self, [along, across]: [u8; 2]) -> Vec2 {
        self.0.at(f32::from(along) / CUBES.x, f32::from(across) / CUBES.y)
    }

    /// The place nearest to a point.
    pub fn place(self, at: Vec2) -> [u8; 2] {
        let cubes = (at - self.0.corner) / self.0.size * CUBES;
        cubes.round().clamp(Vec2::ONE, CUBES - 1.0).to_array().map(|part| part as u8)
    }

    pub fn holds(self, at: Vec2) -> bool {
        self.0.inset(-8.0, -8.0, -8.0, -8.0).holds(at)
    }

    pub fn circle(self, pen: &Pen, place: [u8; 2]) {
        pen.ring(self.point(place), 0.5 * self.0.size.x / CUBES.x + 1.0, 2.0, Ink::Text);
    }

    /// A disc for each value from -1 to 1, in the order of [`places`]. One below zero is a ring in the second ink.
    pub fn fill(self, pen: &Pen, values: &[f32], [above, below]: [Ink; 2], bridge: [u8; 2]) {
        let most = 0.5 * self.0.size.x / CUBES.x;
        for (place, &value) in places().zip(values) {
            let radius = most * value.abs().min(1.0).sqrt();
            let opacity = 0.35 + 0.65 * value.abs();
            if value < 0.0 {
                pen.ring(self.point(place), 0.78 * radius, 0.44 * radius, below.faded(opacity));
            } else {
                pen.disc(self.point(place), radius.max(0.8), above.faded(opacity));
            }
        }
        let corners = [vec2(0.0, -1.25), vec2(1.15, 0.85), vec2(-1.15, 0.85), vec2(0.0, -1.25)];
        let marker = corners.map(|corner| self.point(bridge) + corner * most.max(7.5));
        pen.line(&marker, 4.0, Ink::Card);
        pen.shape(&marker, Ink::Net);
    }
}
