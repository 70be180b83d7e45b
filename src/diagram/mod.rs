//! Interactive diagrams. A lesson implements [`Diagram`], and [`mount`] makes it move, sound and respond.
//!
//! The first page links all of this module, so nothing here may use the worker, its jobs or the readers of
//! files. A lesson that needs those owns them itself.

mod announcer;
mod canvas;
mod context;
mod control;
mod definition;
mod erased;
mod handle;
pub mod layers;
mod measure;
mod model;
mod panels;
pub mod single_patch;
mod step;
mod stroboscope;
mod tape;
mod view;
mod voice_heading;

pub use self::announcer::Announcer;
pub use self::canvas::{Align, Ink, Paint, Pen, Rect, Surface, View, flip};
pub use self::context::DiagramContext;
pub use self::control::{Control, Reading, Unit};
pub use self::definition::{Diagram, Drawn, Named, Piano, Spec, Touch};
pub use self::erased::{AnyDiagram, erase};
pub use self::handle::{Gesture, Handle, HandleKind};
pub use self::measure::when;
pub use self::model::{BLUR_HZ, Model};
pub use self::panels::Panels;
pub use self::step::{Demonstration, Layer, Layers, Step};
pub use self::stroboscope::{STROBE_HZ, Stroboscope};
pub use self::tape::{Tape, Track};
pub use self::view::mount;
