//! The page's one set of input devices, as its instruments see it.

use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::Command;
use sproing_host::Holder;
use web_sys::Event;

use super::keyboard::Keyboard;
use super::midi::Midi;
use super::router::Router;
use crate::browser::dom;

pub struct Input {
    pub(super) router: Rc<Router>,
    pub(super) keyboard: Keyboard,
    pub(super) midi: Rc<Midi>,
}

impl Input {
    pub fn start() -> Rc<Self> {
        let router = Rc::new(Router::default());
        let keyboard = Keyboard::start(&router);
        // A window that loses focus never hears its keys come up. MIDI keeps arriving, so its notes stay.
        let on_blur = |router: &Rc<Router>, event: Event| {
            if event.target().is_some_and(|target| target == *window()) {
                router.perform(|performer| performer.lift(|source| !matches!(source, Holder::Midi(_))));
            }
        };
        let on_visibility = |router: &Rc<Router>, _: Event| {
            if document().hidden() {
                router.end_all_notes();
            }
        };
        dom::listen(&window(), "blur", dom::bind(&router, on_blur));
        dom::listen(&document(), "visibilitychange", dom::bind(&router, on_visibility));
        Rc::new(Self { keyboard, midi: Midi::new(&router), router })
    }

    /// Registers something that notes can play, and returns its number.
    pub fn add_instrument(&self, play: impl Fn(Command) + 'static) -> usize {
        self.router.add_instrument(Rc::new(play))
    }

    pub fn set_share_in_view(&self, instrument: usize, share: f64) {
        self.router.set_share_in_view(instrument, share);
    }

    /// Lets up the keys of an instrument whose sound has been stopped, so that none looks down and is silent.
    pub fn end_notes(&self, instrument: usize) {
        if self.router.active() == Some(instrument) {
            self.router.end_all_notes();
        }
    }

    /// Puts the piano back at middle C.
    pub fn reset_octave(&self) {
        self.router.octave.set(0);
    }

    /// Whether the letter keys are now playing this instrument.
    pub fn takes_letters(&self, instrument: usize) -> bool {
        self.router.active() == Some(instrument) && self.keyboard.enabled.get_untracked()
    }
}
