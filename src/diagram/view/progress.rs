//! How far a diagram has followed its lesson's steps.

use std::cell::{Cell, RefCell};

use leptos::prelude::*;

use crate::diagram::step::{Demonstration, Layers};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Place {
    pub step: usize,
    /// Whether the reader has asked for all controls. Steps then change nothing.
    pub shows_all: bool,
    /// Whether it is shown without its lesson, and so without its task.
    pub is_alone: bool,
}

pub struct Following {
    pub layers: RwSignal<Layers>,
    /// The diagram waits to go here while the reader is holding something.
    pub wanted: Cell<Place>,
    pub place: Cell<Place>,
    /// The settings of the step that was last set up.
    pub settings: RefCell<Vec<(usize, usize)>>,
    /// The sliders that the reader has moved, which no step moves back.
    pub moved_sliders: RefCell<Vec<usize>>,
    /// Whether a demonstration is holding the first handle, or has set it going.
    pub demonstration: Cell<Option<Demonstration>>,
}

impl Default for Following {
    fn default() -> Self {
        Self {
            layers: RwSignal::new(Layers::ALL),
            wanted: Cell::default(),
            place: Cell::default(),
            settings: RefCell::default(),
            moved_sliders: RefCell::default(),
            demonstration: Cell::default(),
        }
    }
}
