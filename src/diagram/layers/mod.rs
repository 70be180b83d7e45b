//! The things that lessons draw with.

mod apparatus;
mod arrow;
mod clock;
mod coil;
mod envelope;
mod plot;
mod props;
mod scope;
mod spectrum;
pub mod target;
pub mod transform;

pub use self::apparatus::{Apparatus, Figure};
pub use self::arrow::arrow;
pub use self::clock::clock;
pub use self::coil::Coil;
pub use self::envelope::spring_envelopes;
pub use self::plot::{Plot, aside, pane};
pub use self::props::{mallet, mallet_at, mic, mic_at, orbit};
pub use self::scope::{Scope, scope};
pub use self::spectrum::{SPECTRUM_AXES, Spectrum, level_plot};
