use wide::f64x2;

/// The standard library's sine carries 4 kB of download for huge angles, which the engine never has.
#[inline(never)]
pub fn sine(radians: f64) -> f64 {
    f64x2::splat(radians).sin().to_array()[0]
}
