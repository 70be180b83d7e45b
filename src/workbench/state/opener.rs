//! Puts another piece in the document: a preset, a link or a stored piece.

use sproing_core::Patch;

use super::compiler::Compiler;
use super::document::Document;
use super::editor::Editor;
use super::library::Library;
use super::messages::Messages;
use super::song::Song;
use super::sound::{Sound, Speed};
use super::viewport::Viewport;
use crate::workbench::model::wording::title;
use crate::workbench::model::{Draft, Origin, Tool, UndoStep, blank_patch};
use crate::workbench::web::{OpenError, address, storage};

pub struct Opener {
    pub messages: &'static Messages,
    pub document: &'static Document,
    pub compiler: &'static Compiler,
    pub sound: &'static Sound,
    pub viewport: &'static Viewport,
    pub library: &'static Library,
    pub editor: &'static Editor,
    pub song: &'static Song,
}

impl Opener {
    /// Opens what a visit starts with.
    pub fn open_first_piece(&self) {
        let fragment = address::current();
        // Something must lie under a link, in case it is bad, and for Undo to return to.
        let has_own_work = self.resume_own_work();
        self.document.clear_history();
        self.open_location(&fragment);
        if !has_own_work {
            self.document.clear_history();
        }
        // A bookmark from a first visit must lead to the visitor's own work later, and not to the preset.
        if !address::is_link(&fragment) {
            address::show(address::OWN_WORK);
        }
    }

    /// Returns false if a preset had to be opened instead.
    fn resume_own_work(&self) -> bool {
        match self.library.resume() {
            Some(Ok((key, patch))) => {
                self.open(patch, Origin::Storage(key));
                return true;
            }
            Some(Err(cause)) => {
                self.open_location(address::FIRST_PRESET);
                self.messages.show_error(format!(
                    "Your stored work could not be opened: {cause}. It has been left as it is."
                ));
            }
            None => self.open_location(address::FIRST_PRESET),
        }
        false
    }

    /// Opens a key of the storage or a fragment of an address. Any other text is ignored.
    pub fn open_location(&self, location: &str) {
        if storage::is_key(location) {
            let key = location.into();
            match self.library.read(&key) {
                Ok(patch) => self.open(patch, Origin::Storage(key)),
                Err(cause) => self.refuse("instrument", &cause),
            }
        } else if let Some(outcome) = address::read_patch(location) {
            match outcome {
                Ok(patch) => self.open(patch, Origin::Address(location.into())),
                Err(cause) => self.refuse("link", &cause),
            }
        }
    }

    /// Opens a patch as the visitor's own, so that it is stored at once.
    pub fn open_as_own(&self, patch: Patch) {
        let key = self.library.key_for(&patch);
        self.open(patch, Origin::Storage(key));
    }

    /// Takes the open piece out of the storage, and leaves an empty board.
    pub fn remove_current(&self) {
        let name = title(&self.document.patch().name);
        if self.library.remove_current() {
            self.open(blank_patch(), Origin::Address(address::EMPTY.into()));
            self.messages.show_status(format!("Removed “{name}” from this browser. Undo brings it back."));
        }
    }

    /// The piece that was open is left in the storage, and one Undo away.
    fn open(&self, patch: Patch, origin: Origin) {
        self.library.store_now();
        self.editor.choose_tool(if patch.masses.is_empty() { Tool::Anchor } else { Tool::Pluck });
        // A song goes on, so that instruments can be compared on it.
        if !self.song.is_playing() {
            self.sound.stop();
        }
        self.sound.set_speed(Speed::Normal);
        self.compiler.forget();
        self.document.record(Draft::new(patch, origin), UndoStep::Single);
        self.viewport.reset_view();
        self.library.store_now();
    }

    fn refuse(&self, what: &str, cause: &OpenError) {
        self.messages
            .show_error(format!("That {what} could not be opened: {cause}. Your work is untouched."));
        self.messages.hide_link();
        self.library.restore_location();
    }
}
