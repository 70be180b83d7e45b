//! The curves along which values move, so that no change is heard as a click.

/// From 0 to 1, with a level start and end.
pub fn ease(progress: f32) -> f32 {
    progress * progress * (3.0 - 2.0 * progress)
}

/// How much of the way an exponential approach covers in `seconds`.
pub fn share(seconds: f64, time_constant: f64) -> f32 {
    -(-seconds / time_constant).exp_m1() as f32
}
