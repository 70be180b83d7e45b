//! Boxes on the canvas, and the mapping from a patch's space into them. Lengths are CSS pixels, before any zoom.

use glam::{Vec2, Vec3, vec2};

/// The space between neighbouring panes.
const GAP: f32 = 8.0;
/// Where a step away from the reader appears to lead.
const DEPTH: Vec2 = vec2(-0.32, -0.36);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub corner: Vec2,
    pub size: Vec2,
}

impl Rect {
    /// The point that is a share of the way across and down.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        self.corner + self.size * vec2(across, down)
    }

    pub fn holds(self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmple(self.at(1.0, 1.0)).all()
    }

    /// The largest box of these proportions that fits in the middle of this one.
    pub fn fitting(self, proportions: Vec2) -> Self {
        let size = proportions * (self.size / proportions).min_element();
        Self { corner: self.at(0.5, 0.5) - size / 2.0, size }
    }

    /// Whether there is room for two panes side by side.
    pub fn is_wide(self) -> bool {
        self.size.x >= 480.0
    }

    pub fn inset(self, left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self {
            corner: self.corner + vec2(left, top),
            size: (self.size - vec2(left + right, top + bottom)).max(Vec2::ONE),
        }
    }

    /// What lies above a bottom strip of this height, and the strip.
    pub fn above(self, height: f32) -> (Self, Self) {
        (self.inset(0.0, 0.0, 0.0, height + GAP), self.inset(0.0, self.size.y - height, 0.0, 0.0))
    }

    /// A left part with this share of the width, and the remainder.
    pub fn beside(self, share: f32) -> (Self, Self) {
        let left = (self.size.x - GAP) * share;
        (self.inset(0.0, 0.0, self.size.x - left, 0.0), self.inset(left + GAP, 0.0, 0.0, 0.0))
    }

    /// Row by row.
    pub fn grid(self, columns: usize, rows: usize) -> Vec<Self> {
        let pitch = (self.size + GAP) / vec2(columns as f32, rows as f32);
        let corner =
            |cell: usize| self.corner + pitch * vec2((cell % columns) as f32, (cell / columns) as f32);
        (0..columns * rows).map(|cell| Self { corner: corner(cell), size: pitch - GAP }).collect()
    }
}

#[derive(Clone, Copy, Default)]
pub struct View {
    pub origin: Vec2,
    /// Pixels per metre.
    pub scale: f32,
    /// How many times larger than life displacements are drawn.
    pub magnify: f32,
    /// A factor on how far depth appears to lead.
    pub depth: f32,
}

impl View {
    /// The largest view that shows the box from `low` to `high`, with y upwards, centred in `rect`.
    pub fn fit(rect: Rect, low: Vec2, high: Vec2) -> Self {
        let scale = (rect.size / (high - low)).min_element();
        Self { origin: rect.at(0.5, 0.5) - scale * flip((low + high) / 2.0), scale, magnify: 1.0, depth: 1.0 }
    }

    /// Shows as far as `reach` on every side of the patch's origin.
    pub fn around(rect: Rect, reach: Vec2) -> Self {
        Self::fit(rect, -reach, reach)
    }

    pub fn magnified(self, magnify: f32) -> Self {
        Self { magnify, ..self }
    }

    pub fn point(&self, world: Vec2) -> Vec2 {
        self.origin + self.scale * flip(world)
    }

    pub fn mass(&self, rest: Vec3, displacement: Vec3) -> Vec2 {
        let position = rest + self.magnify * displacement;
        self.point(position.truncate() + position.z * self.depth * DEPTH)
    }

    pub fn world(&self, point: Vec2) -> Vec2 {
        flip(point - self.origin) / self.scale
    }
}

/// Between y upwards and y downwards.
pub fn flip(vector: Vec2) -> Vec2 {
    vec2(vector.x, -vector.y)
}
