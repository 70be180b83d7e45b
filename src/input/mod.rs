//! Fingers, computer keys and MIDI, routed to the keyboard diagram that is most in view.

mod keyboard;
mod midi;
mod piano;
mod toolbar;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::Command;
use sproing_core::host::{Performer, Source};
use web_sys::Event;

use self::keyboard::Keyboard;
use self::midi::Midi;
pub use self::piano::piano;
pub use self::toolbar::toolbar;
use crate::browser::dom;

const LOWEST_OCTAVE: i8 = -2;
const HIGHEST_OCTAVE: i8 = 2;
const MIDDLE_C: u8 = 60;

/// A diagram with a piano.
struct Instrument {
    play: Rc<dyn Fn(Command)>,
    share_in_view: f64,
    /// One bit for each MIDI note whose key is down.
    pressed: RwSignal<u128>,
}

pub struct Input {
    /// How far the piano and the computer keys are shifted.
    octave: RwSignal<i8>,
    keyboard: Keyboard,
    midi: Midi,
    performer: RefCell<Performer>,
    instruments: RefCell<Vec<Instrument>>,
    active: Cell<Option<usize>>,
}

impl Input {
    pub fn start() -> Rc<Self> {
        let input = Rc::new(Self {
            octave: RwSignal::new(0),
            keyboard: Keyboard::new(),
            midi: Midi::new(),
            performer: RefCell::default(),
            instruments: RefCell::default(),
            active: Cell::new(None),
        });
        keyboard::listen(&input);
        // A window that loses focus never hears its keys come up. MIDI keeps arriving, so its notes stay.
        let on_blur = |input: &Rc<Self>, event: Event| {
            if event.target().is_some_and(|target| target == *window()) {
                input.perform(|performer| performer.lift(|source| !matches!(source, Source::Midi(_))));
            }
        };
        dom::listen(&window(), "blur", dom::bind(&input, on_blur));
        let on_visibility = |input: &Rc<Self>, _: Event| {
            if document().hidden() {
                input.end_all_notes();
            }
        };
        dom::listen(&document(), "visibilitychange", dom::bind(&input, on_visibility));
        input
    }

    /// Registers a diagram that notes can play, and returns its number.
    pub fn add_instrument(&self, play: impl Fn(Command) + 'static) -> usize {
        let mut instruments = self.instruments.borrow_mut();
        instruments.push(Instrument { play: Rc::new(play), share_in_view: 0.0, pressed: RwSignal::new(0) });
        instruments.len() - 1
    }

    pub fn set_share_in_view(&self, instrument: usize, share: f64) {
        let most_in_view = {
            let mut instruments = self.instruments.borrow_mut();
            instruments[instrument].share_in_view = share;
            // The active one comes last, so that it wins a tie.
            (0..instruments.len())
                .chain(self.active.get())
                .filter(|&index| instruments[index].share_in_view > 0.0)
                .max_by(|&a, &b| instruments[a].share_in_view.total_cmp(&instruments[b].share_in_view))
        };
        self.activate(most_in_view);
    }

    /// Ends an instrument's notes and puts the piano back at middle C.
    pub fn reset(&self, instrument: usize) {
        if self.active.get() == Some(instrument) {
            self.end_all_notes();
        }
        self.octave.set(0);
    }

    /// Whether the letter keys are now playing this instrument.
    pub fn takes_letters(&self, instrument: usize) -> bool {
        self.active.get() == Some(instrument) && self.keyboard.enabled.get_untracked()
    }

    fn end_all_notes(&self) {
        self.perform(Performer::end_all_notes);
    }

    fn activate(&self, instrument: Option<usize>) {
        if self.active.get() != instrument {
            self.end_all_notes();
            self.active.set(instrument);
            self.perform(|performer| {
                performer.end_all_notes();
                performer.restate_controllers();
            });
        }
    }

    fn shift_octave(&self, by: i8) {
        self.octave.update(|octave| *octave = (*octave + by).clamp(LOWEST_OCTAVE, HIGHEST_OCTAVE));
    }

    fn perform(&self, action: impl FnOnce(&mut Performer)) {
        action(&mut self.performer.borrow_mut());
        self.pass_on();
    }

    fn pass_on(&self) {
        let commands = self.performer.borrow_mut().commands();
        let Some(active) = self.active.get() else { return };
        let (play, pressed) = {
            let instrument = &self.instruments.borrow()[active];
            (Rc::clone(&instrument.play), instrument.pressed)
        };
        dom::show(pressed, self.performer.borrow().pressed().fold(0, |bits, note| bits | 1 << note));
        commands.into_iter().for_each(&*play);
    }
}

/// The note that the first computer key plays.
fn home_note(octave: i8) -> u8 {
    MIDDLE_C.saturating_add_signed(12 * octave)
}
