//! The page's one AudioContext: starting it, keeping it alive, and saying why when it cannot sound.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::ArrayBuffer;
use leptos::prelude::*;
use sproing_core::sources::Factory;
use sproing_host::Message;
use web_sys::Event;

use super::output::{Output, Report};
use super::session;
use super::settings::Settings;
use super::tap::{Tap, Tapped};
use super::trouble::Trouble;
use crate::browser::dom;

/// A browser that has not started its sound by then is not going to without a tap.
const NAG_SECONDS: f64 = 0.8;
/// A running context whose clock stands still for this long is frozen.
const FROZEN_SECONDS: f64 = 0.35;
/// A Bluetooth headset can take this long to start the clock at all.
const FIRST_TICK_SECONDS: f64 = 2.0;
/// How long a node is given to answer.
const READY_SECONDS: f64 = 2.5;
/// Every move of a drag asks for sound, so a fault that repeats must not be retried each time.
const RETRY_LOAD_SECONDS: f64 = 10.0;
const RETRY_CRASH_SECONDS: f64 = 1.0;
/// A muted or hidden page lets the device's sound go after this much silence, which the gap between two notes is not.
const REST_SECONDS: f64 = 1.0;

/// The owner of a slot in the worklet's rack.
pub trait Client {
    /// Takes back the buffer that it sent for a snapshot, with this many bytes filled.
    fn receive_snapshot(&self, buffer: &ArrayBuffer, length: u32);

    /// Sound has come or gone.
    fn follow_sound(&self);
}

pub struct Audio {
    /// For the engines on the page's own thread. The page's HTML names a worklet module that has the same one.
    pub factory: Factory,
    pub settings: Settings,
    /// Whether the worklet is running, and so hosts the sounding diagrams.
    pub live: RwSignal<bool>,
    pub trouble: RwSignal<Option<Trouble>>,
    output: RefCell<Option<Rc<Output>>>,
    clients: RefCell<Vec<(u32, Rc<dyn Client>)>>,
    checking_clock: Cell<bool>,
    has_said_muted: Cell<bool>,
    /// Until then, only the Sound button builds a node.
    retry_at: Cell<f64>,
    /// Counts the changes that bear on resting, so that only the timer of the latest counts.
    changes: Cell<u32>,
    tap: Tap,
}

impl Audio {
    pub fn start(factory: Factory) -> Rc<Self> {
        let audio = Rc::new(Self {
            factory,
            settings: Settings::recall(),
            live: RwSignal::new(false),
            trouble: RwSignal::new(None),
            output: RefCell::default(),
            clients: RefCell::default(),
            checking_clock: Cell::new(false),
            has_said_muted: Cell::new(false),
            retry_at: Cell::new(0.0),
            changes: Cell::new(0),
            tap: Tap::default(),
        });
        // Browsers disagree on which of these may start sound, and any try can be refused, so all try, always.
        for gesture in ["pointerdown", "pointerup", "touchend", "click", "keydown"] {
            let on_gesture = |audio: &Rc<Self>, event: Event| {
                if event.is_trusted() && dom::aimed_within(&event, ".sound button").is_none() {
                    audio.wake();
                }
            };
            dom::listen(&document(), gesture, dom::bind(&audio, on_gesture));
        }
        let on_visibility = |audio: &Rc<Self>, _: Event| {
            if !document().hidden() && audio.output().is_some_and(|output| output.is_resting()) {
                audio.wake();
            }
            audio.rest_if_unwanted();
        };
        dom::listen(&document(), "visibilitychange", dom::bind(&audio, on_visibility));
        if !Output::is_supported() {
            audio.trouble.set(Some(Trouble::NoWorklet));
        }
        audio
    }

    pub fn is_live(&self) -> bool {
        self.live.get_untracked()
    }

    /// Whether what the worklet plays reaches the speakers.
    pub fn is_audible(&self) -> bool {
        self.is_live() && self.settings.gain() > 0.0
    }

    /// What the Sound button does.
    pub fn toggle(self: &Rc<Self>) {
        self.settings.set_muted(self.is_live() && !self.settings.muted.get_untracked());
        self.trouble.set((!Output::is_supported()).then_some(Trouble::NoWorklet));
        // An interrupted context may never agree to resume, and this click allows a new one.
        if let Some(output) = self.output()
            && !output.is_running()
            && !output.is_resting()
        {
            output.close();
        }
        self.retry_at.set(0.0);
        self.apply_settings();
        self.claim_session();
        self.wake();
    }

    pub fn set_volume(self: &Rc<Self>, percent: u8) {
        self.settings.set_volume(percent);
        if self.trouble.get_untracked() == Some(Trouble::TurnedDown) {
            self.trouble.set(None);
        }
        self.apply_settings();
        if self.output().is_some_and(|output| output.is_playing()) {
            self.claim_session();
        }
    }

    /// Called when a diagram is played. If nothing can be heard soon after, the visitor is told why.
    pub(super) fn expect_sound(self: &Rc<Self>) {
        self.claim_session();
        if self.settings.gain() == 0.0 && !self.has_said_muted.replace(true) {
            let muted = self.settings.muted.get_untracked();
            self.trouble.set(Some(if muted { Trouble::Muted } else { Trouble::TurnedDown }));
        }
        if !self.is_live() {
            self.wake();
            let nag = |audio: &Rc<Self>| {
                let refused =
                    audio.output().is_some_and(|output| !output.is_running() && !output.is_closed());
                if refused && audio.trouble.get_untracked().is_none() {
                    audio.trouble.set(Some(Trouble::Locked));
                }
            };
            dom::after(NAG_SECONDS, dom::thunk(self, nag));
        }
    }

    fn claim_session(&self) {
        if self.settings.gain() > 0.0 {
            session::claim();
        }
    }

    /// Lets the device's sound go once the page is silent, if it is also muted or hidden.
    fn rest_if_unwanted(self: &Rc<Self>) {
        self.changes.update(|changes| changes + 1);
        let change = self.changes.get();
        let rest = move |audio: &Rc<Self>| {
            let is_unwanted = audio.settings.muted.get_untracked() || document().hidden();
            let is_in_use = audio.tap.is_open() || audio.output().is_some_and(|output| output.is_playing());
            if audio.changes.get() != change || !is_unwanted || is_in_use {
                return;
            }
            session::give_back();
            if let Some(output) = audio.output().filter(|output| output.is_running()) {
                output.rest();
            }
        };
        dom::after(REST_SECONDS, dom::thunk(self, rest));
    }

    fn output(&self) -> Option<Rc<Output>> {
        self.output.borrow().clone()
    }

    /// Starts, resumes or rebuilds whatever is not running. It must not wait for anything first: a
    /// browser allows sound only within the gesture itself.
    fn wake(self: &Rc<Self>) {
        if self.settings.muted.get_untracked() || !Output::is_supported() {
            return;
        }
        let may_build = dom::seconds_now() >= self.retry_at.get();
        if self.output().is_none_or(|output| output.is_closed()) {
            if !may_build {
                return;
            }
            self.output.replace(Output::open(dom::bind(self, Self::hear)));
            self.apply_settings();
        }
        let Some(output) = self.output() else { return self.trouble.set(Some(Trouble::NotLoaded)) };
        output.resume();
        if may_build && output.ensure_node() {
            self.retry_at.set(dom::seconds_now() + RETRY_CRASH_SECONDS);
            self.await_node(&output, false);
        }
        self.check_clock(&output);
    }

    /// Gives up on a node that is found built, running and mute twice in a row. A slow download is left to
    /// finish, and some browsers build the processor only once the context runs.
    fn await_node(self: &Rc<Self>, output: &Rc<Output>, was_mute: bool) {
        let audio = Rc::clone(self);
        let output = Rc::clone(output);
        let attempt = output.attempt();
        dom::after(READY_SECONDS, move || {
            if output.attempt() != attempt || output.is_ready() || output.is_closed() {
                return;
            }
            let is_mute = output.is_running() && output.is_starting();
            if is_mute && was_mute {
                return audio.hear(Report::NotLoaded);
            }
            if output.is_running() {
                dom::show(audio.trouble, Some(Trouble::Loading));
            }
            audio.await_node(&output, is_mute);
        });
    }

    /// After a phone call, iOS can leave a context "running" with its clock stopped. Only a new one helps.
    fn check_clock(self: &Rc<Self>, output: &Rc<Output>) {
        if !self.is_live() || self.checking_clock.replace(true) {
            return;
        }
        let audio = Rc::clone(self);
        let output = Rc::clone(output);
        let before = output.seconds();
        dom::after(if before > 0.0 { FROZEN_SECONDS } else { FIRST_TICK_SECONDS }, move || {
            audio.checking_clock.set(false);
            if output.is_running() && output.seconds() == before {
                output.close();
                audio.retry_at.set(0.0);
                audio.hear(Report::Changed);
                audio.wake();
            }
        });
    }

    fn hear(self: &Rc<Self>, report: Report) {
        match report {
            Report::Snapshot { slot, length, buffer } => {
                if let Some((_, client)) = self.clients.borrow().iter().find(|(owned, _)| *owned == slot) {
                    client.receive_snapshot(&buffer, length);
                }
            }
            Report::Recorded(samples) => self.tap.tell(Tapped::Samples(samples)),
            Report::RecordingEnded => {
                self.tap.tell(Tapped::Ended);
                self.rest_if_unwanted();
            }
            Report::NotLoaded => {
                // A context remembers a failed script, so the next try needs a new one.
                if let Some(output) = self.output() {
                    output.close();
                }
                self.retry_at.set(dom::seconds_now() + RETRY_LOAD_SECONDS);
                self.trouble.set(Some(Trouble::NotLoaded));
                self.follow_output();
            }
            Report::Crashed => {
                self.trouble.set(Some(Trouble::Crashed));
                self.follow_output();
            }
            Report::Changed => {
                self.follow_output();
                self.rest_if_unwanted();
            }
        }
    }

    /// Tells everyone if sound has come or gone.
    fn follow_output(&self) {
        let is_live = self.output().is_some_and(|output| output.is_ready() && output.is_running());
        if is_live == self.is_live() {
            return;
        }
        self.live.set(is_live);
        if is_live && self.settings.gain() > 0.0 {
            self.trouble.set(None);
        }
        for (_, client) in self.clients.borrow().iter() {
            client.follow_sound();
        }
        self.follow_with_tap();
    }

    fn apply_settings(self: &Rc<Self>) {
        if self.settings.gain() == 0.0 {
            session::give_back();
        }
        self.rest_if_unwanted();
        if let Some(output) = self.output() {
            output.set_gain(self.settings.gain());
        }
    }

    pub(super) fn add_client(&self, slot: u32, client: Rc<dyn Client>) {
        self.clients.borrow_mut().push((slot, client));
    }

    pub(super) fn send(&self, message: &Message) {
        if let Some(output) = self.output() {
            output.send(message);
        }
    }

    pub(super) fn request_snapshot(&self, slot: u32, buffer: &ArrayBuffer) {
        if let Some(output) = self.output() {
            output.request_snapshot(slot, buffer);
        }
    }

    /// Gives a listener a copy of all that is played, from as soon as sound is on.
    pub fn open_tap(self: &Rc<Self>, listener: impl Fn(Tapped) + 'static) {
        self.tap.open(Box::new(listener));
        self.expect_sound();
        self.follow_with_tap();
    }

    /// The node that incoming sound goes to, while sound is on.
    pub fn inlet(&self) -> Option<web_sys::AudioWorkletNode> {
        self.output().filter(|_| self.is_live())?.inlet()
    }

    pub fn close_tap(&self) {
        self.tap.close(self.output().as_deref());
    }

    fn follow_with_tap(&self) {
        if let Some(output) = self.output() {
            self.tap.follow(&output, self.is_live());
        }
    }
}
