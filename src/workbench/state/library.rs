//! The visitor's stored pieces. It stores the document soon after each change, and keeps the page's address
//! leading to it.

use std::cell::{Cell, RefCell};

use js_sys::Date;
use leptos::prelude::*;
use sproing_core::Patch;

use super::document::Document;
use super::lifetime::for_page_lifetime;
use crate::browser::dom;
use crate::workbench::model::Origin;
use crate::workbench::model::wording::title;
use crate::workbench::web::storage::{self, Key, Piece, Storage};
use crate::workbench::web::{OpenError, address};

const STORE_DELAY_SECONDS: f64 = 0.25;

/// One line in the list of things to open.
#[derive(Clone, PartialEq)]
pub struct Choice {
    /// A key in the storage, or a fragment of an address.
    pub location: String,
    pub label: String,
}

pub struct Library {
    document: &'static Document,
    storage: RefCell<Storage>,
    /// Whether the document has changed since it was last stored.
    is_due: Cell<bool>,
    /// The pieces whose latest version is neither stored nor saved to a file.
    unsaved: RefCell<Vec<Origin>>,
    /// Why work is not stored, or else empty.
    warning: RwSignal<String>,
    pieces: RwSignal<Vec<Choice>>,
    /// The key or the fragment of what is open.
    location: RwSignal<String>,
}

impl Library {
    pub fn start(document: &'static Document) -> &'static Self {
        let library = for_page_lifetime(Self {
            document,
            storage: RefCell::default(),
            is_due: Cell::default(),
            unsaved: RefCell::default(),
            warning: RwSignal::default(),
            pieces: RwSignal::default(),
            location: RwSignal::default(),
        });
        document.on_patch_change(|| library.follow_document());
        library
    }

    pub fn warning(&self) -> ReadSignal<String> {
        self.warning.read_only()
    }

    /// Newest first.
    pub fn pieces(&self) -> ReadSignal<Vec<Choice>> {
        self.pieces.read_only()
    }

    pub fn location(&self) -> ReadSignal<String> {
        self.location.read_only()
    }

    pub fn has_unsaved_work(&self) -> bool {
        !self.unsaved.borrow().is_empty()
    }

    pub fn read(&self, key: &Key) -> Result<Patch, OpenError> {
        self.storage.borrow_mut().open(key)
    }

    /// The piece that a visit starts with, if any is stored.
    pub fn resume(&self) -> Option<Result<(Key, Patch), OpenError>> {
        self.storage.borrow_mut().resume()
    }

    /// The key of a stored piece that is exactly this patch, or else a new one.
    pub fn key_for(&self, patch: &Patch) -> Key {
        self.store_now();
        self.storage.borrow_mut().key_for(patch)
    }

    /// Stores the document without waiting, if it has changed.
    pub fn store_now(&self) {
        if self.is_due.take() {
            self.store();
        }
    }

    /// Stops warning about the open piece, because it is in a file or no longer wanted.
    pub fn mark_saved(&self) {
        let origin = self.document.origin();
        self.unsaved.borrow_mut().retain(|unsaved| *unsaved != origin);
    }

    /// Takes the open piece out of the storage. Returns false if it is a preset or a link, and so not in there.
    pub fn remove_current(&self) -> bool {
        self.store_now();
        let Origin::Storage(key) = self.document.origin() else { return false };
        self.mark_saved();
        self.storage.borrow_mut().remove(&key);
        true
    }

    /// Puts the address and the chooser back on the open piece, after something else failed to open.
    pub fn restore_location(&'static self) {
        self.follow_document();
        self.location.notify();
    }

    /// If another tab has written over the open piece, this tab's version moves to a key of its own.
    pub fn follow_other_tab(&self) {
        if let Origin::Storage(key) = self.document.origin()
            && self.storage.borrow().is_taken_over(&key)
        {
            self.is_due.set(true);
            self.store_now();
        }
        self.list_pieces();
    }

    fn follow_document(&'static self) {
        match self.document.origin() {
            Origin::Address(fragment) => address::show(&fragment),
            Origin::Storage(_) => address::show(address::OWN_WORK),
        }
        let was_due = self.is_due.replace(true);
        if !was_due {
            dom::after(STORE_DELAY_SECONDS, || self.store_now());
        }
    }

    fn store(&self) {
        let origin = self.document.origin();
        let (outcome, location) = match &origin {
            Origin::Storage(key) => {
                let mut storage = self.storage.borrow_mut();
                let outcome = storage.write(key, &self.document.patch());
                (outcome, storage.resolve(key))
            }
            Origin::Address(fragment) => (Ok(()), fragment.clone()),
        };
        self.mark_saved();
        let warning = match outcome {
            Err(error) => {
                self.unsaved.borrow_mut().push(origin);
                error.to_string()
            }
            Ok(()) if self.has_unsaved_work() => {
                "Earlier work could not be stored. Undo back to it, and save it to a file.".into()
            }
            Ok(()) => String::new(),
        };
        dom::show(self.warning, warning);
        self.list_pieces();
        dom::show(self.location, location.to_string());
    }

    fn list_pieces(&self) {
        let choice = |piece: Piece| Choice { location: piece.key.to_string(), label: label(&piece) };
        dom::show(self.pieces, storage::list().into_iter().map(choice).collect());
    }
}

/// Such as "My harp (Mar 04, 09:30)".
fn label(piece: &Piece) -> String {
    let Some(stored) = &piece.stored else { return "Unreadable".into() };
    let date = Date::new(&(stored.saved as f64).into());
    // JavaScript writes this as "Tue Mar 04 2025" in every locale.
    let whole_date = String::from(date.to_date_string());
    let month_and_day = whole_date.get(4..10).unwrap_or("");
    format!("{} ({month_and_day}, {:02}:{:02})", title(&stored.name), date.get_hours(), date.get_minutes())
}
