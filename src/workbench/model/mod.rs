//! The patch being edited, the edits, and the geometry of the board. Nothing here knows the browser.

pub mod aiming;
pub mod arranging;
mod bead_string;
pub mod body;
pub mod building;
mod camera;
mod compiled;
mod draft;
mod edit_error;
mod histories;
mod history;
pub mod ids;
pub mod modes;
mod note_mode;
pub mod numbers;
mod outline;
mod part;
pub mod phrases;
pub mod position;
pub mod routing;
mod scene;
pub mod shapes;
pub mod stages;
mod tool;
pub mod voicing;
pub mod wording;

pub use self::bead_string::BeadString;
pub use self::camera::Camera;
#[cfg(test)]
pub use self::camera::Orbit;
pub use self::compiled::{Compiled, MAX_PULL_FACTOR};
pub use self::draft::{Draft, Origin, blank_patch};
pub use self::edit_error::EditError;
pub use self::histories::Histories;
pub use self::history::{History, UndoStep};
pub use self::note_mode::NoteMode;
pub use self::outline::Outline;
pub use self::part::{Part, Selection, all_parts};
pub use self::scene::Scene;
pub use self::tool::Tool;
