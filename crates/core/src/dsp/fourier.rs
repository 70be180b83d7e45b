//! The Fourier transform at one frequency.

use wide::f32x4;

/// The size of the transform at a frequency of `radians` a sample. Up to three samples at the end are left out.
///
/// For the few hundred frequencies that a lesson plots, this is quick enough, and a far smaller download than an FFT.
pub fn strength_at(samples: &[f32], radians: f32) -> f32 {
    // Each lane sums every fourth sample by Horner's rule, and is turned to its own starting angle at the end.
    let (sine, cosine) = (4.0 * radians).sin_cos();
    let mut real = f32x4::ZERO;
    let mut imaginary = f32x4::ZERO;
    for &four in samples.as_chunks::<4>().0 {
        (real, imaginary) =
            (real * cosine - imaginary * sine + f32x4::from(four), real * sine + imaginary * cosine);
    }
    let turn = glam::Vec2::from_angle(radians);
    let mut sum = glam::Vec2::ZERO;
    for (real, imaginary) in real.to_array().into_iter().zip(imaginary.to_array()) {
        sum = sum.rotate(turn) + glam::vec2(real, imaginary);
    }
    sum.length()
}
