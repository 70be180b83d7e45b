//! Interpolation between evenly spaced samples.

/// The value `share` of the way, from 0 to 1, between the second and the third of four evenly spaced samples.
///
/// The curve is Hermite's cubic with the slopes of Catmull and Rom: its slope at each sample is that between the
/// samples on either side. So it has no corners, and needs one sample beyond each end of the stretch that it fills.
#[inline]
pub fn hermite([before, from, to, after]: [f32; 4], share: f32) -> f32 {
    let start_slope = (to - before) / 2.0;
    let end_slope = (after - from) / 2.0;
    let rise = to - from;
    let cubic = start_slope + end_slope - 2.0 * rise;
    let quadratic = rise - start_slope - cubic;
    from + share * (start_slope + share * (quadratic + share * cubic))
}
