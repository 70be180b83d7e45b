//! The piano on the screen, for any number of fingers, and for arrow keys.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::host::Source;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};

use super::keyboard::{OCTAVE_DOWN, VELOCITY};
use super::{Input, home_note};
use crate::browser::dom;
use crate::format;

/// The focused key, when Enter or Space holds it down.
const FOCUSED: Source = Source::Key(u8::MAX);
/// A key pressed at its far end, and how much more at its near end.
const VELOCITIES: (f32, f32) = (0.55, 0.4);

/// The least width in pixels, the semitones below the home note, and the number of keys.
const SIZES: [(i32, u8, u8); 5] = [(880, 12, 37), (620, 12, 29), (480, 0, 25), (400, 0, 18), (0, 0, 13)];

struct Piano {
    input: Rc<Input>,
    instrument: usize,
    fingers: RefCell<Vec<i32>>,
}

/// `figure` decides by its width how many keys there is room for.
pub fn piano(input: &Rc<Input>, instrument: usize, figure: &HtmlElement) -> impl IntoView + use<> {
    let size_for =
        |figure: &HtmlElement| SIZES.iter().position(|size| figure.client_width() >= size.0).unwrap_or(0);
    let size = RwSignal::new(size_for(figure));
    let observed = figure.clone();
    dom::on_resize(figure, move || dom::show(size, size_for(&observed)));

    let (octave, keyboard, pressed) =
        (input.octave, input.keyboard, input.instruments.borrow()[instrument].pressed);
    let keys = move || {
        let ((_, below, count), home) = (SIZES[size.get()], home_note(octave.get()));
        let key = |note: u8| {
            let typed = note.checked_sub(home).map(usize::from).filter(|&key| key < OCTAVE_DOWN);
            let is_black = matches!(note % 12, 1 | 3 | 6 | 8 | 10);
            view! {
                <div
                    role="button"
                    class=if is_black { "key black" } else { "key white" }
                    tabindex=if note == home { "0" } else { "-1" }
                    data-key=note.to_string()
                    data-name=if note.is_multiple_of(12) { format::note_name(note) } else { String::new() }
                    data-letter=dom::live(move || typed.map(|key| keyboard.label(key)).unwrap_or_default())
                    aria-label=format::spoken_note(note)
                    aria-pressed=dom::flag(move || pressed.get() >> note & 1 == 1)
                />
            }
        };
        (home - below..home - below + count).map(key).collect::<Vec<_>>()
    };

    let piano = Rc::new(Piano { input: Rc::clone(input), instrument, fingers: RefCell::default() });
    // On the window, so that a finger is heard to lift wherever it has slid.
    for ending in ["pointerup", "pointercancel", "lostpointercapture"] {
        dom::listen(&window(), ending, dom::bind(&piano, Piano::finger_up));
    }
    view! {
        <div
            class="piano"
            role="group"
            aria-label="Piano. Arrow keys choose a key; Enter or Space plays it."
            on:pointerdown=dom::bind(&piano, Piano::finger_down)
            on:pointermove=dom::bind(&piano, Piano::finger_moved)
            on:keydown=dom::bind(&piano, Piano::key_down)
            on:keyup=dom::bind(&piano, |piano, _| piano.lift(FOCUSED))
            on:focusout=dom::bind(&piano, |piano, _| piano.lift(FOCUSED))
            on:click=dom::bind(&piano, Piano::activated)
            on:contextmenu=|event| event.prevent_default()
        >
            {keys}
        </div>
    }
}

fn note_of(key: &Element) -> Option<u8> {
    key.get_attribute("data-key")?.parse().ok()
}

impl Piano {
    fn press(&self, source: Source, key: &Element, velocity: f32) {
        if let Some(note) = note_of(key) {
            self.input.activate(Some(self.instrument));
            self.input.perform(|performer| performer.press(source, note, velocity));
        }
    }

    fn lift(&self, lifted: Source) {
        self.input.perform(|performer| performer.lift(|source| source == lifted));
    }

    fn touch(&self, event: &PointerEvent, key: &Element) {
        let bounds = key.get_bounding_client_rect();
        let depth = ((f64::from(event.client_y()) - bounds.top()) / bounds.height()).clamp(0.0, 1.0) as f32;
        self.press(Source::Pointer(event.pointer_id()), key, VELOCITIES.0 + VELOCITIES.1 * depth);
    }

    fn finger_down(self: &Rc<Self>, event: PointerEvent) {
        if let Some(key) = dom::aimed_within(&event, ".key").filter(|_| event.button() == 0) {
            _ = key.set_pointer_capture(event.pointer_id());
            self.fingers.borrow_mut().push(event.pointer_id());
            self.touch(&event, &key);
        }
    }

    fn finger_moved(self: &Rc<Self>, event: PointerEvent) {
        if !self.fingers.borrow().contains(&event.pointer_id()) {
            return;
        }
        let under = document().element_from_point(event.client_x() as f32, event.client_y() as f32);
        match under.filter(|key| key.parent_element() == dom::aimed_within(&event, ".piano")) {
            Some(key) => self.touch(&event, &key),
            None => self.lift(Source::Pointer(event.pointer_id())),
        }
    }

    fn finger_up(self: &Rc<Self>, event: PointerEvent) {
        self.fingers.borrow_mut().retain(|&finger| finger != event.pointer_id());
        self.lift(Source::Pointer(event.pointer_id()));
    }

    fn key_down(self: &Rc<Self>, event: KeyboardEvent) {
        let Some(key) = dom::aimed_within(&event, ".key") else { return };
        let neighbour = match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" | "ArrowDown" => key.previous_element_sibling(),
            "ArrowRight" | "ArrowUp" => key.next_element_sibling(),
            "Enter" | " " if event.repeat() => None,
            "Enter" | " " => {
                self.press(FOCUSED, &key, VELOCITY);
                None
            }
            _ => return,
        };
        event.prevent_default();
        _ = neighbour.map(|key| key.unchecked_into::<HtmlElement>().focus());
    }

    /// A screen reader or voice control clicks with no pointer and no key.
    fn activated(self: &Rc<Self>, event: MouseEvent) {
        if let Some(key) = dom::aimed_within(&event, ".key").filter(|_| event.detail() == 0) {
            self.press(FOCUSED, &key, VELOCITY);
            self.lift(FOCUSED);
        }
    }
}
