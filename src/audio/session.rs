//! The page's claim on a phone's sound, where the browser has an Audio Session.
//!
//! As "playback" the page is heard even with an iPhone's silent switch on, but it also stops any podcast or music. So
//! it is claimed only when the visitor asks for sound.

use js_sys::Reflect;
use leptos::prelude::window;

use crate::browser::dom;

pub fn claim() {
    set_type("playback");
}

pub fn give_back() {
    set_type("auto");
}

fn set_type(wanted: &str) {
    if let Some(session) = dom::property(&window().navigator(), "audioSession")
        && dom::property(&session, "type").is_some_and(|present| present != wanted)
    {
        _ = Reflect::set(&session, &"type".into(), &wanted.into());
    }
}
