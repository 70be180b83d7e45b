//! The visitor's stored pieces. It stores the document soon after each change, and keeps the page's address
//! leading to it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::Date;
use leptos::prelude::*;
use sproing_core::Patch;

use super::document::Document;
use super::lifetime::for_page_lifetime;
use crate::browser::dom;
use crate::workbench::model::Origin;
use crate::workbench::model::wording::title;
use crate::workbench::web::storage::{self, Key, Piece, Storage, StorageError};
use crate::workbench::web::{OpenError, address};

const STORE_DELAY_SECONDS: f64 = 0.25;

/// One line in the list of things to open.
#[derive(Clone, PartialEq)]
pub struct Choice {
    /// A key in the storage, or a fragment of an address.
    pub location: String,
    pub label: String,
}

struct Unstored {
    key: Key,
    patch: Rc<Patch>,
    is_saved_to_file: bool,
}

pub struct Library {
    document: &'static Document,
    storage: RefCell<Storage>,
    /// Whether the document has changed since it was last stored.
    is_due: Cell<bool>,
    /// The pieces whose latest version could not be stored. They are listed all the same, for as long as the page lasts.
    unstored: RefCell<Vec<Unstored>>,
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
            unstored: RefCell::default(),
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
        self.unstored.borrow().iter().any(|piece| !piece.is_saved_to_file)
    }

    pub fn read(&self, key: &Key) -> Result<Patch, OpenError> {
        match self.unstored.borrow().iter().find(|piece| piece.key == *key) {
            Some(piece) => Ok(Patch::clone(&piece.patch)),
            None => self.storage.borrow_mut().open(key),
        }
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

    /// Stops warning about the open piece, because it is in a file.
    pub fn mark_saved(&self) {
        let patch = self.document.patch();
        for piece in self.unstored.borrow_mut().iter_mut().filter(|piece| piece.patch == patch) {
            piece.is_saved_to_file = true;
        }
    }

    pub fn remove(&self, key: &Key) {
        let key = self.storage.borrow().resolve(key);
        self.unstored.borrow_mut().retain(|piece| piece.key != key);
        self.storage.borrow_mut().remove(&key);
    }

    /// Puts the address and the chooser back on the open piece, after something else failed to open.
    pub fn restore_location(&'static self) {
        self.follow_document();
        self.location.notify();
    }

    /// Returns the new version of the open piece, if another tab has changed it and this one has only been looking.
    pub fn follow_other_tab(&self) -> Option<(Key, Patch)> {
        self.store_now();
        self.show_list();
        let Origin::Storage(key) = self.document.origin() else { return None };
        let storage = &mut *self.storage.borrow_mut();
        if !storage.is_taken_over(&key) || storage.has_changed(&key) {
            return None;
        }
        let patch = storage.open(&key).ok()?;
        Some((key, patch))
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
        let outcome = match self.document.origin() {
            Origin::Storage(key) => self.store_under(&key),
            Origin::Address(_) => Ok(()),
        };
        let warning = match outcome {
            Err(error) => error.to_string(),
            Ok(()) if self.has_unsaved_work() => {
                "Earlier work could not be stored. Open it from the list, and save it to a file.".into()
            }
            Ok(()) => String::new(),
        };
        dom::show(self.warning, warning);
        self.show_list();
    }

    fn store_under(&self, key: &Key) -> Result<(), StorageError> {
        let patch = self.document.patch();
        let outcome = self.storage.borrow_mut().write(key, &patch);
        let key = self.storage.borrow().resolve(key);
        let unstored = &mut *self.unstored.borrow_mut();
        let is_saved_to_file = unstored.iter().any(|piece| piece.patch == patch && piece.is_saved_to_file);
        unstored.retain(|piece| piece.key != key);
        if outcome.is_err() {
            unstored.insert(0, Unstored { key, patch, is_saved_to_file });
        }
        outcome
    }

    /// Brings the list of pieces up to date, and the place in it of the one that is open.
    fn show_list(&self) {
        let unstored = self.unstored.borrow();
        let mut choices = Vec::new();
        for piece in unstored.iter() {
            let label = format!("{} (not stored)", title(&piece.patch.name));
            choices.push(Choice { location: piece.key.to_string(), label });
        }
        for piece in storage::list() {
            if unstored.iter().all(|newer| newer.key != piece.key) {
                choices.push(Choice { location: piece.key.to_string(), label: label(&piece) });
            }
        }
        dom::show(self.pieces, choices);

        let storage = self.storage.borrow();
        let location = match self.document.origin() {
            // The piece in the list is another tab's later version, and not what is on the board.
            Origin::Storage(key) if storage.is_taken_over(&key) => address::OWN_WORK.into(),
            Origin::Storage(key) => storage.resolve(&key),
            Origin::Address(fragment) => fragment,
        };
        dom::show(self.location, location.to_string());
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
