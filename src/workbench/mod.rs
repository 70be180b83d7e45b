//! The workbench: an editor for patches that plays while they are edited.
//!
//! Each folder imports only from those listed before it. The first two know no browser.
//!
//! - `model`: the patch being edited, the edits, undo, and where things are on the board.
//! - `fields`: the values that the inspector reads and writes.
//! - `web`: the browser's storage, address bar, downloads and focus.
//! - `state`: the parts of the running editor, each of which owns its state.
//! - `controls`: what the pointer, the keyboard and the window's events do.
//! - `drawing`: the two canvases.
//! - `view`: the markup, as components.
//!
//! `assembly` makes the parts and connects them, and `layout` puts them on the page. `guide` puts a few of them into the
//! last lesson instead.

mod assembly;
mod controls;
mod drawing;
mod fields;
mod guide;
mod layout;
mod model;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod web;

pub use self::guide::mount_guide;
pub use self::layout::mount;
