//! "Open in workbench": a link that carries a lesson's patch as the reader has set it.

use std::rc::Rc;

use glam::DVec3;
use js_sys::{JSON, encode_uri_component};
use web_sys::{Event, HtmlElement};

use super::Diagram;
use crate::dom;

/// The address is brought up to date just before any way of following or copying it.
pub fn connect(diagram: &Rc<Diagram>, link: HtmlElement) {
    for name in ["pointerover", "pointerdown", "focus", "click"] {
        let (diagram, target) = (Rc::clone(diagram), link.clone());
        dom::listen(&link, name, move |_: Event| {
            let model = diagram.model.borrow();
            let mut patch = model.patch.clone();
            for (index, anchor) in patch.masses.iter_mut().enumerate().filter(|(_, mass)| mass.fixed) {
                anchor.position = (DVec3::from(anchor.position) + model.centre(0, index).as_dvec3()).into();
            }
            if let Some(json) =
                serde_wasm_bindgen::to_value(&patch).ok().and_then(|value| JSON::stringify(&value).ok())
            {
                let json = String::from(encode_uri_component(&String::from(json)));
                _ = target.set_attribute("href", &format!("workbench.html#json={json}"));
            }
        });
    }
}
