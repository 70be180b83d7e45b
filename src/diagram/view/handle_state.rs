//! Where a handle is, and who is holding it. Points are on the canvas.

use std::cell::Cell;

use glam::Vec2;
use leptos::prelude::*;

use crate::browser::dom;
use crate::diagram::handle::{Attachment, Handle};

pub struct HandleState {
    pub handle: Handle,
    /// Its place in whole CSS pixels, so that motion too small to see costs the page nothing.
    pub shown_at: RwSignal<Vec2>,
    /// Where the pointer or the arrow keys are holding it. The handle itself may not follow that far.
    pub held_at: RwSignal<Option<Vec2>>,
    pub is_used: RwSignal<bool>,
    pub press: Cell<Option<Press>>,
    exact_point: Cell<Vec2>,
}

/// A pointer that is down on a handle.
#[derive(Clone, Copy)]
pub struct Press {
    pub pointer_id: i32,
    pub start: Vec2,
    /// From the pointer to the middle of the handle, so that grabbing its edge does not make it jump.
    pub to_middle: Vec2,
    /// Whether it can no longer end as a tap.
    pub is_drag: bool,
}

impl HandleState {
    pub fn new(handle: Handle) -> Self {
        Self {
            handle,
            shown_at: RwSignal::default(),
            held_at: RwSignal::default(),
            is_used: RwSignal::default(),
            press: Cell::default(),
            exact_point: Cell::default(),
        }
    }

    /// Where a gesture starts from.
    pub fn point(&self) -> Vec2 {
        self.exact_point.get()
    }

    pub fn move_to(&self, point: Vec2, zoom: f32) {
        self.exact_point.set(point);
        dom::show(self.shown_at, (zoom * point).round());
    }

    pub fn is_roving(&self) -> bool {
        self.handle.attachment == Attachment::Roving
    }

    pub fn is_held(&self) -> bool {
        self.held_at.get_untracked().is_some()
    }

    /// Forgets the hold and the pointer, without telling the diagram.
    pub fn let_go(&self) {
        dom::show(self.held_at, None);
        self.press.set(None);
    }
}
