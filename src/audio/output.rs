//! An AudioContext with the engine's worklet node and a volume control in it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Array, ArrayBuffer, Float32Array, Object, Reflect, Uint8Array};
use leptos::prelude::window;
use sproing_host::{Message, wire};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    AudioContext, AudioWorkletNode, AudioWorkletNodeOptions, Event, GainNode, MessageEvent, Response,
};

use crate::browser::dom;

const VOLUME_GLIDE_SECONDS: f64 = 0.015;

pub enum Report {
    /// The context or the node has started or stopped, or the engines have.
    Changed,
    NotLoaded,
    Crashed,
    /// Stereo frames, while it records.
    Recorded(Vec<f32>),
    RecordingEnded,
    Snapshot {
        slot: u32,
        length: u32,
        buffer: ArrayBuffer,
    },
}

enum Node {
    Missing,
    Fetching,
    Starting(AudioWorkletNode),
    Ready(AudioWorkletNode),
}

pub struct Output {
    context: AudioContext,
    volume: GainNode,
    node: RefCell<Node>,
    /// Counts nodes, so that news from a discarded one is ignored.
    attempt: Cell<u32>,
    closed: Cell<bool>,
    /// Whether anything rings in the worklet, or a score is playing there.
    is_playing: Cell<bool>,
    /// Whether the page itself has suspended the context.
    is_resting: Cell<bool>,
    report: Box<dyn Fn(Report)>,
}

impl Output {
    /// False on plain http, except from localhost.
    pub fn is_supported() -> bool {
        let has = |object: &JsValue, name: &str| Reflect::has(object, &name.into()).unwrap_or(false);
        let prototype =
            dom::property(&window(), "AudioContext").and_then(|class| dom::property(&class, "prototype"));
        dom::property(&window(), "AudioWorkletNode").is_some()
            && prototype.is_some_and(|prototype| has(&prototype, "audioWorklet"))
    }

    pub fn open(report: impl Fn(Report) + 'static) -> Option<Rc<Self>> {
        let context = AudioContext::new().ok()?;
        let volume = context.create_gain().ok()?;
        volume.connect_with_audio_node(&context.destination()).ok()?;
        let output = Rc::new(Self {
            context,
            volume,
            node: RefCell::new(Node::Missing),
            attempt: Cell::new(0),
            closed: Cell::new(false),
            is_playing: Cell::new(false),
            is_resting: Cell::new(false),
            report: Box::new(report),
        });
        let changed = dom::bind(&output, |output, _: Event| (output.report)(Report::Changed));
        dom::listen(&output.context, "statechange", changed);
        Some(output)
    }

    /// Read as text, because browsers keep adding states.
    fn state_is(&self, state: &str) -> bool {
        dom::property(&self.context, "state").is_some_and(|value| value == state)
    }

    pub fn is_running(&self) -> bool {
        !self.closed.get() && self.state_is("running")
    }

    pub fn is_closed(&self) -> bool {
        self.closed.get() || self.state_is("closed")
    }

    pub fn is_ready(&self) -> bool {
        matches!(*self.node.borrow(), Node::Ready(_))
    }

    /// Whether the node is built but has not yet answered.
    pub fn is_starting(&self) -> bool {
        matches!(*self.node.borrow(), Node::Starting(_))
    }

    pub fn attempt(&self) -> u32 {
        self.attempt.get()
    }

    pub fn seconds(&self) -> f64 {
        self.context.current_time()
    }

    pub fn sample_rate(&self) -> f32 {
        self.context.sample_rate()
    }

    pub fn resume(&self) {
        self.is_resting.set(false);
        if !self.is_running() {
            ignore_refusal(self.context.resume());
        }
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing.get()
    }

    pub fn is_resting(&self) -> bool {
        self.is_resting.get()
    }

    /// Suspends the context, which lets the device's sound go and spares its battery.
    pub fn rest(&self) {
        self.is_resting.set(true);
        ignore_refusal(self.context.suspend());
    }

    pub fn close(&self) {
        self.closed.set(true);
        self.discard_node();
        ignore_refusal(self.context.close());
    }

    pub fn set_gain(&self, gain: f32) {
        if self.is_ready() {
            _ = self.volume.gain().set_target_at_time(gain, self.seconds(), VOLUME_GLIDE_SECONDS);
        } else {
            _ = self.volume.gain().cancel_scheduled_values(0.0);
            self.volume.gain().set_value(gain);
        }
    }

    pub fn send(&self, message: &Message) {
        let bytes = Uint8Array::from(&wire::encode(message)[..]);
        self.post(&bytes, &Array::of1(&bytes.buffer()));
    }

    /// Gives the buffer away. It comes back in a [`Report::Snapshot`].
    pub fn request_snapshot(&self, slot: u32, buffer: &ArrayBuffer) {
        self.post(&Array::of2(&slot.into(), buffer), &Array::of1(buffer));
    }

    /// The node that incoming sound goes to, once there is one.
    pub fn inlet(&self) -> Option<AudioWorkletNode> {
        match &*self.node.borrow() {
            Node::Ready(node) => Some(node.clone()),
            _ => None,
        }
    }

    pub fn set_recording(&self, is_on: bool) {
        self.post(&is_on.into(), &Array::new());
    }

    /// `www/worklet.js` tells the kinds of message apart by their types.
    fn post(&self, message: &JsValue, transfers: &Array) {
        if let Node::Ready(node) = &*self.node.borrow() {
            _ = node.port().and_then(|port| port.post_message_with_transferable(message, transfers));
        }
    }

    /// Starts to build the node if there is none, and returns whether it did.
    pub fn ensure_node(self: &Rc<Self>) -> bool {
        if !matches!(*self.node.borrow(), Node::Missing) {
            return false;
        }
        self.node.replace(Node::Fetching);
        let output = Rc::clone(self);
        spawn_local(async move {
            match output.build_node().await {
                Ok(node) => drop(output.node.replace(Node::Starting(node))),
                Err(_) if output.is_closed() => {}
                Err(_) => (output.report)(Report::NotLoaded),
            }
        });
        true
    }

    fn discard_node(&self) {
        self.attempt.set(self.attempt.get() + 1);
        self.is_playing.set(false);
        if let Node::Starting(node) | Node::Ready(node) = self.node.replace(Node::Missing) {
            _ = node.disconnect();
        }
    }

    async fn build_node(self: &Rc<Self>) -> Result<AudioWorkletNode, JsValue> {
        let script = self.context.audio_worklet()?.add_module(&dom::address("worklet")?)?;
        let download = JsFuture::from(window().fetch_with_str(&dom::address("engine")?));
        // Both are awaited before either is judged, so that neither is left to fail unheard.
        let script = JsFuture::from(script).await;
        let response: Response = download.await?.unchecked_into();
        if script.is_err() || !response.ok() {
            return Err(JsValue::NULL);
        }
        // Raw bytes, because a compiled module posted to a worklet does not arrive in every browser.
        let engine = Object::new();
        Reflect::set(&engine, &"bytes".into(), &JsFuture::from(response.array_buffer()?).await?)?;
        let options = AudioWorkletNodeOptions::new();
        options.set_output_channel_count(&Array::of1(&2.into()));
        options.set_processor_options(Some(&engine));
        let node = AudioWorkletNode::new_with_options(&self.context, "sproing", &options)?;
        node.connect_with_audio_node(&self.volume)?;

        let attempt = self.attempt();
        let on_message = move |output: &Rc<Self>, event: JsValue| {
            if output.attempt() == attempt {
                output.receive(&event.unchecked_into::<MessageEvent>().data());
            }
        };
        node.port()?.set_onmessage(Some(&dom::callback(dom::bind(self, on_message))));
        let on_error = move |output: &Rc<Self>, _: JsValue| {
            if output.attempt() == attempt {
                (output.report)(output.crash());
            }
        };
        node.set_onprocessorerror(Some(&dom::callback(dom::bind(self, on_error))));
        Ok(node)
    }

    fn receive(&self, data: &JsValue) {
        let report = if *data == "ready" {
            let node = self.node.replace(Node::Missing);
            self.node.replace(if let Node::Starting(node) = node { Node::Ready(node) } else { node });
            Report::Changed
        } else if *data == "playing" || *data == "silent" {
            self.is_playing.set(*data == "playing");
            Report::Changed
        } else if *data == "recorded" {
            Report::RecordingEnded
        } else if let Some(samples) = data.dyn_ref::<Float32Array>() {
            Report::Recorded(samples.to_vec())
        } else if let Some(panic) = data.dyn_ref::<Uint8Array>() {
            leptos::logging::error!(
                "Sproing's sound engine stopped: {}",
                String::from_utf8_lossy(&panic.to_vec())
            );
            self.crash()
        } else {
            let parts: &Array = data.unchecked_ref();
            let whole = |index| parts.get(index).as_f64().unwrap_or(0.0) as u32;
            Report::Snapshot { slot: whole(0), length: whole(1), buffer: parts.get(2).unchecked_into() }
        };
        (self.report)(report);
    }

    fn crash(&self) -> Report {
        let was_ready = self.is_ready();
        self.discard_node();
        if was_ready { Report::Crashed } else { Report::NotLoaded }
    }
}

fn ignore_refusal(promise: Result<js_sys::Promise, JsValue>) {
    if let Ok(promise) = promise {
        spawn_local(async { _ = JsFuture::from(promise).await });
    }
}
