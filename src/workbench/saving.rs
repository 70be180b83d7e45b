//! The ways work leaves the editor: onto the shelf, into a file, and into a link.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Array, Date};
use leptos::prelude::*;
use sproing_files::{link, patch};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, Event, HtmlElement, Url};

use super::Bench;
use super::draft::{self, Home};
use super::storage::{self, Shelf};
use super::view::focus_board;
use crate::browser::dom;

const KEEP_SECONDS: f64 = 0.25;
/// A download must have begun before its address is given up.
const DOWNLOAD_SECONDS: f64 = 60.0;
const LONG_LINK: usize = 4000;

#[derive(Default)]
pub struct Keeper {
    pub shelf: RefCell<Shelf>,
    is_due: Cell<bool>,
    /// The pieces whose latest version is neither on the shelf nor in a file.
    unkept: RefCell<Vec<Home>>,
    /// Why the work is not stored.
    pub trouble: RwSignal<String>,
    /// The key and the label of each piece on the shelf.
    pub works: RwSignal<Vec<(String, String)>>,
    /// The present work's key or address.
    pub place: RwSignal<String>,
    pub link: RwSignal<String>,
}

pub fn listen(bench: &Rc<Bench>) {
    dom::listen(&document(), "visibilitychange", dom::bind(bench, |bench, _: Event| bench.keep_now()));
    dom::listen(
        &window(),
        "pagehide",
        dom::bind(bench, |bench, _: Event| {
            focus_board();
            bench.keep_now();
        }),
    );
    dom::listen(
        &window(),
        "storage",
        dom::bind(bench, |bench, _: Event| {
            // If another tab has written over this one's piece, this version moves to a key of its own.
            if matches!(&bench.draft().home, Home::Shelf(key) if bench.keeper.shelf.borrow().is_taken_over(key))
            {
                bench.keeper.is_due.set(true);
                bench.keep_now();
            }
            bench.list_works();
        }),
    );
    dom::listen(
        &window(),
        "beforeunload",
        dom::bind(bench, |bench, event: Event| {
            focus_board();
            bench.keep_now();
            let is_busy =
                bench.recorder.seconds.get_untracked().or(bench.song.rendered.get_untracked()).is_some();
            if is_busy || !bench.keeper.unkept.borrow().is_empty() {
                event.prevent_default();
            }
        }),
    );
}

impl Bench {
    pub fn keep_soon(self: &Rc<Self>) {
        dom::show(self.keeper.link, String::new());
        match &self.draft().home {
            Home::Address(fragment) => show_address(fragment),
            Home::Shelf(_) => show_address("workbench"),
        }
        if !self.keeper.is_due.replace(true) {
            dom::after(KEEP_SECONDS, dom::thunk(self, |bench| bench.keep_now()));
        }
    }

    pub fn keep_now(&self) {
        if !self.keeper.is_due.take() {
            return;
        }
        let (draft, mut shelf) = (self.draft(), self.keeper.shelf.borrow_mut());
        let (outcome, place) = match &draft.home {
            Home::Shelf(key) => (shelf.keep(key, &draft.patch), shelf.resolve(key)),
            Home::Address(fragment) => (Ok(()), Rc::clone(fragment)),
        };
        let mut unkept = self.keeper.unkept.borrow_mut();
        unkept.retain(|home| *home != draft.home);
        let earlier = if unkept.is_empty() {
            ""
        } else {
            "Earlier work could not be stored. Undo back to it, and save it to a file."
        };
        unkept.extend(outcome.err().map(|_| draft.home.clone()));
        dom::show(self.keeper.trouble, outcome.err().unwrap_or(earlier).into());
        self.list_works();
        dom::show(self.keeper.place, place.to_string());
    }

    fn list_works(&self) {
        let label = |(key, stored): (String, Option<sproing_files::stored::Stored>)| {
            let label = stored.map_or("Unreadable".into(), |stored| {
                let date = Date::new(&(stored.saved as f64).into());
                let day = String::from(date.to_date_string());
                format!(
                    "{} ({}, {:02}:{:02})",
                    title(&stored.name),
                    day.get(4..10).unwrap_or(""),
                    date.get_hours(),
                    date.get_minutes()
                )
            });
            (key, label)
        };
        dom::show(self.keeper.works, storage::list().into_iter().map(label).collect());
    }

    pub fn remove_work(self: &Rc<Self>) {
        self.keep_now();
        let (Home::Shelf(key), name) = (self.draft().home.clone(), title(&self.draft().patch.name)) else {
            return;
        };
        self.keeper.unkept.borrow_mut().retain(|home| *home != self.draft().home);
        self.keeper.shelf.borrow_mut().remove(&key);
        self.open(draft::blank(), Home::Address("preset=empty".into()));
        self.tell(format!("Removed “{name}” from this browser. Undo brings it back."));
    }

    pub fn save_file(&self) {
        self.keep_now();
        self.keeper.unkept.borrow_mut().retain(|home| *home != self.draft().home);
        let name = self.file_name("json");
        download(&Array::of1(&patch::write(&self.draft().patch).into()), "application/json", &name);
        self.tell(format!("Saved {name}."));
    }

    pub fn file_name(&self, extension: &str) -> String {
        let safe =
            |letter: char| if letter.is_control() || "/\\:*?\"<>|.".contains(letter) { '-' } else { letter };
        format!("{}.{extension}", title(&self.draft().patch.name).chars().map(safe).collect::<String>())
    }

    pub fn share(self: &Rc<Self>) {
        let href = window().location().href().unwrap_or_default();
        let (patch, page) = (Rc::clone(&self.draft().patch), href.split(['#', '?']).next().unwrap_or(""));
        let mut link = format!("{page}#patch={}", link::pack(&patch));
        if link.len() > LONG_LINK && sproing_core::presets::named(&patch.name).as_ref() == Some(&*patch) {
            link = format!("{page}#preset={}", patch.name.to_ascii_lowercase());
        }
        let caution = if link.len() > LONG_LINK {
            " It is long, and some apps will cut it: a saved file is safer."
        } else {
            ""
        };
        self.keeper.link.set(link.clone());
        self.tell(format!("Copy this link. It holds the whole instrument.{caution}"));
        dom::copy(
            &link,
            dom::thunk(self, move |bench| {
                bench.tell(format!("Link copied. It holds the whole instrument.{caution}"))
            }),
        );
    }
}

/// Only on a change, since Safari allows just 100 in half a minute.
pub fn show_address(fragment: &str) {
    let hash = format!("#{fragment}");
    if window().location().hash().is_ok_and(|shown| shown != hash) {
        _ = window().history().map(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&hash)));
    }
}

/// A name short enough for a list or a file.
pub fn title(name: &str) -> String {
    if name.trim().is_empty() { "Untitled".into() } else { name.trim().chars().take(60).collect() }
}

/// Saves strings, bytes and blobs as one file.
pub fn download(parts: &Array, kind: &str, name: &str) {
    let save = || {
        let options = BlobPropertyBag::new();
        options.set_type(kind);
        let address =
            Url::create_object_url_with_blob(&Blob::new_with_blob_sequence_and_options(parts, &options)?)?;
        let link: HtmlElement = document().create_element("a")?.unchecked_into();
        link.set_attribute("href", &address)?;
        link.set_attribute("download", name)?;
        link.click();
        dom::after(DOWNLOAD_SECONDS, move || _ = Url::revoke_object_url(&address));
        Ok::<(), JsValue>(())
    };
    _ = save();
}

/// Bytes that the browser holds, on disk if need be, so that a long sound takes none of the page's memory.
pub fn blob(bytes: &[u8]) -> JsValue {
    Blob::new_with_u8_array_sequence(&Array::of1(&js_sys::Uint8Array::from(bytes)))
        .map_or(JsValue::NULL, JsValue::from)
}
