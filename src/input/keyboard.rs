//! The computer keyboard as a piano. Keys go by position, so any layout plays the same notes.

use std::rc::Rc;

use js_sys::{Function, Promise};
use leptos::prelude::*;
use sproing_host::Holder;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::KeyboardEvent;

use super::router::{Router, home_note};
use crate::browser::dom;

pub const VELOCITY: f32 = 0.75;
/// A semitone each from the home note, then the two that shift the octave.
const CODES: [&str; 20] = [
    "KeyA",
    "KeyW",
    "KeyS",
    "KeyE",
    "KeyD",
    "KeyF",
    "KeyT",
    "KeyG",
    "KeyY",
    "KeyH",
    "KeyU",
    "KeyJ",
    "KeyK",
    "KeyO",
    "KeyL",
    "KeyP",
    "Semicolon",
    "Quote",
    "KeyZ",
    "KeyX",
];
const QWERTY: &str = "AWSEDFTGYHUJKOLP;'ZX";
pub const OCTAVE_DOWN: usize = 18;
pub const OCTAVE_UP: usize = 19;
/// A list takes letters too, to jump to an entry, unless it says that it has no use for them.
const TEXT_FIELDS: &str = "textarea, select:not([data-leaves-letters=true]), [contenteditable]:not([contenteditable=false]), \
                           input:not([type=range], [type=radio], [type=checkbox], [type=button])";

#[derive(Clone, Copy)]
pub struct Keyboard {
    /// Single-letter shortcuts can fire by accident under speech input, so they can be switched off.
    pub enabled: RwSignal<bool>,
    labels: RwSignal<Vec<String>>,
}

impl Keyboard {
    pub fn start(router: &Rc<Router>) -> Self {
        let keyboard = Self {
            enabled: RwSignal::new(true),
            labels: RwSignal::new(QWERTY.chars().map(String::from).collect()),
        };
        dom::listen(
            &window(),
            "keydown",
            dom::bind(router, move |router, event| key_down(keyboard, router, event)),
        );
        dom::listen(&window(), "keyup", dom::bind(router, key_up));
        // An open menu swallows key-ups without taking the focus.
        dom::listen(
            &window(),
            "contextmenu",
            dom::bind(router, |router, _: web_sys::Event| lift_all(router)),
        );
        spawn_local(async move { _ = keyboard.ask_layout().await });
        keyboard
    }

    /// What is printed on one of the keys, or nothing while they are off.
    pub fn label(&self, key: usize) -> String {
        if self.enabled.get() { self.labels.with(|labels| labels[key].clone()) } else { String::new() }
    }

    fn learn(&self, key: usize, printed: &str) {
        let label = String::from(js_sys::JsString::from(printed).to_upper_case());
        if printed.chars().count() == 1 && self.labels.with_untracked(|labels| labels[key] != label) {
            self.labels.update(|labels| labels[key] = label);
        }
    }

    /// Only Chromium tells the layout. Elsewhere each label is corrected when its key is first pressed.
    async fn ask_layout(self) -> Option<()> {
        let method =
            |object: &JsValue, name| dom::property(object, name).map(JsCast::unchecked_into::<Function>);
        let keyboard = dom::property(&window().navigator(), "keyboard")?;
        let promise: Promise = method(&keyboard, "getLayoutMap")?.call0(&keyboard).ok()?.unchecked_into();
        let layout = JsFuture::from(promise).await.ok()?;
        for (key, code) in CODES.into_iter().enumerate() {
            if let Some(printed) = method(&layout, "get")?.call1(&layout, &code.into()).ok()?.as_string() {
                self.learn(key, &printed);
            }
        }
        Some(())
    }
}

/// Autofill sends key events that have no code.
fn position(event: &KeyboardEvent) -> Option<usize> {
    let code = dom::property(event, "code")?;
    CODES.iter().position(|known| code == *known)
}

fn key_down(keyboard: Keyboard, router: &Router, event: KeyboardEvent) {
    if event.meta_key() {
        // macOS reports no key coming up while Cmd is down.
        lift_all(router);
        return;
    }
    let Some(key) = position(&event) else { return };
    let is_for_something_else = event.ctrl_key()
        || event.alt_key()
        || event.is_composing()
        || dom::aimed_within(&event, TEXT_FIELDS).is_some();
    if is_for_something_else || router.active().is_none() || !keyboard.enabled.get_untracked() {
        return;
    }
    // Repeats too, or Firefox opens Quick Find.
    event.prevent_default();
    if event.repeat() {
        return;
    }
    if !event.shift_key() {
        keyboard.learn(key, &event.key());
    }
    match key {
        OCTAVE_DOWN => router.shift_octave(-1),
        OCTAVE_UP => router.shift_octave(1),
        _ => {
            let note = home_note(router.octave.get_untracked()) + key as u8;
            router.perform(|performer| performer.press(Holder::Key(key as u8), note, VELOCITY));
        }
    }
}

fn lift_all(router: &Router) {
    router.perform(|performer| performer.lift(|source| matches!(source, Holder::Key(_))));
}

fn key_up(router: &Rc<Router>, event: KeyboardEvent) {
    if let Some(key) = position(&event) {
        router.perform(|performer| performer.lift(|source| source == Holder::Key(key as u8)));
    }
}
