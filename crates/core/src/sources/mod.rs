//! *Provisional.* The things that an [`Engine`](crate::Engine) can play, and the [`Factory`] that builds each
//! from a [`Blueprint`].
//!
//! | Source | Plays |
//! |---|---|
//! | [`springs`] | Any patch, in up to 16 voices |
//! | [`clavichord`] | A patch that has strings, as their soundboard |
//! | [`scene`] | Solids round a listener |
//! | A modal solid | One solid as its true modes |
//! | A sample player | Sound that a slow simulation has recorded |

pub mod clavichord;
mod factory;
mod modal_solid;
mod packed;
mod sample_player;
pub mod scene;
pub mod springs;

pub use self::factory::{Blueprint, Factory};
pub use self::packed::Packed;
