//! The ways work comes in: from the address, the shelf, the presets and files.

use std::rc::Rc;

use js_sys::decode_uri_component;
use leptos::prelude::*;
use sproing_core::{Patch, presets};
use sproing_files::{check_size, link, mesh, midi, patch};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, File};

use super::Bench;
use super::draft::{self, Draft, Home};
use super::history::History;
use super::tools::Tool;
use super::{saving, storage};
use crate::browser::dom;
use crate::browser::files;

const FIRST_PRESET: &str = "preset=guitar";

fn is_called(name: &str, endings: &[&str]) -> bool {
    endings.iter().any(|ending| name.to_ascii_lowercase().ends_with(ending))
}

pub fn start(bench: &Rc<Bench>) {
    // Something must lie under a link, in case it is bad, and for Undo to return to.
    let (fragment, resumed) = (fragment(), bench.keeper.shelf.borrow_mut().resume());
    let is_own = matches!(resumed, Some((_, Ok(_))));
    match resumed {
        Some((key, Ok(patch))) => bench.open(patch, Home::Shelf(key)),
        Some((_, Err(cause))) => {
            bench.open_place(FIRST_PRESET);
            bench.complain(format!(
                "Your stored work could not be opened: {cause}. It has been left as it is."
            ));
        }
        None => bench.open_place(FIRST_PRESET),
    }
    let forget = || {
        let now = bench.draft().clone();
        bench.history.replace(History::new(now));
        bench.can_undo.set(false);
    };
    forget();
    bench.open_place(&fragment);
    if !is_own {
        forget();
    }
    // So that a first visit's bookmark leads to the visitor's own work later.
    if !fragment.contains('=') {
        saving::show_address("workbench");
    }

    dom::listen(
        &window(),
        "hashchange",
        dom::bind(bench, |bench, _: Event| bench.open_place(&self::fragment())),
    );
    files::on_drop(&window(), dom::bind(bench, Bench::open_files));
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').into()
}

impl Bench {
    /// Leaves the present work on the shelf, and one Undo away.
    pub fn open(self: &Rc<Self>, patch: Patch, home: Home) {
        self.keep_now();
        self.choose_tool(if patch.masses.is_empty() { Tool::Anchor } else { Tool::Pluck });
        if self.song.position().is_none() {
            self.player().into_iter().for_each(|player| player.stop());
        }
        self.set_slow_motion(false);
        self.history.borrow_mut().record(Draft::new(patch, home), false);
        self.forget_compiled();
        self.follow_patch();
        self.frame_patch();
        self.keep_now();
    }

    /// Opens a patch as the visitor's own.
    pub fn adopt(self: &Rc<Self>, patch: Patch) {
        self.keep_now();
        let key = self.keeper.shelf.borrow_mut().key_for(&patch);
        self.open(patch, Home::Shelf(key));
    }

    /// Opens a key of the shelf or a fragment of an address.
    pub fn open_place(self: &Rc<Self>, place: &str) {
        let (kind, value) = place.split_once('=').unwrap_or((place, ""));
        let value = decode_uri_component(value).map_or(value.into(), String::from);
        let (what, opened) = match kind {
            "patch" => ("link", link::unpack(&value)),
            "json" => ("link", patch::read(value.as_bytes()).map(|file| file.patch)),
            "preset" if value == "empty" => ("", Ok(draft::blank())),
            "preset" => ("link", presets::named(&value).ok_or_else(|| "there is no such preset".into())),
            _ if storage::is_key(place) => ("instrument", self.keeper.shelf.borrow_mut().open(&place.into())),
            _ => return,
        };
        match opened {
            Ok(patch) => self
                .open(patch, if storage::is_key(place) { Home::Shelf } else { Home::Address }(place.into())),
            Err(cause) => {
                self.complain(format!("That {what} could not be opened: {cause}. Your work is untouched."));
                self.keep_soon();
                self.keeper.place.notify();
            }
        }
    }

    /// One after another, each by what it holds, whatever it is called.
    pub fn open_files(self: &Rc<Self>, mut files: Vec<File>) {
        // A model often comes with files of its colours.
        if files.iter().any(|file| mesh::is_mesh(&file.name(), &[], 0)) {
            files.retain(|file| !is_called(&file.name(), &[".mtl", ".png", ".jpg", ".jpeg", ".tga", ".bmp"]));
        }
        let bench = Rc::clone(self);
        spawn_local(async move {
            for file in files {
                if let Err(cause) = bench.open_file(&file).await {
                    return bench.refuse_file(&file.name(), &cause);
                }
            }
        });
    }

    pub fn refuse_file(&self, name: &str, cause: &str) {
        self.complain(format!(
            "{name} could not be opened: {}. Your work is untouched.",
            cause.chars().take(400).collect::<String>()
        ));
    }

    async fn open_file(self: &Rc<Self>, file: &File) -> Result<(), String> {
        let (name, size) = (file.name(), file.size() as u64);
        let start = file.slice_with_i32_and_i32(0, 512).map_err(|_| "the browser could not read it")?;
        if mesh::is_mesh(&name, &files::bytes(&start).await?.to_vec(), size) {
            mesh::check_size(size)?;
            self.read_model(name, files::bytes(file).await?);
            return Ok(());
        }
        check_size(size)?;
        let bytes = files::bytes(file).await?.to_vec();
        if midi::is_midi(&bytes) || is_called(&name, &[".mid", ".midi", ".kar", ".rmi"]) {
            self.read_song(name, bytes);
        } else {
            self.adopt(patch::read(&bytes)?.patch);
            self.tell(format!("Opened {name}."));
        }
        Ok(())
    }
}
