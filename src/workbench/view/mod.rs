//! The workbench's markup. Each component takes as props only the parts that it shows or commands.

mod button;
mod chooser;
mod entry;
mod expression_panel;
mod field_group;
mod file_bar;
mod gallery;
mod gauge;
mod inspector;
mod message_bar;
mod modes_panel;
mod partial_handles;
mod readouts;
mod shapes_panel;
mod song_panel;
mod sound_in_panel;
mod stage;
mod tool_bar;
mod transport;
mod tuning_panel;
mod voicing_panel;

pub use self::expression_panel::ExpressionPanel;
pub use self::file_bar::FileBar;
pub use self::inspector::{AcousticsPanel, InstrumentPanel, KeysPanel, PhysicsPanel, SelectionPanel};
pub use self::modes_panel::ModesPanel;
pub use self::partial_handles::PartialHandles;
pub use self::readouts::Readouts;
pub use self::shapes_panel::ShapesPanel;
pub use self::song_panel::SongPanel;
pub use self::sound_in_panel::SoundInPanel;
pub use self::stage::Stage;
pub use self::tool_bar::ToolBar;
pub use self::transport::Transport;
pub use self::tuning_panel::TuningPanel;
pub use self::voicing_panel::VoicingPanel;
