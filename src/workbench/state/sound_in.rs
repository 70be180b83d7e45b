//! Plays the device's microphone, or a sound file, into the instrument.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::excerpt::excerpt;
use sproing_core::{Command, analysis};
use wasm_bindgen_futures::spawn_local;

use super::compiler::Compiler;
use super::lifetime::for_page_lifetime;
use super::messages::Messages;
use super::sound::Sound;
use crate::audio::Audio;
use crate::browser::dom;
use crate::diagram::Track;
use crate::workbench::web::incoming::{Connection, Source};

const TICK_SECONDS: f64 = 0.1;
/// A microphone that keeps the instrument this loud for so many ticks is hearing the speakers.
const HOWL_PEAK: f32 = 0.7;
const HOWL_TICKS: u32 = 6;
/// The level's slider is at 50 for a gain of 1, and this many steps double it.
const STEPS_PER_DOUBLING: u8 = 10;
/// With the dampers lifted, these keys are held without being struck, on a channel that nothing else has.
const OPEN_KEYS: std::ops::Range<u8> = 48..60;
const OPEN_CHANNEL: u8 = u8::MAX;

#[derive(Clone, Default, PartialEq)]
pub enum Listening {
    #[default]
    Off,
    Asking,
    Microphone,
    File(String),
}

pub struct SoundIn {
    audio: Rc<Audio>,
    messages: &'static Messages,
    compiler: &'static Compiler,
    sound: &'static Sound,
    source: RefCell<Option<Source>>,
    connection: RefCell<Option<Connection>>,
    /// Counts starts and stops, so that a late permission or tick can tell that it has been overtaken.
    changes: Cell<u32>,
    loud_ticks: Cell<u32>,
    are_keys_held: Cell<bool>,
    listening: RwSignal<Listening>,
    /// From 0 to 100.
    pub level: RwSignal<u8>,
    pub lifts_dampers: RwSignal<bool>,
}

impl SoundIn {
    pub fn start(
        audio: &Rc<Audio>,
        messages: &'static Messages,
        compiler: &'static Compiler,
        sound: &'static Sound,
    ) -> &'static Self {
        let sound_in = for_page_lifetime(Self {
            audio: Rc::clone(audio),
            messages,
            compiler,
            sound,
            source: RefCell::default(),
            connection: RefCell::default(),
            changes: Cell::default(),
            loud_ticks: Cell::default(),
            are_keys_held: Cell::default(),
            listening: RwSignal::default(),
            level: RwSignal::new(50),
            lifts_dampers: RwSignal::new(false),
        });
        sound.on_stop(|| sound_in.are_keys_held.set(false));
        sound_in
    }

    pub fn listening(&self) -> ReadSignal<Listening> {
        self.listening.read_only()
    }

    pub fn toggle_microphone(&'static self) {
        let was_on = matches!(self.listening.get_untracked(), Listening::Asking | Listening::Microphone);
        self.stop();
        if was_on {
            return;
        }
        self.listening.set(Listening::Asking);
        let change = self.changes.get();
        spawn_local(async move {
            match Source::microphone().await {
                _ if self.changes.get() != change => {}
                Ok(source) => self.begin(source, Listening::Microphone),
                Err(cause) => {
                    self.stop();
                    self.messages.show_error(cause);
                }
            }
        });
    }

    pub fn play_file(&'static self, name: &str, source: Source) {
        self.messages.show_status(format!("Playing {} into the instrument.", excerpt(name)));
        self.begin(source, Listening::File(excerpt(name).to_string()));
    }

    pub fn stop(&self) {
        self.changes.update(|changes| changes + 1);
        self.connection.take();
        self.source.take();
        self.hold_open_keys(false);
        self.listening.set(Listening::Off);
    }

    fn begin(&'static self, source: Source, listening: Listening) {
        self.stop();
        self.source.replace(Some(source));
        self.listening.set(listening);
        self.tick(self.changes.get());
    }

    fn tick(&'static self, change: u32) {
        if self.changes.get() != change {
            return;
        }
        if let Some(reason) = self.reason_to_stop() {
            self.stop();
            self.messages.show_error(reason);
            return;
        }
        self.sound.stay_alert();
        self.guard_against_feedback();
        self.keep_connected();
        let is_ready = self.connection.borrow().is_some() && self.compiler.compiled().is_some();
        self.hold_open_keys(is_ready && self.lifts_dampers.get_untracked());
        dom::after(TICK_SECONDS, move || self.tick(change));
    }

    fn reason_to_stop(&self) -> Option<&'static str> {
        if self.compiler.compiled().is_some_and(|compiled| analysis::has_strings(&compiled.program)) {
            Some("A clavichord’s strings are damped, so no sound can drive them. Choose another instrument.")
        } else if self.source.borrow().as_ref().is_some_and(Source::has_ended) {
            Some("The microphone has been unplugged or switched off.")
        } else if self.listening.get_untracked() == Listening::Microphone && document().hidden() {
            // Feedback is noticed only while the page is drawn.
            Some("The microphone was switched off while the page was hidden.")
        } else {
            None
        }
    }

    /// The engine's node is replaced whenever sound has to be started again.
    fn keep_connected(&self) {
        let inlet = self.audio.inlet();
        let mut connection = self.connection.borrow_mut();
        if connection.as_ref().map(|connection| &connection.inlet) != inlet.as_deref() {
            self.are_keys_held.set(false);
            *connection = inlet.and_then(|inlet| self.source.borrow().as_ref()?.connect(&inlet).ok());
        }
        if let Some(connection) = &*connection {
            let level = self.level.get_untracked();
            let doublings = (f32::from(level) - 50.0) / f32::from(STEPS_PER_DOUBLING);
            connection.set_gain(if level == 0 { 0.0 } else { doublings.exp2() });
        }
    }

    fn guard_against_feedback(&self) {
        let is_loud = self.listening.get_untracked() == Listening::Microphone
            && self.sound.snapshot().is_moving()
            && self.sound.tape().peak(Track::Left, TICK_SECONDS as f32) > HOWL_PEAK;
        self.loud_ticks.update(|ticks| if is_loud { ticks + 1 } else { 0 });
        if self.loud_ticks.get() >= HOWL_TICKS {
            self.loud_ticks.set(0);
            self.level.update(|level| *level = level.saturating_sub(2 * STEPS_PER_DOUBLING));
            self.sound.stop();
            self.messages.show_status(
                "That sounded like feedback, so the input has been turned down. Headphones prevent it.",
            );
        }
    }

    fn hold_open_keys(&self, are_held: bool) {
        if self.are_keys_held.replace(are_held) == are_held {
            return;
        }
        let channel = OPEN_CHANNEL;
        for note in OPEN_KEYS {
            self.sound.send(if are_held {
                Command::NoteOn { channel, note, velocity: 0.0 }
            } else {
                Command::NoteOff { channel, note }
            });
        }
    }
}
