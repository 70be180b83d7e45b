//! The visitor's own work, in the browser's storage. `docs/patch-format.md` has the format.
//!
//! Each piece has a key of its own. A tab never writes over a version that it has not seen: it moves its own to a
//! new key. It also keeps a private copy, so a reload brings back what that tab showed.

use std::rc::Rc;

use leptos::prelude::window;
use sproing_core::Patch;
use sproing_files::stored::Stored;
use web_sys::Storage;

const PREFIX: &str = "sproing.work.";
/// In `sessionStorage`: the key of this tab's work, a line break, and the work.
const TAB_KEY: &str = "sproing.tab";

pub const BLOCKED: &str =
    "This browser blocks storage, so your work will not survive a reload. Save it to a file.";
pub const FULL: &str = "This browser’s storage is full, so your latest changes will not survive a reload. Save them to a \
                        file, or remove another instrument.";

#[derive(Default)]
pub struct Shelf {
    /// What this tab last read or wrote under each key.
    seen: Table,
    /// Keys that another tab took over, and where this tab's work went.
    moved: Table,
}

/// Text by key. The browser's map adds nothing to the download.
#[derive(Default)]
struct Table(js_sys::Map);

impl Table {
    fn get(&self, key: &str) -> Option<String> {
        self.0.get(&key.into()).as_string()
    }

    fn insert(&mut self, key: &str, text: &str) {
        self.0.set(&key.into(), &text.into());
    }

    fn remove(&mut self, key: &str) -> Option<String> {
        self.get(key).inspect(|_| _ = self.0.delete(&key.into()))
    }
}

pub fn new_key() -> Rc<str> {
    format!("{PREFIX}{:012x}", (js_sys::Math::random() * 2_f64.powi(48)) as u64).into()
}

pub fn is_key(text: &str) -> bool {
    text.starts_with(PREFIX)
}

fn shared() -> Option<Storage> {
    window().local_storage().ok()?
}

fn private() -> Option<Storage> {
    window().session_storage().ok()?
}

fn item(storage: Option<Storage>, key: &str) -> Option<String> {
    storage?.get_item(key).ok()?
}

/// Newest first. What cannot be read is listed too, so that opening it can say why.
pub fn list() -> Vec<(String, Option<Stored>)> {
    let keys = shared()
        .into_iter()
        .flat_map(|all| (0..all.length().unwrap_or(0)).filter_map(move |index| all.key(index).ok()?));
    let read = |key: String| (key.clone(), item(shared(), &key).and_then(|text| Stored::read(&text).ok()));
    let saved = |(_, stored): &(String, Option<Stored>)| stored.as_ref().map_or(0, |stored| stored.saved);
    let mut works = Vec::new();
    for work in keys.filter(|key| is_key(key)).map(read) {
        works.insert(works.partition_point(|other| saved(other) > saved(&work)), work);
    }
    works
}

impl Shelf {
    /// Where work that was opened under `key` is now.
    pub fn resolve(&self, key: &Rc<str>) -> Rc<str> {
        self.moved.get(key).map_or_else(|| Rc::clone(key), |new| self.resolve(&new.into()))
    }

    pub fn is_taken_over(&self, key: &Rc<str>) -> bool {
        let key = self.resolve(key);
        item(shared(), &key).is_some_and(|there| Some(there) != self.seen.get(&key))
    }

    /// The key of a piece that is exactly this patch, or else a new one.
    pub fn key_for(&mut self, patch: &Patch) -> Rc<str> {
        let is_same = |stored: &Stored| stored.name == patch.name && stored.patch().as_ref() == Ok(patch);
        let found = list().into_iter().find(|(_, stored)| stored.as_ref().is_some_and(is_same));
        found.map(|(key, _)| Rc::from(key)).filter(|key| self.open(key).is_ok()).unwrap_or_else(new_key)
    }

    pub fn open(&mut self, key: &Rc<str>) -> Result<Patch, String> {
        self.take_up(key, item(shared(), key).ok_or("it has been removed")?)
    }

    /// What this tab had before it was reloaded, or else the latest work of any.
    pub fn resume(&mut self) -> Option<(Rc<str>, Result<Patch, String>)> {
        if let Some((key, text)) = item(private(), TAB_KEY).as_ref().and_then(|tab| tab.split_once('\n')) {
            return Some((key.into(), self.take_up(&key.into(), text.into())));
        }
        let key: Rc<str> = list().into_iter().next()?.0.into();
        Some((Rc::clone(&key), self.open(&key)))
    }

    fn take_up(&mut self, key: &Rc<str>, text: String) -> Result<Patch, String> {
        let patch = Stored::read(&text)?.patch()?;
        self.moved.remove(key);
        self.seen.insert(key, &text);
        Ok(patch)
    }

    pub fn keep(&mut self, key: &Rc<str>, patch: &Patch) -> Result<(), &'static str> {
        let mut key = self.resolve(key);
        let seen = self.seen.get(&key);
        // Looking at a piece must not make it the newest.
        let unchanged =
            seen.filter(|text| Stored::read(text).is_ok_and(|it| Stored::write(patch, it.saved) == *text));
        let text = unchanged.unwrap_or_else(|| Stored::write(patch, js_sys::Date::now() as u64));
        if self.is_taken_over(&key) {
            let new = new_key();
            self.moved.insert(&key, &new);
            key = new;
        }
        if private().is_none_or(|tab| tab.set_item(TAB_KEY, &format!("{key}\n{text}")).is_err()) {
            Self::leave();
        }
        shared().ok_or(BLOCKED)?.set_item(&key, &text).map_err(|_| FULL)?;
        self.seen.insert(&key, &text);
        Ok(())
    }

    pub fn remove(&mut self, key: &Rc<str>) {
        let key = self.resolve(key);
        // If another tab has changed it since, it is that tab's work now.
        if item(shared(), &key) == self.seen.remove(&key) {
            _ = shared().map(|all| all.remove_item(&key));
        }
        Self::leave();
    }

    fn leave() {
        _ = private().map(|tab| tab.remove_item(TAB_KEY));
    }
}
