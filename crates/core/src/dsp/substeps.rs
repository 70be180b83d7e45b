//! How finely a sample may be cut into steps. Compiling, the sources and the decimator all rely on these limits.

/// The most steps in one sample.
pub const MAX_SUBSTEPS: usize = 128;

/// The most steps in one stretch of frames.
pub const MAX_STEPS: usize = 256;

/// The fastest mode's phase advance per step. At 2 even small motion blows up; violent motion needs 1.4.
pub const COURANT: f64 = 1.4;
