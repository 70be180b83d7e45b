//! Turns the events of a mouse, a pen or fingers on the board into taps, drags, pinches and zooms.

use std::cell::RefCell;

use glam::{Vec2, vec2};
use web_sys::{Event, HtmlElement, MouseEvent, PointerEvent, WheelEvent};

use super::drags::Drags;
use super::taps::{CLICK_REACH_PIXELS, Taps};
use crate::browser::dom;
use crate::workbench::model::Part;
use crate::workbench::state::{Cursor, Device, Drag, Viewport, for_page_lifetime};
use crate::workbench::web::page;

const FINGER_REACH_PIXELS: f32 = 24.0;
/// How far a press may wander and still be a tap.
const CLICK_WANDER_PIXELS: f32 = 3.0;
const FINGER_WANDER_PIXELS: f32 = 8.0;
/// Nearer than this, a pinch would zoom wildly.
const MIN_PINCH_PIXELS: f32 = 20.0;
const WHEEL_LINE_PIXELS: f32 = 30.0;
/// How far the wheel turns to double the scale. A trackpad's pinch comes as a wheel with Ctrl, in smaller steps.
const WHEEL_PIXELS_PER_DOUBLING: f32 = 500.0;
const TRACKPAD_PIXELS_PER_DOUBLING: f32 = 80.0;
const MAX_DOUBLINGS_PER_EVENT: f32 = 0.5;

/// A finger, a pen or a mouse that is down.
struct Press {
    pointer_id: i32,
    point: Vec2,
}

pub struct Pointer {
    viewport: &'static Viewport,
    cursor: &'static Cursor,
    taps: &'static Taps,
    drags: &'static Drags,
    presses: RefCell<Vec<Press>>,
}

impl Pointer {
    pub fn start(
        viewport: &'static Viewport,
        cursor: &'static Cursor,
        taps: &'static Taps,
        drags: &'static Drags,
    ) -> &'static Self {
        for_page_lifetime(Self { viewport, cursor, taps, drags, presses: RefCell::default() })
    }

    pub fn listen(&'static self, board: &HtmlElement) {
        dom::listen(board, "pointerdown", |event| self.on_down(&event));
        dom::listen(board, "pointermove", |event| self.on_move(&event));
        dom::listen(board, "pointerup", |event| self.on_up(&event));
        for cancelling in ["pointercancel", "lostpointercapture"] {
            dom::listen(board, cancelling, |event| drop(self.release(&event)));
        }
        dom::listen(board, "pointerleave", |_: Event| self.on_leave(Device::Pointer));
        dom::listen(board, "blur", |_: Event| self.on_leave(Device::Keyboard));
        dom::listen(board, "contextmenu", |event: Event| event.prevent_default());
        dom::listen(board, "wheel", |event| self.on_wheel(&event));
    }

    fn on_down(&self, event: &PointerEvent) {
        // A finger moves the focus only as it lifts, too late for what was typed to reach the part it was meant for.
        page::focus_board();
        let point = self.point_of(event);
        let pointer_id = event.pointer_id();
        _ = self.viewport.surface().canvas.set_pointer_capture(pointer_id);
        self.cursor.end_drag();

        let mut presses = self.presses.borrow_mut();
        presses.retain(|press| press.pointer_id != pointer_id);
        presses.push(Press { pointer_id, point });
        let pans = presses.len() > 1 || event.button() != 0;
        let drag = if pans { Drag::Panning } else { Drag::Pressing(self.part_under(event)) };
        self.cursor.begin_drag(point, drag);
        self.cursor.move_to(point, Device::Pointer);
    }

    fn on_move(&self, event: &PointerEvent) {
        let point = self.point_of(event);
        self.cursor.move_to(point, Device::Pointer);
        let Some(previous) = self.move_press(event.pointer_id(), point) else {
            self.cursor.hover(self.part_under(event));
            return;
        };
        let wander = if is_finger(event) { FINGER_WANDER_PIXELS } else { CLICK_WANDER_PIXELS };
        match (self.cursor.drag(), self.other_press(event.pointer_id())) {
            (Drag::Joining, _) => self.cursor.hover(self.part_under(event)),
            (Drag::Panning, Some(other_finger)) => self.pinch(previous, point, other_finger),
            (Drag::Pressing(target), _) if point.distance(self.cursor.drag_start()) > wander => {
                self.drags.begin(target, event.shift_key());
                self.drags.follow(previous, point);
            }
            _ => self.drags.follow(previous, point),
        }
    }

    /// Returns where the pointer was before, or `None` if it is not down.
    fn move_press(&self, pointer_id: i32, point: Vec2) -> Option<Vec2> {
        let mut presses = self.presses.borrow_mut();
        let press = presses.iter_mut().find(|press| press.pointer_id == pointer_id)?;
        Some(std::mem::replace(&mut press.point, point))
    }

    fn other_press(&self, pointer_id: i32) -> Option<Vec2> {
        self.presses.borrow().iter().find(|press| press.pointer_id != pointer_id).map(|press| press.point)
    }

    /// One finger has moved, and the view follows the middle of the two and the gap between them.
    fn pinch(&self, previous: Vec2, point: Vec2, other_finger: Vec2) {
        let gap = |finger: Vec2| finger.distance(other_finger).max(MIN_PINCH_PIXELS);
        self.viewport.move_camera(|camera| {
            camera.pan((point - previous) / 2.0);
            camera.zoom(gap(point) / gap(previous), point.midpoint(other_finger));
        });
    }

    fn on_up(&self, event: &PointerEvent) {
        match self.release(event) {
            Some(Drag::Pressing(target)) => {
                let extends_selection = event.shift_key() || event.ctrl_key() || event.meta_key();
                self.taps.tap(self.cursor.drag_start(), target, extends_selection);
            }
            Some(Drag::Joining) => {
                self.taps.tap(self.point_of(event), self.part_under(event), false);
                self.cursor.set_first_end(None);
            }
            _ => {}
        }
    }

    /// If this was the last pointer down, it ends the drag and returns what that was.
    fn release(&self, event: &PointerEvent) -> Option<Drag> {
        let mut presses = self.presses.borrow_mut();
        let index = presses.iter().position(|press| press.pointer_id == event.pointer_id())?;
        presses.remove(index);
        if !presses.is_empty() {
            return None;
        }
        if is_finger(event) {
            self.cursor.leave_board();
        } else {
            self.cursor.move_to(self.point_of(event), self.cursor.device());
            self.cursor.hover(None);
        }
        Some(self.cursor.end_drag())
    }

    /// The keyboard's cursor stays when the mouse leaves, and the mouse's when the focus does.
    fn on_leave(&self, device: Device) {
        if self.cursor.device() == device {
            self.cursor.leave_board();
        }
    }

    fn on_wheel(&self, event: &WheelEvent) {
        // In a lesson, the wheel must go on scrolling the page.
        if !page::is_workbench() && !event.ctrl_key() {
            return;
        }
        event.prevent_default();
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { WHEEL_LINE_PIXELS };
        let per_doubling =
            if event.ctrl_key() { TRACKPAD_PIXELS_PER_DOUBLING } else { WHEEL_PIXELS_PER_DOUBLING };
        let doublings = -(event.delta_y() as f32) * unit / per_doubling;
        let factor = doublings.clamp(-MAX_DOUBLINGS_PER_EVENT, MAX_DOUBLINGS_PER_EVENT).exp2();
        self.viewport.move_camera(|camera| camera.zoom(factor, self.point_of(event)));
    }

    fn point_of(&self, event: &MouseEvent) -> Vec2 {
        let bounds = self.viewport.surface().canvas.get_bounding_client_rect();
        // web-sys would round these to whole pixels.
        let exact = |name| dom::property(event, name).and_then(|value| value.as_f64()).unwrap_or(0.0);
        vec2((exact("clientX") - bounds.left()) as f32, (exact("clientY") - bounds.top()) as f32)
    }

    fn part_under(&self, event: &PointerEvent) -> Option<Part> {
        let reach = if is_finger(event) { FINGER_REACH_PIXELS } else { CLICK_REACH_PIXELS };
        self.viewport.part_to_tap(reach, self.point_of(event))
    }
}

fn is_finger(event: &PointerEvent) -> bool {
    event.pointer_type() == "touch"
}
