//! Four modes, each a lone mass on a spring that is stepped with exactly its pitch and decay.
//!
//! A mode has a swing, which is its displacement, and a stride, which is how far the swing changes in a step.

use std::f32::consts::TAU;

use wide::f32x4;

/// Radians a step. Modes fade out between these, which are 0.42 and 0.46 of the rate.
const FADE_FROM: f32 = 0.42 * TAU;
pub const FADE_TO: f32 = 0.46 * TAU;
/// A mode that swings less than this is stopped, before it reaches the slow subnormal numbers.
pub const SPENT: f32 = 1e-22;

#[derive(Clone, Copy, Default)]
pub struct Resonance {
    /// The shares of its swing and of its stride by which the stride falls in a step.
    pub pull: f32x4,
    pub drag: f32x4,
    /// The stride that a unit of velocity gives. It is zero for a mode that is too high for the step.
    pub reach: f32x4,
}

impl Resonance {
    /// `frequency` is in rad/s, and `decay` is the logarithm of what a swing loses in a step of `seconds`.
    pub fn new(frequency: f32x4, decay: f32x4, seconds: f32) -> Self {
        let angle = frequency * seconds;
        let is_sounding = angle.simd_lt(f32x4::splat(FADE_TO));
        // Padé's form of 1 - exp(-decay), which loses nothing to rounding when the decay is slow.
        let decay = decay.fast_min(f32x4::splat(3.0));
        let shrink = decay / (1.0 + decay * (0.5 + decay / 12.0));
        let (sine, cosine) = ((angle & is_sounding) * 0.5).sin_cos();
        Self {
            pull: shrink * shrink + 4.0 * (1.0 - shrink) * sine * sine,
            drag: shrink * (2.0 - shrink),
            reach: 2.0 * sine * cosine / frequency,
        }
    }

    /// How much is heard of modes that turn by these angles in a step.
    pub fn audible_share(angle: f32x4) -> f32x4 {
        ((FADE_TO - angle) / (FADE_TO - FADE_FROM)).fast_max(f32x4::ZERO).fast_min(f32x4::ONE)
    }
}
