//! Moves numbers in and out of SIMD vectors. A point in space is one vector: an x, a y, a z and a zero.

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

/// A value from each of four items of a list, from `first` on. Past the end of the list it is zero.
pub fn gather<T>(list: &[T], first: usize, value: impl Fn(&T) -> f32) -> f32x4 {
    [0, 1, 2, 3].map(|lane| list.get(first + lane).map_or(0.0, &value)).into()
}

/// A list whose length is a multiple of four, as vectors.
#[inline(always)]
pub fn fours(list: &[f32]) -> impl Iterator<Item = f32x4> + '_ {
    list.as_chunks::<LANES>().0.iter().map(|&four| four.into())
}

/// As [`f32::max`], for numbers that are never NaN. In WebAssembly that one is a call, and this is not.
#[inline(always)]
pub fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// The same for [`f32::min`].
#[inline(always)]
pub fn smaller(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}
