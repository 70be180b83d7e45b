//! A point in space as one SIMD vector: an x, a y, a z and a zero.

use glam::Vec3;
use wide::f32x4;

/// The numbers in a SIMD vector.
pub const LANES: usize = 4;

pub fn point(vector: Vec3) -> f32x4 {
    [vector.x, vector.y, vector.z, 0.0].into()
}

pub fn vector(point: f32x4) -> Vec3 {
    let [x, y, z, _] = point.to_array();
    Vec3::new(x, y, z)
}
