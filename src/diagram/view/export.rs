//! "Open in workbench": a link that carries a lesson's patch as the reader has set it.

use std::rc::Rc;

use js_sys::{JSON, encode_uri_component};
use sproing_core::Patch;
use web_sys::Event;

use super::diagram_view::DiagramView;
use crate::browser::dom;

/// The address is brought up to date just before any way of following or copying it.
pub fn connect(diagram: &Rc<DiagramView>) {
    let Some(link) = dom::find(&format!("#{} .export", diagram.lesson_id)) else { return };
    for name in ["pointerover", "pointerdown", "focus", "click"] {
        let target = link.clone();
        let update = move |diagram: &Rc<DiagramView>, _: Event| {
            if let Some(address) = workbench_address(&diagram.export()) {
                _ = target.set_attribute("href", &address);
            }
        };
        dom::listen(&link, name, dom::bind(diagram, update));
    }
}

fn workbench_address(patch: &Patch) -> Option<String> {
    let object = serde_wasm_bindgen::to_value(patch).ok()?;
    let json = String::from(JSON::stringify(&object).ok()?);
    Some(format!("workbench.html#json={}", String::from(encode_uri_component(&json))))
}
