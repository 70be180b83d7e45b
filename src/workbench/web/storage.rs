//! The visitor's own work, in the browser's storage. `docs/patch-format.md` has the format.
//!
//! Each piece has a key of its own in `localStorage`, which all tabs share. A tab never writes over a version that
//! it has not seen: if it changes an older one, that moves to a new key. Looking at a piece writes nothing. A tab also
//! keeps a private copy of its changes in `sessionStorage`, so a reload brings back what that tab showed.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use leptos::prelude::window;
use sproing_core::Patch;
use sproing_files::stored::Stored;
use thiserror::Error;

use super::open_error::OpenError;

const KEY_PREFIX: &str = "sproing.work.";
const KEY_BITS: i32 = 48;
/// In `sessionStorage`, this holds the key of the tab's work, a line break, and the work if the tab has changed it.
const TAB_KEY: &str = "sproing.tab";

pub type Key = Rc<str>;

#[derive(Debug, Error)]
pub enum StorageError {
    #[error("This browser blocks storage, so your work will not survive a reload. Save it to a file.")]
    Blocked,
    #[error(
        "This browser’s storage is full, so your latest changes will not survive a reload. Save them to a file, \
         or remove another instrument."
    )]
    Full,
}

/// One item of [`list`].
pub struct Piece {
    pub key: Key,
    /// `None` if it cannot be read.
    pub stored: Option<Stored>,
}

/// One tab's dealings with the storage.
#[derive(Default)]
pub struct Storage {
    /// What this tab last read or wrote under each key.
    seen: BTreeMap<Key, String>,
    /// The keys of the pieces that this tab has changed, and not only looked at.
    changed: BTreeSet<Key>,
    /// The keys whose latest change could not be written.
    unwritten: BTreeSet<Key>,
    /// Keys that another tab took over, and where this tab's work went.
    moved: BTreeMap<Key, Key>,
}

/// The browser seeds its generator afresh in each tab, so two tabs do not draw the same key.
pub fn new_key() -> Key {
    let id = (js_sys::Math::random() * 2_f64.powi(KEY_BITS)) as u64;
    format!("{KEY_PREFIX}{id:012x}").into()
}

pub fn is_key(text: &str) -> bool {
    text.starts_with(KEY_PREFIX)
}

/// Every stored piece, newest first. What cannot be read is listed too, so that opening it can say why.
pub fn list() -> Vec<Piece> {
    let Some(storage) = shared_storage() else { return Vec::new() };
    let mut pieces = Vec::new();
    for index in (0..storage.length().unwrap_or(0)).rev() {
        if let Ok(Some(key)) = storage.key(index)
            && is_key(&key)
        {
            let stored = read_shared(&key).and_then(|text| Stored::read(&text).ok());
            pieces.push(Piece { key: key.into(), stored });
        }
    }
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.stored.as_ref().map_or(0, |stored| stored.saved)));
    pieces
}

impl Storage {
    /// Where work that was opened under `key` is now.
    pub fn resolve(&self, key: &Key) -> Key {
        let mut key = key;
        while let Some(new_key) = self.moved.get(key) {
            key = new_key;
        }
        Rc::clone(key)
    }

    /// Whether another tab has written a version that this one has not seen.
    pub fn is_taken_over(&self, key: &Key) -> bool {
        let key = self.resolve(key);
        read_shared(&key).is_some_and(|text| self.seen.get(&key) != Some(&text))
    }

    pub fn has_changed(&self, key: &Key) -> bool {
        self.changed.contains(&self.resolve(key))
    }

    /// The key of a piece that is exactly this patch, or else a new one.
    pub fn key_for(&mut self, patch: &Patch) -> Key {
        let is_same =
            |stored: &Stored| stored.name == patch.name && stored.patch().is_ok_and(|other| other == *patch);
        match list().into_iter().find(|piece| piece.stored.as_ref().is_some_and(is_same)) {
            Some(Piece { key, .. }) if self.open(&key).is_ok() => key,
            _ => new_key(),
        }
    }

    pub fn open(&mut self, key: &Key) -> Result<Patch, OpenError> {
        let text = read_shared(key).ok_or(OpenError::Removed)?;
        if self.seen.get(key) != Some(&text) {
            self.changed.remove(key);
        }
        self.read(key, text)
    }

    /// What this tab had before it was reloaded, or else the latest work of any tab.
    pub fn resume(&mut self) -> Option<Result<(Key, Patch), OpenError>> {
        let key = match read_tab_copy() {
            Some((key, text)) if !text.is_empty() => return Some(self.resume_changes(key, text)),
            Some((key, _)) if read_shared(&key).is_some() => key,
            _ => list().into_iter().next()?.key,
        };
        Some(self.open(&key).map(|patch| (key, patch)))
    }

    fn resume_changes(&mut self, key: Key, text: String) -> Result<(Key, Patch), OpenError> {
        let saved = |text: &str| Stored::read(text).ok().map(|stored| stored.saved);
        let shared = read_shared(&key);
        let is_unwritten = shared.as_deref().and_then(saved) < saved(&text);
        let patch = self.read(&key, text)?;
        self.changed.insert(Rc::clone(&key));
        if is_unwritten {
            // What is stored is an older version of this very work, and is there to be written over.
            self.seen.extend(shared.filter(|text| saved(text).is_some()).map(|text| (Rc::clone(&key), text)));
            self.unwritten.insert(Rc::clone(&key));
        }
        Ok((key, patch))
    }

    /// Unpacks a stored text, and notes that this tab has seen it.
    fn read(&mut self, key: &Key, text: String) -> Result<Patch, OpenError> {
        let stored = Stored::read(&text).map_err(OpenError::unreadable)?;
        let patch = stored.patch().map_err(OpenError::unreadable)?;
        self.moved.remove(key);
        self.seen.insert(Rc::clone(key), text);
        Ok(patch)
    }

    pub fn write(&mut self, key: &Key, patch: &Patch) -> Result<(), StorageError> {
        let mut key = self.resolve(key);
        if let Some(text) = self.seen_as(&key, patch) {
            write_tab_copy(&key, if self.changed.contains(&key) { text } else { "" });
            return Ok(());
        }
        if self.is_taken_over(&key) {
            let own_key = new_key();
            self.moved.insert(key, Rc::clone(&own_key));
            key = own_key;
        }
        let text = Stored::write(patch, js_sys::Date::now() as u64);
        self.changed.insert(Rc::clone(&key));
        self.unwritten.insert(Rc::clone(&key));
        write_tab_copy(&key, &text);
        let storage = shared_storage().ok_or(StorageError::Blocked)?;
        storage.set_item(&key, &text).map_err(|_| StorageError::Full)?;
        self.unwritten.remove(&key);
        self.seen.insert(key, text);
        Ok(())
    }

    /// The text under a key, if it already holds this patch. It then keeps its date, since looking at a piece must not
    /// make it the newest.
    fn seen_as(&self, key: &Key, patch: &Patch) -> Option<&str> {
        let text = self.seen.get(key).filter(|_| !self.unwritten.contains(key))?;
        let stored = Stored::read(text).ok()?;
        stored.patch().is_ok_and(|stored| stored == *patch).then_some(text)
    }

    pub fn remove(&mut self, key: &Key) {
        let key = self.resolve(key);
        let last_seen = self.seen.remove(&key);
        // If another tab has changed it since, it is that tab's work now.
        if read_shared(&key) == last_seen
            && let Some(storage) = shared_storage()
        {
            _ = storage.remove_item(&key);
        }
        remove_tab_copy();
    }
}

fn shared_storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

fn tab_storage() -> Option<web_sys::Storage> {
    window().session_storage().ok()?
}

fn read_shared(key: &str) -> Option<String> {
    shared_storage()?.get_item(key).ok()?
}

fn read_tab_copy() -> Option<(Key, String)> {
    let copy = tab_storage()?.get_item(TAB_KEY).ok()??;
    let (key, text) = copy.split_once('\n')?;
    Some((key.into(), text.into()))
}

fn write_tab_copy(key: &str, text: &str) {
    if let Some(storage) = tab_storage()
        && storage.set_item(TAB_KEY, &format!("{key}\n{text}")).is_err()
    {
        // Otherwise a reload would bring back an older version.
        remove_tab_copy();
    }
}

fn remove_tab_copy() {
    if let Some(storage) = tab_storage() {
        _ = storage.remove_item(TAB_KEY);
    }
}
