//! "Open in workbench": a link that carries a lesson's patch as the reader has set it.

use std::rc::Rc;

use glam::DVec3;
use js_sys::{JSON, encode_uri_component};
use sproing_core::{Mallet, Mic, Patch};
use web_sys::Event;

use super::diagram_view::DiagramView;
use crate::browser::dom;

const MIC_METRES: f64 = 0.5;

/// The address is brought up to date just before any way of following or copying it.
pub fn connect(diagram: &Rc<DiagramView>) {
    let Some(link) = dom::find(&format!("#{} .export", diagram.lesson_id)) else { return };
    for name in ["pointerover", "pointerdown", "focus", "click"] {
        let target = link.clone();
        let update = move |diagram: &Rc<DiagramView>, _: Event| {
            if let Some(address) = workbench_address(&playable(diagram.export())) {
                _ = target.set_attribute("href", &address);
            }
        };
        dom::listen(&link, name, dom::bind(diagram, update));
    }
}

/// A lesson may have no need of a mallet or a microphone, but the keys do.
fn playable(mut patch: Patch) -> Patch {
    let position_of = |id: &str| {
        patch.masses.iter().find(|mass| mass.id == id).map_or(DVec3::ZERO, |mass| mass.position.into())
    };
    let is_free = |id: &str| patch.masses.iter().any(|mass| mass.id == id && !mass.fixed);
    if patch.exciters.is_empty()
        && let Some(spring) = patch.springs.first()
    {
        // Along a spring, there is always something to push back.
        let end = if is_free(&spring.from) { &spring.from } else { &spring.to };
        let mallet = match patch.mics.first() {
            Some(mic) => Mallet::new(&mic.mass, (position_of(&mic.mass) - DVec3::from(mic.position)).into()),
            None => Mallet::new(end, (position_of(&spring.to) - position_of(&spring.from)).into()),
        };
        patch.exciters.push(mallet.into());
    }
    if patch.mics.is_empty()
        && let Some((id, direction)) = patch.exciters.first().map(|exciter| exciter.aim())
    {
        patch.mics.push(Mic::new(
            id,
            (position_of(id) + MIC_METRES * DVec3::from(direction).normalize_or_zero()).into(),
        ));
    }
    patch
}

fn workbench_address(patch: &Patch) -> Option<String> {
    let object = serde_wasm_bindgen::to_value(patch).ok()?;
    let json = String::from(JSON::stringify(&object).ok()?);
    Some(format!("workbench.html#json={}", String::from(encode_uri_component(&json))))
}
