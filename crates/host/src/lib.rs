//! What stands between a player and the engines of [`sproing_core`].
//!
//! - A [`Performer`] turns fingers, computer keys and MIDI bytes into commands.
//! - A [`Score`] holds commands with their times, and a [`Sequencer`] plays it to the frame.
//! - A [`Rack`] holds any number of engines behind one stereo output, and is driven by [`Message`]s.
//! - [`wire`] turns messages and snapshots into bytes, so that a rack can run on another thread.
//!
//! ```
//! use sproing_core::sources::Blueprint;
//! use sproing_core::{compile, presets};
//! use sproing_host::{Message, Performer, Rack};
//!
//! let mut rack = Rack::new(48_000.0);
//! let harp = Blueprint::patch(compile(&presets::harp())?, 4);
//! rack.handle(Message::Load { slot: 0, blueprint: harp });
//!
//! let mut performer = Performer::default();
//! performer.midi(0, &[0x90, 69, 100]);
//! for command in performer.commands() {
//!     rack.handle(Message::Command { slot: 0, command });
//! }
//!
//! rack.render(&mut [0.0; 2 * 128]);
//! assert_eq!(rack.snapshot(0).unwrap().voices[0].note, Some(69));
//! # Ok::<(), sproing_core::PatchError>(())
//! ```
//!
//! This crate serves Sproing's own site and command. It is *provisional*, and may change along with them.
#![warn(missing_docs)]

pub mod last_panic;
mod message;
mod performer;
mod rack;
mod score;
pub mod wire;

pub use self::message::Message;
pub use self::performer::{DrumNotes, FILE_PORTS, Holder, Performer};
pub use self::rack::Rack;
pub use self::score::{Score, Sequencer};
