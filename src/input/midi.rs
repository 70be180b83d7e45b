//! Web MIDI: asking for it, following what is plugged in, and saying how things stand.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::Uint8Array;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{MidiAccess, MidiInput};

use super::router::Router;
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

/// A port that is plugged in.
struct Port {
    id: String,
    /// The number by which the performer knows it.
    number: u32,
}

pub struct Midi {
    pub status: RwSignal<String>,
    router: Rc<Router>,
    access: RefCell<Option<MidiAccess>>,
    ports: RefCell<Vec<Port>>,
    next_port_number: Cell<u32>,
}

impl Midi {
    pub fn new(router: &Rc<Router>) -> Rc<Self> {
        Rc::new(Self {
            status: RwSignal::default(),
            router: Rc::clone(router),
            access: RefCell::default(),
            ports: RefCell::default(),
            next_port_number: Cell::new(0),
        })
    }

    /// Asks the browser for MIDI, if that has not yet been granted.
    pub fn connect(self: &Rc<Self>) {
        if self.access.borrow().is_some() {
            self.scan();
            return;
        }
        let navigator = window().navigator();
        if dom::property(&navigator, "requestMIDIAccess").is_none() {
            self.say(if window().is_secure_context() { UNSUPPORTED } else { INSECURE });
            return;
        }
        self.say(ASKING);
        let request = navigator.request_midi_access();
        let midi = Rc::clone(self);
        spawn_local(async move {
            let answer = match request {
                Ok(promise) => JsFuture::from(promise).await,
                Err(error) => Err(error),
            };
            match answer {
                Ok(access) => midi.granted(access.unchecked_into()),
                Err(error) => midi.say(explain(&error)),
            }
        });
    }

    fn granted(self: &Rc<Self>, access: MidiAccess) {
        access.set_onstatechange(Some(&dom::callback(dom::bind(self, |midi, _| midi.scan()))));
        // Two clicks can be granted together, and each grant has ports of its own.
        self.access.borrow_mut().get_or_insert(access);
        self.scan();
    }

    /// Catches up with what is plugged in.
    fn scan(self: &Rc<Self>) {
        let Some(plugged) = self.access.borrow().as_ref().map(plugged_inputs) else { return };
        let mut ports = Vec::new();
        for port in self.ports.take() {
            if plugged.iter().any(|input| input.id() == port.id) {
                ports.push(port);
            } else {
                self.router.perform(|performer| performer.unplug(port.number));
            }
        }
        for input in &plugged {
            if !ports.iter().any(|port| port.id == input.id()) {
                ports.push(self.listen_to(input));
            }
        }
        self.ports.replace(ports);

        if plugged.is_empty() {
            self.say(if is_firefox() { NO_DEVICE_IN_FIREFOX } else { NO_DEVICE });
        } else {
            let name = |input: &MidiInput| input.name().unwrap_or_else(|| "a MIDI device".into());
            let names: Vec<String> = plugged.iter().map(name).collect();
            self.say(&format!("Connected to {}.", names.join(", ")));
        }
    }

    fn listen_to(self: &Rc<Self>, input: &MidiInput) -> Port {
        let number = self.next_port_number.get();
        self.next_port_number.set(number + 1);
        // A port has one such handler, so plugging it in again cannot double its notes.
        let on_message = dom::bind(self, move |midi, event| midi.receive(number, &event));
        input.set_onmidimessage(Some(&dom::callback(on_message)));
        Port { id: input.id(), number }
    }

    fn receive(&self, port: u32, event: &JsValue) {
        let Some(bytes) = dom::property(event, "data").map(JsCast::unchecked_into::<Uint8Array>) else {
            return;
        };
        if (2..=3).contains(&bytes.length()) {
            self.router.perform(|performer| performer.midi(port, &bytes.to_vec()));
        }
    }

    fn say(&self, words: &str) {
        dom::show(self.status, words.to_owned());
    }
}

fn plugged_inputs(access: &MidiAccess) -> Vec<MidiInput> {
    let inputs = access.inputs().unchecked_into::<js_sys::Map>().values().into_iter().flatten();
    let is_plugged =
        |input: &JsValue| dom::property(input, "state").is_some_and(|state| state == "connected");
    inputs.filter(is_plugged).map(JsCast::unchecked_into).collect()
}

/// Why a request for MIDI failed.
fn explain(error: &JsValue) -> &'static str {
    let name = dom::property(error, "name").unwrap_or_default();
    if name != "SecurityError" && name != "NotAllowedError" {
        FAILED
    } else if is_firefox() {
        REFUSED_IN_FIREFOX
    } else {
        REFUSED
    }
}

fn is_firefox() -> bool {
    let agent = dom::property(&window().navigator(), "userAgent");
    agent.is_some_and(|agent| agent.unchecked_into::<js_sys::JsString>().includes("Firefox", 0))
}
