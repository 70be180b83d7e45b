//! Pressing harder on a piano key that is already down: by sliding along it, or with V.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::Command;
use web_sys::{Event, HtmlElement, KeyboardEvent, PointerEvent};

use super::diagram_view::DiagramView;
use crate::browser::dom;

/// A finger may wander this far without pressing.
const SLACK_PIXELS: f32 = 4.0;
/// It presses fully once it has gone this much further.
const TRAVEL_PIXELS: f32 = 24.0;

struct Finger {
    pointer_id: i32,
    note: u8,
    /// Where it came onto its key.
    start_y: i32,
}

struct KeyPressure {
    diagram: Rc<DiagramView>,
    fingers: RefCell<Vec<Finger>>,
}

pub fn listen(diagram: &Rc<DiagramView>, figure: &HtmlElement) {
    let pressure = Rc::new(KeyPressure { diagram: Rc::clone(diagram), fingers: RefCell::default() });
    for name in ["pointerdown", "pointermove", "pointerup"] {
        dom::listen(figure, name, dom::bind(&pressure, KeyPressure::follow_finger));
    }
    dom::listen(&window(), "keydown", dom::bind(&pressure, KeyPressure::key_down));
    dom::listen(&window(), "keyup", dom::bind(&pressure, KeyPressure::key_up));
    dom::listen(&window(), "blur", dom::bind(&pressure, KeyPressure::lost_focus));
}

impl KeyPressure {
    /// With no note, it presses every key that is down.
    fn press(&self, note: Option<u8>, amount: f32) {
        self.diagram.play(Command::Pressure { channel: 0, note, amount });
    }

    fn follow_finger(self: &Rc<Self>, event: PointerEvent) {
        let pointer_id = event.pointer_id();
        let y = event.client_y();
        let mut fingers = self.fingers.borrow_mut();
        let known = fingers.iter().position(|finger| finger.pointer_id == pointer_id);
        let before = known.map(|index| fingers.swap_remove(index));
        let Some(note) = note_under(&event) else { return };
        let start_y = match before {
            Some(finger) if finger.note == note && event.type_() == "pointermove" => finger.start_y,
            _ => y,
        };
        fingers.push(Finger { pointer_id, note, start_y });
        let amount = ((y - start_y).abs() as f32 - SLACK_PIXELS) / TRAVEL_PIXELS;
        self.press(Some(note), amount.clamp(0.0, 1.0));
    }

    fn key_down(self: &Rc<Self>, event: KeyboardEvent) {
        let DiagramView { input, instrument, .. } = &*self.diagram;
        let takes_letters = instrument.is_some_and(|instrument| input.takes_letters(instrument));
        if is_pressure_key(&event) && takes_letters && !event.ctrl_key() && !event.meta_key() {
            event.prevent_default();
            self.press(None, 1.0);
        }
    }

    fn key_up(self: &Rc<Self>, event: KeyboardEvent) {
        if is_pressure_key(&event) {
            event.prevent_default();
            self.press(None, 0.0);
        }
    }

    /// A window that loses focus never hears its keys come up.
    fn lost_focus(self: &Rc<Self>, event: Event) {
        if event.target().is_some_and(|target| target == *window()) {
            self.press(None, 0.0);
        }
    }
}

/// Autofill sends key events that have no code.
fn is_pressure_key(event: &KeyboardEvent) -> bool {
    dom::property(event, "code").is_some_and(|code| code == "KeyV")
}

/// The note of the piano key that a pointer is holding down.
fn note_under(event: &PointerEvent) -> Option<u8> {
    if event.buttons() == 0 || dom::aimed_within(event, ".piano").is_none() {
        return None;
    }
    let key = document().element_from_point(event.client_x() as f32, event.client_y() as f32)?;
    key.get_attribute("data-key")?.parse().ok()
}
