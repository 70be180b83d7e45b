//! *Provisional.* Signal processing that knows nothing of masses and springs.

pub(crate) mod clock;
pub(crate) mod decimator;
pub(crate) mod fade_out;
pub(crate) mod fader;
mod fourier;
pub(crate) mod gate;
mod hermite;
mod limiter;
pub(crate) mod noise;
pub(crate) mod notes;
pub(crate) mod resonance;
pub(crate) mod room;
pub(crate) mod simd;
pub(crate) mod slow_motion;
pub(crate) mod smoothing;
pub(crate) mod substeps;
pub(crate) mod tracks;

pub use self::fourier::strength_at;
pub use self::hermite::hermite;
pub use self::limiter::Limiter;
pub use self::noise::noise;
pub use self::notes::doubled;
pub use self::smoothing::ease;
