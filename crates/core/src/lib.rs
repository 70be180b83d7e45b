//! Masses and springs that make sound.
//!
//! A [`Patch`] describes an object. [`compile()`] turns it into a [`Program`], doing everything that is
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
//!
//! # What is stable
//!
//! The items at the top of the crate, [`presets`] and [`solids`] keep working in later releases. The modules and
//! methods marked *provisional* serve Sproing's own site and command, and may change along with them.
#![warn(missing_docs)]

mod acoustics;
pub mod analysis;
mod audition;
mod bow;
pub mod builders;
mod compile;
pub mod dsp;
mod engine;
pub mod excerpt;
mod exciter;
mod json;
pub mod mending;
mod patch;
mod played;
pub mod presets;
mod program;
mod rigid;
mod route;
pub mod sim;
pub mod solids;
pub mod source;
pub mod sources;
mod tuning;
mod whole_number;

pub use acoustics::{Body, Room};
pub use compile::{Mode, PatchError, compile, modes};
pub use engine::Engine;
pub use exciter::{Bow, Exciter, Hammer, Mallet, Plectrum, Strings};
pub use patch::{Mass, Method, Mic, Note, Patch, Sense, Spring};
pub use program::Program;
pub use route::{Macro, Route, Signal, Target};
pub use source::command::Command;
pub use tuning::Tuning;
