//! Web MIDI: asking for it, following what is plugged in, and saying how things stand.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::Uint8Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{MidiAccess, MidiInput};

use super::Input;
use crate::browser::dom;

const UNSUPPORTED: &str = "This browser has no MIDI. Chrome, Edge and desktop Firefox do.";
const INSECURE: &str = "Browsers offer MIDI only over HTTPS or on localhost.";
const ASKING: &str = "Waiting for your browser’s permission to use MIDI…";
const REFUSED: &str = "MIDI was not allowed. You can change that in this site’s settings.";
const REFUSED_IN_FIREFOX: &str =
    "MIDI was not allowed. Firefox also refuses if no device was plugged in when it started.";
const FAILED: &str = "The browser could not reach this computer’s MIDI system.";
const NO_DEVICE: &str = "No MIDI device found. Plug one in.";
const NO_DEVICE_IN_FIREFOX: &str = "No MIDI device found. Plug one in, then restart Firefox.";

pub struct Midi {
    pub status: RwSignal<String>,
    access: RefCell<Option<MidiAccess>>,
    /// The ids of the ports that are plugged in, and the numbers by which the performer knows them.
    ports: RefCell<Vec<(String, u32)>>,
    next_port: Cell<u32>,
}

impl Midi {
    pub fn new() -> Self {
        let (access, ports, next_port) = Default::default();
        Self { status: RwSignal::new(String::new()), access, ports, next_port }
    }

    fn say(&self, words: &str) {
        dom::show(self.status, words.to_owned());
    }
}

fn is_firefox() -> bool {
    let agent = dom::property(&window().navigator(), "userAgent");
    agent.is_some_and(|agent| agent.unchecked_into::<js_sys::JsString>().includes("Firefox", 0))
}

pub fn connect(input: &Rc<Input>) {
    if input.midi.access.borrow().is_some() {
        return scan(input);
    }
    let navigator = window().navigator();
    if dom::property(&navigator, "requestMIDIAccess").is_none() {
        return input.midi.say(if window().is_secure_context() { UNSUPPORTED } else { INSECURE });
    }
    input.midi.say(ASKING);
    let (input, request) = (Rc::clone(input), navigator.request_midi_access());
    spawn_local(async move {
        match async { JsFuture::from(request?).await }.await {
            Ok(access) => {
                let access: MidiAccess = access.unchecked_into();
                access.set_onstatechange(Some(&dom::callback(dom::bind(&input, |input, _| scan(input)))));
                // Two clicks can be granted together, and each grant has ports of its own.
                if input.midi.access.borrow().is_none() {
                    input.midi.access.replace(Some(access));
                }
                scan(&input);
            }
            Err(error) => {
                let name = dom::property(&error, "name").unwrap_or_default();
                let refused = name == "SecurityError" || name == "NotAllowedError";
                input.midi.say(match (refused, is_firefox()) {
                    (true, true) => REFUSED_IN_FIREFOX,
                    (true, false) => REFUSED,
                    (false, _) => FAILED,
                });
            }
        }
    });
}

fn scan(input: &Rc<Input>) {
    let Some(access) = input.midi.access.borrow().clone() else { return };
    let all = access.inputs().unchecked_into::<js_sys::Map>().values().into_iter().flatten();
    let plugged: Vec<MidiInput> = (all
        .filter(|port| dom::property(port, "state").is_some_and(|state| state == "connected")))
    .map(JsCast::unchecked_into)
    .collect();

    let mut ports = input.midi.ports.take();
    ports.retain(|(id, number)| {
        let is_plugged = plugged.iter().any(|port| port.id() == *id);
        if !is_plugged {
            input.perform(|performer| performer.unplug(*number));
        }
        is_plugged
    });
    for port in &plugged {
        if !ports.iter().any(|(id, _)| *id == port.id()) {
            let number = input.midi.next_port.replace(input.midi.next_port.get() + 1);
            ports.push((port.id(), number));
            // A port has one such handler, so plugging it in again cannot double its notes.
            port.set_onmidimessage(Some(&dom::callback(dom::bind(input, move |input, event| {
                receive(input, number, &event)
            }))));
        }
    }
    input.midi.ports.replace(ports);

    let names: Vec<String> =
        plugged.iter().map(|port| port.name().unwrap_or_else(|| "a MIDI device".into())).collect();
    match (names.is_empty(), is_firefox()) {
        (true, true) => input.midi.say(NO_DEVICE_IN_FIREFOX),
        (true, false) => input.midi.say(NO_DEVICE),
        (false, _) => input.midi.say(&format!("Connected to {}.", names.join(", "))),
    }
}

fn receive(input: &Input, port: u32, event: &JsValue) {
    let Some(bytes) = dom::property(event, "data").map(JsCast::unchecked_into::<Uint8Array>) else { return };
    if (2..=3).contains(&bytes.length()) {
        input.perform(|performer| performer.midi(port, &bytes.to_vec()));
    }
}
