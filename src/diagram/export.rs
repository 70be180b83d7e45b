//! "Open in workbench": a link that carries a lesson's patch as the reader has set it.

use std::rc::Rc;

use js_sys::{JSON, encode_uri_component};
use sproing_core::Patch;
use web_sys::Event;

use crate::browser::dom;

/// The address is brought up to date just before any way of following or copying it.
pub fn connect(id: &str, present: Rc<dyn Fn() -> Patch>) {
    let Some(link) = dom::find(&format!("#{id} .export")) else { return };
    for name in ["pointerover", "pointerdown", "focus", "click"] {
        let (present, target) = (Rc::clone(&present), link.clone());
        dom::listen(&link, name, move |_: Event| {
            let patch = present();
            if let Some(json) =
                serde_wasm_bindgen::to_value(&patch).ok().and_then(|value| JSON::stringify(&value).ok())
            {
                let json = String::from(encode_uri_component(&String::from(json)));
                _ = target.set_attribute("href", &format!("workbench.html#json={json}"));
            }
        });
    }
}
