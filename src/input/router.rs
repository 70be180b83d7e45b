//! Gathers the notes of all devices, and passes them to the one instrument that is active.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::Command;
use sproing_host::Performer;

use crate::browser::dom;

pub const LOWEST_OCTAVE: i8 = -2;
pub const HIGHEST_OCTAVE: i8 = 2;
const MIDDLE_C: u8 = 60;

/// A diagram with a piano, or the workbench.
#[derive(Clone)]
struct Instrument {
    play: Rc<dyn Fn(Command)>,
    share_in_view: f64,
    /// One bit for each MIDI note whose key is down.
    pressed: RwSignal<u128>,
}

#[derive(Default)]
pub struct Router {
    /// How far the piano and the computer keys are shifted.
    pub octave: RwSignal<i8>,
    performer: RefCell<Performer>,
    instruments: RefCell<Vec<Instrument>>,
    active: Cell<Option<usize>>,
}

impl Router {
    pub fn add_instrument(&self, play: Rc<dyn Fn(Command)>) -> usize {
        let mut instruments = self.instruments.borrow_mut();
        instruments.push(Instrument { play, share_in_view: 0.0, pressed: RwSignal::new(0) });
        instruments.len() - 1
    }

    pub fn active(&self) -> Option<usize> {
        self.active.get()
    }

    /// One bit for each MIDI note whose key is down on an instrument.
    pub fn pressed(&self, instrument: usize) -> RwSignal<u128> {
        self.instruments.borrow()[instrument].pressed
    }

    pub fn set_share_in_view(&self, instrument: usize, share: f64) {
        self.instruments.borrow_mut()[instrument].share_in_view = share;
        self.activate(self.most_in_view());
    }

    fn most_in_view(&self) -> Option<usize> {
        let instruments = self.instruments.borrow();
        let share = |index: usize| instruments[index].share_in_view;
        // The active one comes last, so that it wins a tie.
        let candidates = (0..instruments.len()).chain(self.active());
        candidates.filter(|&index| share(index) > 0.0).max_by(|&a, &b| share(a).total_cmp(&share(b)))
    }

    pub fn activate(&self, instrument: Option<usize>) {
        if self.active() != instrument {
            self.end_all_notes();
            self.active.set(instrument);
            self.perform(|performer| {
                performer.end_all_notes();
                performer.restate_controllers();
            });
        }
    }

    pub fn end_all_notes(&self) {
        self.perform(Performer::end_all_notes);
    }

    pub fn shift_octave(&self, by: i8) {
        self.octave.update(|octave| *octave = (*octave + by).clamp(LOWEST_OCTAVE, HIGHEST_OCTAVE));
    }

    /// Tells the performer something, and plays the commands that come of it.
    pub fn perform(&self, action: impl FnOnce(&mut Performer)) {
        action(&mut self.performer.borrow_mut());
        self.pass_on();
    }

    fn pass_on(&self) {
        let commands = self.performer.borrow_mut().commands();
        let Some(active) = self.active() else { return };
        let instrument = self.instruments.borrow()[active].clone();
        let pressed = self.performer.borrow().pressed().fold(0, |bits, note| bits | 1 << note);
        dom::show(instrument.pressed, pressed);
        for command in commands {
            (instrument.play)(command);
        }
    }
}

/// The note that the first computer key plays.
pub fn home_note(octave: i8) -> u8 {
    MIDDLE_C.saturating_add_signed(12 * octave)
}
