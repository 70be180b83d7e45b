//! An exhibit's piano, on which a key that is down can be pressed harder: by sliding along it, or with V.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::Command;
use web_sys::{Event, HtmlElement, KeyboardEvent, PointerEvent};

use super::{Action, Stand};
use crate::browser::dom;
use crate::input::{self, Input};

/// A finger may wander this many pixels, and then presses fully within so many more.
const SLIDE: (f32, f32) = (4.0, 24.0);

/// Returns the piano and its toolbar.
pub fn views(stand: &Rc<Stand>, input: &Rc<Input>, figure: &HtmlElement) -> [AnyView; 2] {
    let instrument =
        input.add_instrument(dom::bind(stand, |stand, command| stand.act(Action::Play(command))));
    dom::on_view(figure, dom::bind(input, move |input, share| input.set_share_in_view(instrument, share)));
    let press = |stand: &Rc<Stand>, note, amount| {
        stand.act(Action::Play(Command::Pressure { channel: 0, note, amount }))
    };

    // Each finger, its key, and where it came onto that.
    let fingers = RefCell::new(Vec::<(i32, u8, i32)>::new());
    let follow: Rc<dyn Fn(PointerEvent)> = dom::bind(stand, move |stand, event: PointerEvent| {
        let (finger, y) = (event.pointer_id(), event.client_y());
        let under = dom::aimed_within(&event, ".piano")
            .and_then(|_| document().element_from_point(event.client_x() as f32, y as f32));
        let note = under
            .filter(|_| event.buttons() != 0)
            .and_then(|key| key.get_attribute("data-key")?.parse().ok());
        let mut fingers = fingers.borrow_mut();
        let known = fingers.iter().position(|it| it.0 == finger).map(|index| fingers.swap_remove(index));
        let Some(note) = note else { return };
        let from = known.filter(|it| it.1 == note && event.type_() == "pointermove").map_or(y, |it| it.2);
        fingers.push((finger, note, from));
        press(stand, Some(note), (((y - from).abs() as f32 - SLIDE.0) / SLIDE.1).clamp(0.0, 1.0));
    })
    .into();
    for name in ["pointerdown", "pointermove", "pointerup"] {
        let follow = Rc::clone(&follow);
        dom::listen(figure, name, move |event| follow(event));
    }
    for (name, amount) in [("keydown", 1.0), ("keyup", 0.0)] {
        let input = Rc::clone(input);
        let on_key = move |stand: &Rc<Stand>, event: KeyboardEvent| {
            let is_wanted =
                amount == 0.0 || (input.takes_letters(instrument) && !event.ctrl_key() && !event.meta_key());
            if dom::property(&event, "code").is_some_and(|code| code == "KeyV") && is_wanted {
                event.prevent_default();
                press(stand, None, amount);
            }
        };
        dom::listen(&window(), name, dom::bind(stand, on_key));
    }
    dom::listen(
        &window(),
        "blur",
        dom::bind(stand, move |stand, event: Event| {
            if event.target().is_some_and(|target| target == *window()) {
                press(stand, None, 0.0);
            }
        }),
    );
    [input::piano(input, instrument, figure).into_any(), input::toolbar(input).into_any()]
}
