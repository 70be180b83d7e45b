//! The piano on the screen, for any number of fingers, and for arrow keys.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use sproing_host::Holder;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};

use super::devices::Input;
use super::keyboard::{Keyboard, OCTAVE_DOWN, VELOCITY};
use super::router::{Router, home_note};
use crate::browser::dom;
use crate::format;

/// The focused key, when Enter or Space holds it down.
const FOCUSED: Holder = Holder::Key(u8::MAX);
/// The velocity of a key pressed at its far end, and how much more it is at its near end.
const FAR_VELOCITY: f32 = 0.55;
const VELOCITY_RANGE: f32 = 0.4;
const OUT_OF_RANGE: &str = "Out of this instrument’s range, so it plays in another octave";
/// The range of an instrument that has no key to mark.
pub const ALL_KEYS: [u8; 2] = [0, 127];

/// Which keys there is room for.
#[derive(Clone, Copy, PartialEq)]
struct Compass {
    least_width_pixels: i32,
    semitones_below_home: u8,
    keys: u8,
}

const COMPASSES: [Compass; 5] = [
    Compass { least_width_pixels: 880, semitones_below_home: 12, keys: 37 },
    Compass { least_width_pixels: 620, semitones_below_home: 12, keys: 29 },
    Compass { least_width_pixels: 480, semitones_below_home: 0, keys: 25 },
    Compass { least_width_pixels: 400, semitones_below_home: 0, keys: 18 },
    Compass { least_width_pixels: 0, semitones_below_home: 0, keys: 13 },
];

impl Compass {
    fn fitting(figure: &HtmlElement) -> Self {
        let width = figure.client_width();
        COMPASSES.into_iter().find(|compass| width >= compass.least_width_pixels).unwrap_or(COMPASSES[0])
    }
}

struct Piano {
    router: Rc<Router>,
    instrument: usize,
    /// The pointers that came down on a key.
    fingers: RefCell<Vec<i32>>,
}

/// `figure` decides by its width how many keys there is room for. Keys outside `range` are marked.
pub fn piano(
    input: &Rc<Input>,
    instrument: usize,
    figure: &HtmlElement,
    range: RwSignal<[u8; 2]>,
) -> impl IntoView + use<> {
    let compass = RwSignal::new(Compass::fitting(figure));
    let observed = figure.clone();
    dom::on_resize(figure, move || dom::show(compass, Compass::fitting(&observed)));

    let octave = input.router.octave;
    let keyboard = input.keyboard;
    let pressed = input.router.pressed(instrument);
    let keys = move || {
        let Compass { semitones_below_home, keys, .. } = compass.get();
        let home = home_note(octave.get());
        let lowest = home - semitones_below_home;
        let key = |note| view! { <Key note home keyboard pressed range /> };
        (lowest..lowest + keys).map(key).collect::<Vec<_>>()
    };

    let piano = Rc::new(Piano { router: Rc::clone(&input.router), instrument, fingers: RefCell::default() });
    // On the window, so that a finger is heard to lift wherever it has slid.
    for ending in ["pointerup", "pointercancel", "lostpointercapture"] {
        dom::listen(&window(), ending, dom::bind(&piano, Piano::finger_up));
    }
    view! {
        <div
            class="piano"
            role="group"
            aria-label="Piano. Arrow keys choose a key; Enter or Space plays it."
            data-keys="Arrows choose a key. Enter plays it."
            on:pointerdown=dom::bind(&piano, Piano::finger_down)
            on:pointermove=dom::bind(&piano, Piano::finger_moved)
            on:keydown=dom::bind(&piano, Piano::key_down)
            on:keyup=dom::bind(&piano, Piano::key_up)
            on:focusout=dom::bind(&piano, |piano, _| piano.lift(FOCUSED))
            on:click=dom::bind(&piano, Piano::activated)
            on:contextmenu=|event| event.prevent_default()
        >
            {keys}
        </div>
    }
}

/// `home` is the note of the first computer key, and `pressed` has a bit for each note that is down.
#[component]
fn Key(
    note: u8,
    home: u8,
    keyboard: Keyboard,
    pressed: RwSignal<u128>,
    range: RwSignal<[u8; 2]>,
) -> impl IntoView {
    let computer_key = note.checked_sub(home).map(usize::from).filter(|&key| key < OCTAVE_DOWN);
    let is_black = matches!(note % 12, 1 | 3 | 6 | 8 | 10);
    view! {
        <div
            role="button"
            class=if is_black { "key black" } else { "key white" }
            tabindex=if note == home { "0" } else { "-1" }
            data-key=note.to_string()
            data-name=if note.is_multiple_of(12) { format::note_name(note) } else { String::new() }
            data-letter=move || computer_key.map(|key| keyboard.label(key)).unwrap_or_default()
            title=move || String::from(if note < range.get()[0] || note > range.get()[1] { OUT_OF_RANGE } else { "" })
            aria-label=format::spoken_note(note)
            aria-pressed=dom::flag(move || pressed.get() >> note & 1 == 1)
        />
    }
}

fn note_of(key: &Element) -> Option<u8> {
    key.get_attribute("data-key")?.parse().ok()
}

impl Piano {
    fn press(&self, source: Holder, key: &Element, velocity: f32) {
        if let Some(note) = note_of(key) {
            self.router.activate(Some(self.instrument));
            self.router.perform(|performer| performer.press(source, note, velocity));
        }
    }

    fn lift(&self, lifted: Holder) {
        self.router.perform(|performer| performer.lift(|source| source == lifted));
    }

    fn touch(&self, event: &PointerEvent, key: &Element) {
        let bounds = key.get_bounding_client_rect();
        let depth = ((f64::from(event.client_y()) - bounds.top()) / bounds.height()).clamp(0.0, 1.0) as f32;
        self.press(Holder::Pointer(event.pointer_id()), key, FAR_VELOCITY + VELOCITY_RANGE * depth);
    }

    fn finger_down(self: &Rc<Self>, event: PointerEvent) {
        if event.button() == 0
            && let Some(key) = dom::aimed_within(&event, ".key")
        {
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
            None => self.lift(Holder::Pointer(event.pointer_id())),
        }
    }

    fn finger_up(self: &Rc<Self>, event: PointerEvent) {
        self.fingers.borrow_mut().retain(|&finger| finger != event.pointer_id());
        self.lift(Holder::Pointer(event.pointer_id()));
    }

    fn key_down(self: &Rc<Self>, event: KeyboardEvent) {
        let Some(key) = dom::aimed_within(&event, ".key") else { return };
        if event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        let neighbour = match event.key().as_str() {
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
        if let Some(key) = neighbour {
            _ = key.unchecked_into::<HtmlElement>().focus();
        }
    }

    fn key_up(self: &Rc<Self>, event: KeyboardEvent) {
        if matches!(event.key().as_str(), "Enter" | " ") {
            self.lift(FOCUSED);
        }
    }

    /// A screen reader or voice control clicks with no pointer and no key.
    fn activated(self: &Rc<Self>, event: MouseEvent) {
        if event.detail() == 0
            && let Some(key) = dom::aimed_within(&event, ".key")
        {
            self.press(FOCUSED, &key, VELOCITY);
            self.lift(FOCUSED);
        }
    }
}
