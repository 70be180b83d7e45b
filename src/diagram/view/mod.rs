//! A diagram in the page: its markup, the events that reach it, and its frames.

mod card;
mod controls;
mod diagram_view;
mod export;
mod focus;
mod following;
mod gestures;
mod handle_state;
mod key_pressure;
mod mounting;
mod port;
mod progress;
mod stage;

pub use self::mounting::mount;
