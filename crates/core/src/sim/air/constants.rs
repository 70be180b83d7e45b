//! The scales of the simulation.

/// The distance between neighbours when the air is cold, and its particles lie in equilateral triangles.
pub const SPACING: f32 = 0.9;
/// The speed of long waves in cold air: the root of `3/8 a² (3 - (1 - a) / a)`, where `a` is [`SPACING`].
pub const SPEED: f32 = 0.936_75;
/// The time that one step simulates.
pub const STEP: f32 = 0.35;
/// How many steps make a second when a microphone's trace is played as sound.
pub const PLAYED_STEPS: usize = 16_000;
/// The piston's greatest speed in a pulse or a tone. Each time as much again would make sound 0.15% slower.
pub const STRENGTH: f32 = 0.005 * SPEED;
