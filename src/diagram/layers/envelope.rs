//! The faint region that a fast swing sweeps out.

use glam::Vec2;

use crate::diagram::canvas::{Ink, Pen};

const OPACITY: f32 = 0.15;

/// `poses` have a point for each mass, and `ends` the masses of each spring. Only motion across a spring shows.
pub fn spring_envelopes(pen: &Pen, poses: &[Vec<Vec2>], ends: &[[usize; 2]]) {
    let swept = |&[from, to]: &[usize; 2]| {
        let span: Vec2 = poses.iter().map(|pose| pose[to] - pose[from]).sum();
        let [[a, b], [d, c]] =
            [from, to].map(|mass| extremes(poses.iter().map(|pose| pose[mass]), span.perp()));
        [a, b, c, d]
    };
    pen.cover(&ends.iter().map(swept).collect::<Vec<_>>(), Ink::Mass.faded(OPACITY));
}

pub fn ball_envelope(pen: &Pen, mut path: Vec<Vec2>, radius: f32) {
    let first = path[0];
    let way = path.iter().map(|point| point - first).fold(Vec2::ZERO, |longest, other| {
        if other.length_squared() > longest.length_squared() { other } else { longest }
    });
    // Most paths are straight, and a wide stroke through many points is slow to paint.
    if path.iter().all(|point| (point - first).perp_dot(way).abs() <= way.length()) {
        path = extremes(path.into_iter(), way).into();
    }
    pen.line(&path, 2.0 * radius, Ink::Mass.faded(OPACITY));
}

/// The points that lie least and furthest along a direction.
fn extremes(points: impl Iterator<Item = Vec2>, direction: Vec2) -> [Vec2; 2] {
    let widen = |[least, most]: [Vec2; 2], [point, _]: [Vec2; 2]| {
        let along = |point: Vec2| point.dot(direction);
        [
            if along(point) < along(least) { point } else { least },
            if along(point) > along(most) { point } else { most },
        ]
    };
    points.map(|point| [point; 2]).reduce(widen).unwrap_or_default()
}
