//! The data behind a plot, which a reader can point at or download.

use glam::Vec2;

use super::geometry::Rect;

pub struct Curve {
    /// What runs across and what runs up, each with its unit in brackets.
    pub axes: [&'static str; 2],
    pub area: Rect,
    /// Each point's two values, and then where it is drawn.
    pub points: Vec<[Vec2; 2]>,
}
