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
const UNSUPPORTED_ON_IOS: &str =
    "No browser on an iPhone or iPad has MIDI. Chrome, Edge and Firefox on a computer do.";
const INSECURE: &str = "Browsers offer MIDI only over HTTPS or on localhost.";
const ASKING: &str = "Waiting for your browser’s permission to use MIDI…";
const REFUSED: &str = "MIDI was not allowed. You can change that in this site’s settings.";
const REFUSED_IN_FIREFOX: &str =
    "MIDI was not allowed. Firefox also refuses if no device was plugged in when it started.";
const FAILED: &str = "The browser could not reach this computer’s MIDI system.";
const DRUMS: &str =
    "Your device has a drum kit on one channel. Drums have no pitch, so those notes are left out.";
const NO_DEVICE: &str = "No MIDI device found. Plug one in.";
const NO_DEVICE_IN_FIREFOX: &str = "No MIDI device found. Plug one in, then restart Firefox.";

/// A port that is plugged in.
struct Port {
    id: String,
    /// The number by which the performer knows it.
    number: u32,
    name: String,
    /// Windows lets only one program at a time open a port.
    is_busy: bool,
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
            // The program that held a port may have let it go.
            self.ports.borrow_mut().retain(|port| !port.is_busy);
            self.scan();
            return;
        }
        let navigator = window().navigator();
        if dom::property(&navigator, "requestMIDIAccess").is_none() {
            self.say(explain_absence());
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
        self.describe_ports();
    }

    fn describe_ports(&self) {
        let ports = self.ports.borrow();
        let names = |is_busy: bool| {
            let chosen = ports.iter().filter(|port| port.is_busy == is_busy);
            chosen.map(|port| port.name.as_str()).collect::<Vec<_>>().join(", ")
        };
        let mut words = String::new();
        if ports.iter().any(|port| !port.is_busy) {
            words += &format!("Connected to {}. ", names(false));
        }
        if ports.iter().any(|port| port.is_busy) {
            words += &format!(
                "Could not open {}. Another program may be using it: close that, and connect again.",
                names(true)
            );
        }
        if ports.is_empty() {
            words += if is_firefox() { NO_DEVICE_IN_FIREFOX } else { NO_DEVICE };
        }
        self.say(words.trim_end());
    }

    fn listen_to(self: &Rc<Self>, input: &MidiInput) -> Port {
        let number = self.next_port_number.get();
        self.next_port_number.set(number + 1);
        // A port has one such handler, so plugging it in again cannot double its notes.
        let on_message = dom::bind(self, move |midi, event| midi.receive(number, &event));
        input.set_onmidimessage(Some(&dom::callback(on_message)));
        // Setting the handler opens the port too, but tells nobody if that fails.
        let opening = JsFuture::from(input.open());
        let midi = Rc::clone(self);
        spawn_local(async move {
            if opening.await.is_err() {
                for port in midi.ports.borrow_mut().iter_mut().filter(|port| port.number == number) {
                    port.is_busy = true;
                }
                midi.describe_ports();
            }
        });
        let name = input.name().unwrap_or_else(|| "a MIDI device".into());
        Port { id: input.id(), number, name, is_busy: false }
    }

    fn receive(&self, port: u32, event: &JsValue) {
        let Some(bytes) = dom::property(event, "data").map(JsCast::unchecked_into::<Uint8Array>) else {
            return;
        };
        if (2..=3).contains(&bytes.length()) {
            self.router.perform(|performer| {
                let drums_before = performer.drum_notes();
                performer.midi(port, &bytes.to_vec());
                if performer.drum_notes() != drums_before {
                    self.say(DRUMS);
                }
            });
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

fn explain_absence() -> &'static str {
    // An iPad says that it is a Mac, but no Mac has a touch screen.
    let is_ipad = agent_names("Macintosh") && window().navigator().max_touch_points() > 1;
    if is_ipad || agent_names("iPhone") || agent_names("iPad") {
        UNSUPPORTED_ON_IOS
    } else if window().is_secure_context() {
        UNSUPPORTED
    } else {
        INSECURE
    }
}

fn is_firefox() -> bool {
    agent_names("Firefox")
}

fn agent_names(word: &str) -> bool {
    let agent = dom::property(&window().navigator(), "userAgent");
    agent.is_some_and(|agent| agent.unchecked_into::<js_sys::JsString>().includes(word, 0))
}
