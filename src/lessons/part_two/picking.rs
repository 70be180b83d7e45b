//! Choosing what a roving handle goes to.

use glam::Vec2;

/// The index of the point nearest to `at`, if it is within `reach`.
pub fn nearest(points: impl Iterator<Item = Vec2>, at: Vec2, reach: f32) -> Option<usize> {
    let distances = points.map(|point| point.distance(at)).enumerate();
    let (index, distance) = distances.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    (distance <= reach).then_some(index)
}

/// Goes on or back through `count` things, and round at the ends.
pub fn cycle(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}
