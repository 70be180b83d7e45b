//! Files: the visitor's own, dropped or picked, and those of the site.

use js_sys::Uint8Array;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, DragEvent, Event, EventTarget, File, FileList, HtmlInputElement, Response};

use super::dom;

/// The file has gone, or may not be read.
#[derive(Debug, thiserror::Error)]
#[error("the browser could not read it")]
pub struct Unreadable;

fn listed(files: Option<FileList>) -> Vec<File> {
    files.iter().flat_map(|files| (0..files.length()).filter_map(|index| files.get(index))).collect()
}

/// A hidden control, for a button to click. It has no `accept`, which on iOS greys out files of kinds that the system
/// does not know.
pub fn picker(action: Box<dyn Fn(Vec<File>)>) -> AnyView {
    let on_pick: Box<dyn Fn(Event)> = Box::new(move |event| {
        let picker: HtmlInputElement = event_target(&event);
        action(listed(picker.files()));
        // So that the same file can be picked again.
        picker.set_value("");
    });
    view! { <input type="file" multiple hidden on:change=on_pick /> }.into_any()
}

/// Calls `action` with the files that are dropped on `target`.
pub fn on_drop(target: &EventTarget, action: impl Fn(Vec<File>) + 'static) {
    let takes = |event: &DragEvent| {
        let data = event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))?;
        event.prevent_default();
        Some(data)
    };
    dom::listen(target, "dragover", move |event| drop(takes(&event)));
    dom::listen(target, "drop", move |event| {
        if let Some(data) = takes(&event) {
            action(listed(data.files()));
        }
    });
}

/// They stay outside the page's module, since a model may be far larger than its memory.
pub async fn bytes(file: &Blob) -> Result<Uint8Array, Unreadable> {
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|_| Unreadable)?;
    Ok(Uint8Array::new(&buffer))
}

/// One of the site's own files, or `None` if it cannot be had.
pub async fn download(address: &str) -> Option<Vec<u8>> {
    let response: Response = JsFuture::from(window().fetch_with_str(address)).await.ok()?.unchecked_into();
    let buffer = JsFuture::from(response.array_buffer().ok().filter(|_| response.ok())?).await.ok()?;
    Some(Uint8Array::new(&buffer).to_vec())
}
