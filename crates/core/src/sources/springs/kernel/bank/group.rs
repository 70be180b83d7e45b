//! The modes are worked on in groups of several vectors.

use wide::f32x4;

use crate::dsp::simd::LANES;
use crate::program::Modal;

/// Vectors stepped side by side, so that each need not wait for its own last result.
pub(super) const ABREAST: usize = Modal::GROUP / LANES;

pub(super) type Group = [f32x4; ABREAST];

#[inline(always)]
pub(super) fn weigh(motion: &Group, gains: &Group) -> f32x4 {
    (motion[0] * gains[0] + motion[1] * gains[1]) + (motion[2] * gains[2] + motion[3] * gains[3])
}
