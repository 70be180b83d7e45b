//! What happens when the page is hidden or closed, when its address changes, and when files are dropped on it.

use leptos::prelude::{document, window};
use web_sys::Event;

use crate::browser::{dom, files};
use crate::workbench::state::{FileOpener, Library, Opener, Recorder, Renderer};
use crate::workbench::web::{address, page};

/// Stores the work whenever the page may be about to go, and asks first if something would be lost. No browser on
/// iOS asks.
pub fn protect_work(library: &'static Library, recorder: &'static Recorder, renderer: &'static Renderer) {
    let store_with_typing = || {
        page::focus_board();
        library.store_now();
    };
    dom::listen(&document(), "visibilitychange", |_: Event| library.store_now());
    dom::listen(&window(), "pagehide", move |_: Event| store_with_typing());
    dom::listen(&window(), "beforeunload", move |event: Event| {
        store_with_typing();
        if recorder.is_recording() || renderer.is_rendering() || library.has_unsaved_work() {
            event.prevent_default();
        }
    });
}

pub fn follow_other_tabs(opener: &'static Opener) {
    dom::listen(&window(), "storage", |_: Event| opener.follow_other_tab());
}

pub fn open_links_and_files(opener: &'static Opener, file_opener: &'static FileOpener) {
    dom::listen(&window(), "hashchange", |_: Event| opener.open_location(&address::current()));
    files::on_drop(&window(), |files| file_opener.open_all(files));
}
