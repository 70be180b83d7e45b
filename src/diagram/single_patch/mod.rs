//! A shorter way to write a diagram that is one patch with fixed parts, as all those of part one are.
//!
//! A [`PatchLesson`] declares its patch, sliders and handles, and draws. [`SinglePatch`] adapts that to
//! [`Diagram`](super::Diagram).

mod adapter;
mod lesson;
mod part;
mod reach;

pub use self::adapter::SinglePatch;
pub use self::lesson::{ControlId, NewPatchLesson, PatchLesson, Picture, Setup, Slider, Steps};
pub use self::part::{Part, PartHandle};
pub use self::reach::Reach;
