//! Turns pointer, touch and key events into gestures on handles.
//!
//! A mouse may take hold anywhere on the canvas where the diagram has something to pick. A finger there only
//! taps, so that the page still scrolls, and it drags by the handle that its tap has brought over. A diagram may ask for more
//! of the finger than that.

use std::cell::Cell;
use std::rc::Rc;

use glam::{Vec2, vec2};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent, PointerEvent};

use super::diagram_view::DiagramView;
use super::handle_state::Press;
use crate::browser::dom;
use crate::diagram::canvas::flip;
use crate::diagram::definition::Touch;
use crate::diagram::handle::Gesture;

/// A pointer that strays no further than this has tapped.
const TAP_SLOP_PIXELS: f32 = 4.0;
/// A tap this near the middle of a roving handle is meant for it, even if there is nothing to pick there.
const MIDDLE_PIXELS: f32 = 12.0;
/// How far an arrow key drags a roving handle, and how far with Shift.
const KEY_STEP_PIXELS: f32 = 14.0;
const FINE_KEY_STEP_PIXELS: f32 = 3.5;
/// How far keys may carry the hold beyond a handle that has stopped following.
const KEY_SLACK_PIXELS: f32 = 60.0;

/// Listens on the canvas and the window. The handles' own events are bound in their markup.
pub fn listen(diagram: &Rc<DiagramView>) {
    let canvas = &diagram.surface.canvas;
    if diagram.spec.touch == Touch::DragsSideways {
        _ = canvas.class_list().add_1("follows-finger");
    }
    // Not every browser says of a click what kind of pointer made it.
    let only_taps = Rc::new(Cell::new(false));
    let only_tapped = Rc::clone(&only_taps);
    let on_down = move |diagram: &Rc<DiagramView>, event: PointerEvent| {
        let can_drag = match diagram.spec.touch {
            _ if event.pointer_type() == "mouse" => true,
            Touch::Taps => false,
            Touch::DragsSideways => true,
            Touch::DragsWhatItPicks => diagram.pick(canvas_point(diagram, &event)).is_some(),
        };
        only_taps.set(!can_drag);
        if !only_taps.get() {
            press_canvas(diagram, &event);
        }
    };
    let on_click = move |diagram: &Rc<DiagramView>, event: MouseEvent| {
        if only_tapped.get() {
            tap_canvas(diagram, canvas_point(diagram, &event), None);
        }
    };
    dom::listen(canvas, "pointerdown", dom::bind(diagram, on_down));
    // This follows the pointer's event, and is the last moment at which to keep the page from scrolling.
    let on_touch = |diagram: &Rc<DiagramView>, event: Event| {
        if diagram.handles.iter().any(|handle| handle.press.get().is_some()) {
            event.prevent_default();
        }
    };
    if diagram.spec.touch == Touch::DragsWhatItPicks {
        dom::listen(canvas, "touchstart", dom::bind(diagram, on_touch));
    }
    dom::listen(canvas, "click", dom::bind(diagram, on_click));

    dom::listen(
        &window(),
        "pointermove",
        dom::bind(diagram, |diagram, event| pointer_moved(diagram, &event)),
    );
    for ending in ["pointerup", "pointercancel", "lostpointercapture"] {
        dom::listen(&window(), ending, dom::bind(diagram, |diagram, event| pointer_gone(diagram, &event)));
    }
}

fn canvas_point(diagram: &DiagramView, event: &MouseEvent) -> Vec2 {
    let bounds = diagram.surface.canvas.get_bounding_client_rect();
    let corner = vec2(bounds.left() as f32, bounds.top() as f32);
    (vec2(event.client_x() as f32, event.client_y() as f32) - corner) / diagram.surface.zoom()
}

pub fn press_handle(diagram: &DiagramView, handle: usize, event: &PointerEvent) {
    if event.button() == 0 {
        let to_middle = diagram.handles[handle].point() - canvas_point(diagram, event);
        begin_press(diagram, handle, event, to_middle);
    }
}

fn press_canvas(diagram: &DiagramView, event: &PointerEvent) {
    if event.button() != 0 {
        return;
    }
    let at = canvas_point(diagram, event);
    match diagram.pick(at) {
        Some(handle) => begin_press(diagram, handle, event, Vec2::ZERO),
        None => diagram.tap_background(at),
    }
}

fn begin_press(diagram: &DiagramView, handle: usize, event: &PointerEvent, to_middle: Vec2) {
    let state = &diagram.handles[handle];
    if state.press.get().is_some() {
        return;
    }
    let pointer_id = event.pointer_id();
    if let Some(target) = event.target() {
        _ = target.unchecked_into::<Element>().set_pointer_capture(pointer_id);
    }
    // A pointer takes over a roving handle that the arrow keys were dragging.
    let is_drag = state.is_roving() && state.is_held();
    state.press.set(Some(Press { pointer_id, start: canvas_point(diagram, event), to_middle, is_drag }));
    if !state.is_roving() {
        hold(diagram, handle, state.point(), Gesture::Grab);
    }
}

fn hold(diagram: &DiagramView, handle: usize, at: Vec2, gesture: Gesture) {
    diagram.handles[handle].held_at.set(Some(at));
    diagram.gesture(handle, gesture);
}

/// The handle that an event's pointer is down on.
fn press_of(diagram: &DiagramView, event: &PointerEvent) -> Option<(usize, Press)> {
    diagram.handles.iter().enumerate().find_map(|(handle, state)| {
        let press = state.press.get()?;
        (press.pointer_id == event.pointer_id()).then_some((handle, press))
    })
}

fn pointer_moved(diagram: &DiagramView, event: &PointerEvent) {
    let Some((handle, press)) = press_of(diagram, event) else { return };
    let at = canvas_point(diagram, event);
    if press.is_drag || at.distance(press.start) > TAP_SLOP_PIXELS {
        diagram.handles[handle].press.set(Some(Press { is_drag: true, ..press }));
        let middle = at + press.to_middle;
        hold(diagram, handle, middle, Gesture::Drag(middle));
    }
}

fn pointer_gone(diagram: &DiagramView, event: &PointerEvent) {
    let Some((handle, press)) = press_of(diagram, event) else { return };
    let state = &diagram.handles[handle];
    if press.is_drag || event.type_() != "pointerup" {
        diagram.release(handle);
    } else if state.is_roving() {
        diagram.release(handle);
        // A handle is wide enough to cover its neighbours, and the tap may be meant for one of them.
        let is_on_middle = press.start.distance(state.point()) < MIDDLE_PIXELS;
        tap_canvas(diagram, press.start, is_on_middle.then_some(handle));
    } else {
        tap(diagram, handle);
    }
}

/// Taps whatever the diagram picks at a point, or else the `fallback` handle, or else the background.
fn tap_canvas(diagram: &DiagramView, at: Vec2, fallback: Option<usize>) {
    match diagram.pick(at).or(fallback) {
        Some(handle) => tap(diagram, handle),
        None => diagram.tap_background(at),
    }
}

fn tap(diagram: &DiagramView, handle: usize) {
    let state = &diagram.handles[handle];
    // The press before the tap has grabbed a fixed handle, and the tap ends that hold.
    if !state.is_roving() {
        state.let_go();
    }
    diagram.gesture(handle, Gesture::Tap);
}

/// A screen reader or voice control clicks with no pointer and no key.
pub fn clicked(diagram: &DiagramView, handle: usize, event: &MouseEvent) {
    if event.detail() == 0 {
        tap(diagram, handle);
    }
}

/// A second finger takes the focus, but not the first finger's hold.
pub fn lost_focus(diagram: &DiagramView, handle: usize) {
    if diagram.handles[handle].press.get().is_none() {
        diagram.release(handle);
    }
}

pub fn key_down(diagram: &DiagramView, handle: usize, event: &KeyboardEvent) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let state = &diagram.handles[handle];
    let arrow = |direction| nudge(diagram, handle, direction, event.shift_key());
    let rove = |by| {
        diagram.release(handle);
        diagram.gesture(handle, Gesture::Rove(by));
    };
    match event.key().as_str() {
        "ArrowLeft" => arrow(Vec2::NEG_X),
        "ArrowRight" => arrow(Vec2::X),
        "ArrowUp" => arrow(Vec2::Y),
        "ArrowDown" => arrow(Vec2::NEG_Y),
        "." | "PageDown" if state.is_roving() => rove(1),
        "," | "PageUp" if state.is_roving() => rove(-1),
        "Enter" | " " if state.is_held() => diagram.release(handle),
        "Enter" | " " if event.repeat() => {}
        "Enter" | " " => tap(diagram, handle),
        _ => return,
    }
    event.prevent_default();
}

/// `direction` has y upwards.
fn nudge(diagram: &DiagramView, handle: usize, direction: Vec2, is_fine: bool) {
    let state = &diagram.handles[handle];
    if !state.is_roving() {
        hold(diagram, handle, state.point(), Gesture::Nudge { direction, is_fine });
        return;
    }
    let point = state.point();
    let lead = state.held_at.get_untracked().unwrap_or(point) - point;
    let step = if is_fine { FINE_KEY_STEP_PIXELS } else { KEY_STEP_PIXELS };
    let target = point + lead.clamp_length_max(KEY_SLACK_PIXELS) + step * flip(direction);
    hold(diagram, handle, target, Gesture::Drag(target));
}
