//! The open patch and its selection, with their history. Each piece has its own, so Undo never reaches into another.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::Patch;

use super::lifetime::for_page_lifetime;
use super::listeners::Listeners;
use crate::browser::dom;
use crate::workbench::model::{Draft, Histories, History, Origin, Selection, UndoStep, blank_patch};
use crate::workbench::web::address;

pub struct Document {
    history: RefCell<History>,
    others: RefCell<Histories>,
    /// A copy of the current draft, from which components work out what they show.
    published: RwSignal<Draft, LocalStorage>,
    can_undo: RwSignal<bool>,
    can_redo: RwSignal<bool>,
    open_listeners: Listeners,
    patch_listeners: Listeners,
    selection_listeners: Listeners,
}

impl Document {
    pub fn start() -> &'static Self {
        let draft = Draft::new(blank_patch(), Origin::Address(address::OWN_WORK.into()));
        for_page_lifetime(Self {
            published: RwSignal::new_local(draft.clone()),
            history: RefCell::new(History::new(draft)),
            others: RefCell::default(),
            can_undo: RwSignal::new(false),
            can_redo: RwSignal::new(false),
            open_listeners: Listeners::default(),
            patch_listeners: Listeners::default(),
            selection_listeners: Listeners::default(),
        })
    }

    /// The listener runs when another piece is about to be opened.
    pub fn on_open(&self, listener: impl Fn() + 'static) {
        self.open_listeners.add(listener);
    }

    /// The listener runs after an edit, an undo or a redo, and when something else is opened.
    pub fn on_patch_change(&self, listener: impl Fn() + 'static) {
        self.patch_listeners.add(listener);
    }

    /// The listener runs when the selection alone has been set.
    pub fn on_selection_change(&self, listener: impl Fn() + 'static) {
        self.selection_listeners.add(listener);
    }

    /// The borrow must end before the document is changed.
    pub fn draft(&self) -> Ref<'_, Draft> {
        Ref::map(self.history.borrow(), History::current)
    }

    pub fn patch(&self) -> Rc<Patch> {
        Rc::clone(&self.draft().patch)
    }

    pub fn selection(&self) -> Selection {
        self.draft().selection.clone()
    }

    pub fn origin(&self) -> Origin {
        self.draft().origin.clone()
    }

    pub fn draft_signal(&self) -> ReadSignal<Draft, LocalStorage> {
        self.published.read_only()
    }

    pub fn can_undo(&self) -> ReadSignal<bool> {
        self.can_undo.read_only()
    }

    pub fn can_redo(&self) -> ReadSignal<bool> {
        self.can_redo.read_only()
    }

    pub fn select(&self, selection: Selection) {
        self.history.borrow_mut().select(selection);
        self.publish();
        self.selection_listeners.notify();
    }

    pub fn record(&self, draft: Draft, step: UndoStep) {
        self.change_patch(|history| history.record(draft, step));
    }

    pub fn undo(&self) {
        self.change_patch(History::undo);
    }

    pub fn redo(&self) {
        self.change_patch(History::redo);
    }

    pub fn end_gesture(&self) {
        self.history.borrow_mut().end_gesture();
    }

    /// Changes to another piece, with the history that it had when it was left.
    pub fn open(&self, draft: Draft) {
        self.open_listeners.notify();
        self.change_patch(|history| {
            let others = &mut *self.others.borrow_mut();
            others.put_away(std::mem::replace(history, History::new(draft.clone())));
            *history = others.take_for(draft);
        });
    }

    fn change_patch(&self, change: impl FnOnce(&mut History)) {
        change(&mut self.history.borrow_mut());
        self.publish();
        self.patch_listeners.notify();
    }

    fn publish(&self) {
        let history = self.history.borrow();
        self.published.set(history.current().clone());
        dom::show(self.can_undo, history.can_undo());
        dom::show(self.can_redo, history.can_redo());
    }
}
