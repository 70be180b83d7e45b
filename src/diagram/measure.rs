//! Helps a diagram report its numbers.

/// The value if it can be told just now, and otherwise not a number.
pub fn when(is_known: bool, value: f32) -> f32 {
    if is_known { value } else { f32::NAN }
}
