//! The patch being edited, the edits, and the geometry of the board. Nothing here knows the browser.

pub mod aiming;
pub mod arranging;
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
pub mod numbers;
mod part;
pub mod position;
pub mod routing;
mod scene;
pub mod shapes;
mod tool;
pub mod wording;

pub use self::camera::Camera;
#[cfg(test)]
pub use self::camera::Orbit;
pub use self::compiled::{Compiled, MAX_PULL_FACTOR};
pub use self::draft::{Draft, Origin, blank_patch};
pub use self::edit_error::EditError;
pub use self::histories::Histories;
pub use self::history::{History, UndoStep};
pub use self::part::{Part, Selection, all_parts};
pub use self::scene::Scene;
pub use self::tool::Tool;
