//! The things that lessons draw with.

mod apparatus;
mod arrow;
mod clock;
mod coil;
mod plot;
mod props;
mod scope;
mod spectrum;

pub use self::apparatus::Apparatus;
pub use self::arrow::arrow;
pub use self::clock::clock;
pub use self::plot::{Plot, pane};
pub use self::props::{mallet, mic, orbit};
pub use self::scope::{Scope, scope};
pub use self::spectrum::Spectrum;
pub use self::{
    apparatus::Figure,
    coil::Coil,
    props::{mallet_at, mic_at},
};
