//! Tells a screen reader what has come of an action, once things have settled.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;

use crate::browser::dom;

const SETTLE_SECONDS: f64 = 0.5;

pub struct Announcer {
    pub spoken: RwSignal<String>,
    /// `None` until the first frame, whose state is not announced.
    latest: RefCell<Option<String>>,
    changes: Cell<u32>,
}

impl Announcer {
    pub fn new() -> Rc<Self> {
        Rc::new(Self {
            spoken: RwSignal::new(String::new()),
            latest: RefCell::default(),
            changes: Cell::new(0),
        })
    }

    /// Has the state spoken, unless it changes again within a moment.
    pub fn offer(self: &Rc<Self>, state: String) {
        let before = self.latest.replace(Some(state.clone()));
        if before.is_none_or(|before| before == state) {
            return;
        }
        let change = self.changes.get() + 1;
        self.changes.set(change);
        let announcer = Rc::clone(self);
        dom::after(SETTLE_SECONDS, move || {
            if announcer.changes.get() == change {
                dom::show(announcer.spoken, state.clone());
            }
        });
    }
}
