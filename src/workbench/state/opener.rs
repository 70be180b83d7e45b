//! Puts another piece in the document: a preset, a link or a stored piece.

use sproing_core::Patch;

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
        // Something must lie under a link, in case it is bad.
        self.resume_own_work();
        self.open_location(&fragment);
        // A bookmark from a first visit must lead to the visitor's own work later, and not to the preset.
        if !address::is_link(&fragment) {
            address::show(address::OWN_WORK);
        }
    }

    fn resume_own_work(&self) {
        match self.library.resume() {
            Some(Ok((key, patch))) => self.open(patch, Origin::Storage(key)),
            Some(Err(cause)) => {
                self.open_location(address::FIRST_PRESET);
                self.messages.show_error(format!(
                    "Your stored work could not be opened: {cause}. It has been left as it is."
                ));
            }
            None => self.open_location(address::FIRST_PRESET),
        }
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

    /// Takes the open piece out of the storage, and leaves an empty board. That is a step in the piece's history.
    pub fn remove_current(&self) {
        let Origin::Storage(key) = self.document.origin() else { return };
        let name = title(&self.document.patch().name);
        self.library.store_now();
        self.library.remove(&key);
        let blank = Draft::new(blank_patch(), Origin::Address(address::EMPTY.into()));
        self.change_to(blank, |draft| self.document.record(draft, UndoStep::Single));
        self.messages.show_status(format!("Removed “{name}” from this browser. Undo brings it back."));
    }

    /// Keeps up with a change that another tab has made to the storage.
    pub fn follow_other_tab(&self) {
        if let Some((key, patch)) = self.library.follow_other_tab() {
            self.document.open(Draft::new(patch, Origin::Storage(key)));
            self.library.store_now();
        }
    }

    /// The piece that was open is left in the storage.
    fn open(&self, patch: Patch, origin: Origin) {
        self.library.store_now();
        self.change_to(Draft::new(patch, origin), |draft| self.document.open(draft));
    }

    fn change_to(&self, draft: Draft, put_in_document: impl FnOnce(Draft)) {
        self.editor.choose_tool(if draft.patch.masses.is_empty() { Tool::Anchor } else { Tool::Pluck });
        // A song goes on, so that instruments can be compared on it.
        if !self.song.is_playing() {
            self.sound.stop();
        }
        self.sound.set_speed(Speed::Normal);
        put_in_document(draft);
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
