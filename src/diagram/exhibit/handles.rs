//! Dragging in an exhibit. A mouse may take hold anywhere on the canvas. A finger there only taps, so that the page
//! still scrolls, and drags by the handle that its tap has brought over.

use std::cell::Cell;
use std::rc::Rc;

use glam::{Vec2, vec2};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, EventTarget, KeyboardEvent, MouseEvent, PointerEvent};

use super::{Action, Stand};
use crate::browser::dom;

/// All in pixels.
const TAP_SLOP: f32 = 4.0;
const KEY_STEP: f32 = 14.0;
/// How far keys may carry the hand beyond a handle that has stopped following.
const KEY_SLACK: f32 = 60.0;

#[derive(Default)]
pub struct Grip {
    pub point: RwSignal<Vec2>,
    held_at: RwSignal<Option<Vec2>>,
    /// A pointer, where it came down, and the way from it to the middle of the handle.
    pointer: Cell<Option<(i32, Vec2, Vec2)>>,
}

impl Grip {
    pub fn forget(&self) {
        self.held_at.set(None);
        self.pointer.set(None);
    }
}

pub fn view(stand: &Rc<Stand>, handle: usize) -> AnyView {
    let ((kind, label), Grip { point, held_at, .. }) = (stand.plan.handles[handle], &stand.grips[handle]);
    let (point, held_at, is_used, hint) =
        (*point, *held_at, stand.is_used, stand.plan.hint.filter(|_| handle == 0));
    view! {
        <div
            class="handle"
            role="button"
            tabindex="0"
            data-handle=kind
            data-placed=dom::flag(move || point.get() != Vec2::ZERO)
            data-hint=dom::live(move || hint.filter(|_| !is_used.get()).map(String::from))
            data-held=dom::flag(move || held_at.get().is_some())
            aria-label=label
            aria-describedby="help-roving"
            style:translate=dom::live(move || dom::pixels(point.get().to_array()))
            on:pointerdown=dom::bind(stand, move |stand, event| stand.pointer_down(&event, Some(handle)))
            on:keydown=dom::bind(stand, move |stand, event| stand.key_down(&event, handle))
            on:blur=dom::bind(stand, move |stand, _| stand.grips[handle].pointer.get().map_or_else(|| stand.let_go(handle), drop))
            // A screen reader or voice control clicks with no pointer and no key.
            on:click=dom::bind(stand, move |stand, event: MouseEvent| if event.detail() == 0 { stand.pluck(handle) })
            on:contextmenu=|event| event.prevent_default()
        />
    }
    .into_any()
}

pub fn listen_to_canvas(stand: &Rc<Stand>) {
    let canvas: &EventTarget = &stand.surface.canvas;
    let was_finger = Rc::new(Cell::new(false));
    let is_finger = Rc::clone(&was_finger);
    dom::listen(
        canvas,
        "pointerdown",
        dom::bind(stand, move |stand, event: PointerEvent| {
            is_finger.set(event.pointer_type() != "mouse");
            if !is_finger.get() {
                stand.pointer_down(&event, None);
            }
        }),
    );
    dom::listen(
        canvas,
        "click",
        dom::bind(stand, move |stand, event: MouseEvent| {
            if was_finger.get() {
                stand.pick_or_tap(stand.place_of(&event)).into_iter().for_each(|handle| stand.pluck(handle));
            }
        }),
    );
    dom::listen(
        &window(),
        "pointermove",
        dom::bind(stand, |stand, event: PointerEvent| stand.pointer_moved(&event)),
    );
    for ending in ["pointerup", "pointercancel", "lostpointercapture"] {
        dom::listen(
            &window(),
            ending,
            dom::bind(stand, |stand, event: PointerEvent| stand.pointer_gone(&event)),
        );
    }
}

impl Stand {
    fn place_of(&self, event: &MouseEvent) -> Vec2 {
        let bounds = self.surface.canvas.get_bounding_client_rect();
        vec2(event.client_x() as f32 - bounds.left() as f32, event.client_y() as f32 - bounds.top() as f32)
    }

    fn pick_or_tap(&self, at: Vec2) -> Option<usize> {
        let picked = self.exhibit.borrow_mut().pick(at);
        if picked.is_none() {
            self.act(Action::Tap(at));
        }
        picked
    }

    fn hold(&self, handle: usize, at: Vec2) {
        dom::show(self.is_used, true);
        self.grips[handle].held_at.set(Some(at));
        self.act(Action::Drag(handle, at));
    }

    pub fn let_go(&self, handle: usize) {
        let was_held = self.grips[handle].held_at.get_untracked().is_some();
        self.grips[handle].forget();
        if was_held {
            self.act(Action::Drop(handle));
        }
    }

    fn pluck(&self, handle: usize) {
        dom::show(self.is_used, true);
        self.act(Action::Pluck(handle));
    }

    fn pointer_down(&self, event: &PointerEvent, handle: Option<usize>) {
        let at = self.place_of(event);
        let grip = handle.map_or(Vec2::ZERO, |handle| self.grips[handle].point.get_untracked() - at);
        let Some(handle) = (event.button() == 0).then(|| handle.or_else(|| self.pick_or_tap(at))).flatten()
        else {
            return;
        };
        if self.grips[handle].pointer.get().is_none() {
            _ = Event::target(event)
                .map(|target| target.unchecked_into::<Element>().set_pointer_capture(event.pointer_id()));
            self.grips[handle].pointer.set(Some((event.pointer_id(), at, grip)));
        }
    }

    fn handle_of(&self, event: &PointerEvent) -> Option<(usize, Vec2, Vec2)> {
        let own = |(handle, grip): (usize, &Grip)| {
            grip.pointer.get().filter(|it| it.0 == event.pointer_id()).map(|it| (handle, it.1, it.2))
        };
        self.grips.iter().enumerate().find_map(own)
    }

    fn pointer_moved(&self, event: &PointerEvent) {
        let Some((handle, from, grip)) = self.handle_of(event) else { return };
        let at = self.place_of(event);
        if at.distance(from) > TAP_SLOP || self.grips[handle].held_at.get_untracked().is_some() {
            self.hold(handle, at + grip);
        }
    }

    fn pointer_gone(&self, event: &PointerEvent) {
        let Some((handle, from, _)) = self.handle_of(event) else { return };
        let is_tap = event.type_() == "pointerup" && self.grips[handle].held_at.get_untracked().is_none();
        self.let_go(handle);
        if is_tap {
            // A handle is wide enough to cover its neighbours, and the tap may be meant for one of them.
            let picked = self.exhibit.borrow_mut().pick(from);
            match picked
                .or((from.distance(self.grips[handle].point.get_untracked()) < 3.0 * TAP_SLOP)
                    .then_some(handle))
            {
                Some(handle) => self.pluck(handle),
                None => self.act(Action::Tap(from)),
            }
        }
    }

    fn key_down(&self, event: &KeyboardEvent, handle: usize) {
        let (point, held_at) =
            (self.grips[handle].point.get_untracked(), self.grips[handle].held_at.get_untracked());
        let arrows = [
            ("ArrowLeft", Vec2::NEG_X),
            ("ArrowRight", Vec2::X),
            ("ArrowUp", Vec2::NEG_Y),
            ("ArrowDown", Vec2::Y),
        ];
        match (event.key().as_str(), arrows.into_iter().find(|(name, _)| *name == event.key())) {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            (_, Some((_, way))) => {
                let step = way * KEY_STEP * if event.shift_key() { 0.25 } else { 1.0 };
                self.hold(
                    handle,
                    point + (held_at.unwrap_or(point) - point).clamp_length_max(KEY_SLACK) + step,
                );
            }
            (key @ ("." | "," | "PageDown" | "PageUp"), _) => {
                self.let_go(handle);
                self.act(Action::Rove(handle, if matches!(key, "." | "PageDown") { 1 } else { -1 }));
            }
            ("Enter" | " ", _) if held_at.is_some() => self.let_go(handle),
            ("Enter" | " ", _) if event.repeat() => {}
            ("Enter" | " ", _) => self.pluck(handle),
            _ => return,
        }
        event.prevent_default();
    }
}
