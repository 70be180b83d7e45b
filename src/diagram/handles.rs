//! The real elements that lie over whatever can be dragged, for pointer, touch and keyboard.

use std::cell::Cell;
use std::rc::Rc;

use glam::{Vec2, vec2};
use leptos::prelude::*;
use sproing_core::Command;
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent};

use super::Diagram;
use super::lesson::{Handle, Part};
use crate::browser::dom;

/// A pointer that strays no further than this many pixels has tapped.
const TAP_SLOP: f32 = 4.0;

/// What the page shows of a handle.
#[derive(Clone, Copy)]
pub struct Marker {
    pub point: RwSignal<Vec2>,
    pub used: RwSignal<bool>,
    /// Where it is being held, relative to the rest position of its mass.
    pub held_at: RwSignal<Option<Vec2>>,
}

impl Marker {
    pub fn new() -> Self {
        Self { point: RwSignal::new(Vec2::ZERO), used: RwSignal::new(false), held_at: RwSignal::new(None) }
    }
}

#[derive(Clone, Copy)]
struct Drag {
    pointer: i32,
    from: Vec2,
    /// From the pointer to the middle of the handle, so that grabbing its edge does not make it jump.
    grip: Vec2,
    strayed: bool,
}

struct Control {
    diagram: Rc<Diagram>,
    handle: Handle,
    marker: Marker,
    drag: Cell<Option<Drag>>,
}

pub fn view(diagram: &Rc<Diagram>, index: usize) -> impl IntoView + use<> {
    let (handle, marker) = (diagram.spec.handles[index], diagram.markers[index]);
    let control = Rc::new(Control { diagram: Rc::clone(diagram), handle, marker, drag: Cell::new(None) });
    let (kind, help) = match handle.part {
        Part::Mass { .. } => ("mass", "help-mass"),
        Part::Anchor { .. } => ("anchor", "help-anchor"),
        Part::Mic(_) => ("mic", "help-orbit"),
        Part::Mallet(_) => ("mallet", "help-orbit"),
    };
    let hinted = diagram
        .spec
        .handles
        .iter()
        .zip(&diagram.markers)
        .take(index)
        .filter(|(other, _)| other.hint.is_some());
    let earlier: Vec<RwSignal<bool>> = hinted.map(|(_, marker)| marker.used).collect();
    let is_next = move || !marker.used.get() && earlier.iter().all(|used| used.get());
    view! {
        <div
            class="handle"
            role="button"
            tabindex="0"
            data-handle=kind
            data-placed=dom::flag(move || marker.point.get() != Vec2::ZERO)
            data-hint=dom::live(move || handle.hint.filter(|_| is_next()).map(String::from))
            data-held=dom::flag(move || marker.held_at.get().is_some())
            aria-label=handle.label
            aria-describedby=help
            style:translate=dom::live(move || dom::pixels(marker.point.get().to_array()))
            on:pointerdown=dom::bind(&control, Control::pointer_down)
            on:pointermove=dom::bind(&control, Control::pointer_moved)
            on:pointerup=dom::bind(&control, |control, event| control.pointer_gone(&event, true))
            on:pointercancel=dom::bind(&control, |control, event| control.pointer_gone(&event, false))
            on:lostpointercapture=dom::bind(&control, |control, event| control.pointer_gone(&event, false))
            on:keydown=dom::bind(&control, Control::key_down)
            on:blur=dom::bind(&control, |control, _| control.lost_focus())
            on:click=dom::bind(&control, Control::activated)
            on:contextmenu=|event| event.prevent_default()
        />
    }
}

impl Control {
    fn offset(&self) -> Vec2 {
        let shown = || self.diagram.model.borrow().offset(&self.handle, self.diagram.spec.magnify);
        self.marker.held_at.get_untracked().unwrap_or_else(shown)
    }

    /// Where a pointer is, relative to the rest position of the mass.
    fn offset_of(&self, event: &PointerEvent) -> Vec2 {
        let (bounds, model) =
            (self.diagram.surface.canvas.get_bounding_client_rect(), self.diagram.model.borrow());
        let point = screen_point(event) - vec2(bounds.left() as f32, bounds.top() as f32);
        self.diagram.view.get().world(point) - model.rest[model.mass_of(self.handle.part)].truncate()
    }

    fn hold_at(&self, offset: Vec2) {
        dom::show(self.marker.used, true);
        self.marker.held_at.set(Some(offset));
        match self.handle.part {
            Part::Mass { index, .. } | Part::Anchor { index, .. } => {
                let displacement = (offset / self.diagram.spec.magnify).extend(0.0).into();
                self.diagram.player.send(Command::Hold { mass: index as u32, displacement });
            }
            part => self.diagram.edit(|model| model.place(part, offset)),
        }
    }

    fn let_go(&self) {
        self.diagram.let_go(self.handle, self.marker);
    }

    /// A second finger takes the focus, but not the first finger's grip.
    fn lost_focus(&self) {
        if self.drag.get().is_none() {
            self.let_go();
        }
    }

    /// Everything a drag can do has a tap that does something like it.
    fn tap(&self) {
        self.hold_at(match self.handle.part {
            Part::Anchor { tap, .. } if self.offset().distance(tap) < tap.length() / 2.0 => Vec2::ZERO,
            Part::Mass { tap, .. } | Part::Anchor { tap, .. } => tap,
            Part::Mic(_) | Part::Mallet(_) => self.handle.reach.turned(self.offset()),
        });
        self.let_go();
    }

    fn pointer_down(self: &Rc<Self>, event: PointerEvent) {
        let Some(element) = dom::aimed_within(&event, ".handle") else { return };
        if event.button() == 0 && self.drag.get().is_none() {
            _ = element.set_pointer_capture(event.pointer_id());
            let (pointer, from, offset) = (event.pointer_id(), screen_point(&event), self.offset());
            self.drag.set(Some(Drag {
                pointer,
                from,
                grip: offset - self.offset_of(&event),
                strayed: false,
            }));
            self.hold_at(offset);
        }
    }

    fn pointer_moved(self: &Rc<Self>, event: PointerEvent) {
        let Some(mut drag) = self.drag.get().filter(|drag| drag.pointer == event.pointer_id()) else {
            return;
        };
        drag.strayed |= screen_point(&event).distance(drag.from) > TAP_SLOP;
        self.drag.set(Some(drag));
        if drag.strayed {
            self.hold_at(self.handle.reach.dragged(self.offset_of(&event) + drag.grip));
        }
    }

    fn pointer_gone(&self, event: &PointerEvent, lifted: bool) {
        let Some(drag) = self.drag.get().filter(|drag| drag.pointer == event.pointer_id()) else { return };
        self.drag.set(None);
        if lifted && !drag.strayed { self.tap() } else { self.let_go() }
    }

    fn key_down(self: &Rc<Self>, event: KeyboardEvent) {
        let arrow = match event.key().as_str() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            "ArrowLeft" => Vec2::NEG_X,
            "ArrowRight" => Vec2::X,
            "ArrowUp" => Vec2::Y,
            "ArrowDown" => Vec2::NEG_Y,
            "Enter" | " " => Vec2::ZERO,
            _ => return,
        };
        event.prevent_default();
        if arrow != Vec2::ZERO {
            self.hold_at(self.handle.reach.stepped(self.offset(), arrow, event.shift_key()));
        } else if self.marker.held_at.get_untracked().is_some() {
            self.let_go();
        } else if !event.repeat() {
            self.tap();
        }
    }

    /// A screen reader or voice control clicks with no pointer and no key.
    fn activated(self: &Rc<Self>, event: MouseEvent) {
        if event.detail() == 0 {
            self.tap();
        }
    }
}

fn screen_point(event: &PointerEvent) -> Vec2 {
    vec2(event.client_x() as f32, event.client_y() as f32)
}
