//! The fragment of the page's address, which names what is open. `docs/patch-format.md` lists its forms.

use js_sys::decode_uri_component;
use leptos::prelude::window;
use sproing_core::{Patch, presets};
use sproing_files::{link, patch};
use wasm_bindgen::JsValue;

use super::open_error::OpenError;
use super::page;
use crate::workbench::model::blank_patch;

/// Opens this tab's work, or else the latest.
pub const OWN_WORK: &str = "workbench";
pub const EMPTY: &str = "preset=empty";
pub const FIRST_PRESET: &str = "preset=guitar";

pub fn for_preset(name: &str) -> String {
    format!("preset={}", name.to_ascii_lowercase())
}

pub fn for_patch(patch: &Patch) -> String {
    format!("patch={}", link::pack(patch))
}

/// Whether a fragment names a preset or holds a patch.
pub fn is_link(fragment: &str) -> bool {
    fragment.contains('=')
}

/// The patch that a fragment names or holds. `None` if it is of no form that does.
pub fn read_patch(fragment: &str) -> Option<Result<Patch, OpenError>> {
    let (form, encoded) = fragment.split_once('=').unwrap_or((fragment, ""));
    let value = decode_uri_component(encoded).map_or(encoded.into(), String::from);
    Some(match form {
        "patch" => link::unpack(&value).map_err(OpenError::unreadable),
        "json" => patch::read(value.as_bytes()).map(|file| file.patch).map_err(OpenError::unreadable),
        "preset" if value == "empty" => Ok(blank_patch()),
        "preset" => presets::named(&value).ok_or(OpenError::NoSuchPreset),
        _ => return None,
    })
}

pub fn current() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').into()
}

/// The whole address of the workbench with this fragment, and no query.
pub fn url_with(fragment: &str) -> String {
    let href = window().location().href().unwrap_or_default();
    let here = href.split(['#', '?']).next().unwrap_or("");
    let folder = here.rsplit_once('/').map_or("", |(folder, _)| folder);
    if page::is_workbench() {
        format!("{here}#{fragment}")
    } else {
        format!("{folder}/workbench.html#{fragment}")
    }
}

/// Replaces the fragment without opening it. A lesson's address is left alone.
pub fn show(fragment: &str) {
    let hash = format!("#{fragment}");
    // Safari allows only 100 replacements in half a minute, so none is spent on the same address.
    let differs = window().location().hash().is_ok_and(|shown| shown != hash);
    if differs
        && page::is_workbench()
        && let Ok(history) = window().history()
    {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&hash));
    }
}
