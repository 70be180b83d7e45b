//! Masses and springs that make sound.
//!
//! A [`Patch`] describes an object. [`compile`] turns it into a [`Program`], doing everything that is
//! slow or can fail. An [`Engine`] plays the program: it takes [`Command`]s and renders samples, and
//! never allocates while it does.
//!
//! ```
//! use sproing_core::{Command, Engine, compile, presets};
//!
//! let program = compile(&presets::harp())?;
//! let mut engine = Engine::new(&program, 48_000.0, 4);
//! engine.apply(Command::NoteOn { channel: 0, note: 69, velocity: 0.8 });
//!
//! let mut second = vec![0.0; 48_000 * engine.channels()];
//! engine.render(&mut second);
//! assert!(second.iter().any(|sample| sample.abs() > 0.1));
//! # Ok::<(), sproing_core::PatchError>(())
//! ```
#![warn(missing_docs)]

mod clavichord;
mod command;
mod compile;
mod engine;
mod exciter;
#[doc(hidden)]
pub mod host;
mod patch;
pub mod presets;
mod program;
mod rigid;
mod sim;
pub mod solids;

pub use command::Command;
pub use compile::{Mode, modes};
pub use compile::{PatchError, compile};
pub use engine::Engine;
pub use exciter::{Bow, Exciter, Mallet, Plectrum, Strings};
pub use patch::{Mass, Method, Mic, Patch, Spring};
pub use program::Program;

/// Tested with `if`, not `#[cfg]`, so that one build type-checks both ways. The compiler drops what is off.
const FULL: bool = cfg!(feature = "full");
