//! Tells a screen reader what has come of an action, once things have settled.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;

use crate::browser::dom;

const SETTLE_SECONDS: f64 = 0.5;

pub struct Announcer {
    pub spoken: RwSignal<String>,
    /// `None` until the first frame, whose state is nobody's news.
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

    pub fn offer(self: &Rc<Self>, state: String) {
        if self.latest.replace(Some(state.clone())).is_none_or(|before| before == state) {
            return;
        }
        self.changes.set(self.changes.get() + 1);
        let (announcer, change) = (Rc::clone(self), self.changes.get());
        dom::after(SETTLE_SECONDS, move || {
            if announcer.changes.get() == change {
                dom::show(announcer.spoken, state.clone());
            }
        });
    }
}
