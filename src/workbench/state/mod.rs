//! The parts of the running editor. Each owns its state, and holds references only to the parts below it.
//!
//! A part calls down, and never up. To follow a lower part, it adds a listener to that part in its `start`.
//! Components follow the parts through read-only signals. `assembly.rs` has the order of them all.
//!
//! The parts live as long as the page does, so they are shared as plain `&'static` references, which a callback
//! can copy.

mod compiler;
mod cursor;
mod document;
mod editor;
mod exporter;
mod file_opener;
mod library;
mod lifetime;
mod listeners;
mod messages;
mod mode_finder;
mod opener;
mod partials;
mod recorder;
mod renderer;
mod song;
mod sound;
mod sound_in;
mod toolbox;
mod viewport;

pub use self::compiler::Compiler;
pub use self::cursor::{Cursor, Device, Drag, PartDrag};
pub use self::document::Document;
pub use self::editor::Editor;
pub use self::exporter::Exporter;
pub use self::file_opener::FileOpener;
pub use self::library::{Choice, Library};
pub use self::lifetime::for_page_lifetime;
pub use self::messages::{Message, Messages};
pub use self::mode_finder::ModeFinder;
pub use self::opener::Opener;
pub use self::partials::Partials;
pub use self::recorder::Recorder;
pub use self::renderer::Renderer;
pub use self::song::{Music, Song};
pub use self::sound::{Sound, Speed};
pub use self::sound_in::{Listening, SoundIn};
pub use self::toolbox::Toolbox;
pub use self::viewport::{Viewport, ZOOM_STEP};
