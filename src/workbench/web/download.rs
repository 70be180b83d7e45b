//! Saves files to the visitor's device.

use js_sys::{Array, Uint8Array};
use leptos::prelude::document;
use sproing_files::wav::Wrapping;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlElement, Url};

use crate::browser::dom;

/// A download must have begun before its address is given up.
const URL_LIFETIME_SECONDS: f64 = 60.0;

/// A WAV file that is gathered a piece at a time. The browser holds the pieces, on disk if need be, so a long
/// sound takes none of the page's memory.
#[derive(Default)]
pub struct WavDownload {
    pieces: Array,
}

impl WavDownload {
    pub fn push(&self, bytes: &[u8]) {
        self.pieces.push(&blob(bytes));
    }

    /// The header comes last, because it holds the length.
    pub fn finish(self, wrapping: &Wrapping, name: &str) {
        self.pieces.unshift(&blob(&wrapping.header));
        self.push(&wrapping.padding);
        _ = save(&self.pieces, "audio/wav", name);
    }
}

pub fn save_json(text: &str, name: &str) {
    _ = save(&Array::of1(&text.into()), "application/json", name);
}

fn blob(bytes: &[u8]) -> JsValue {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))
        .map_or(JsValue::NULL, JsValue::from)
}

fn save(pieces: &Array, media_type: &str, name: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let url = Url::create_object_url_with_blob(&Blob::new_with_blob_sequence_and_options(pieces, &options)?)?;
    let link: HtmlElement = document().create_element("a")?.unchecked_into();
    link.set_attribute("href", &url)?;
    link.set_attribute("download", name)?;
    link.click();
    dom::after(URL_LIFETIME_SECONDS, move || _ = Url::revoke_object_url(&url));
    Ok(())
}
