//! Keeps a diagram at the step that the reader has scrolled to. `www/steps.js` says which that is, in attributes of the
//! figure, and which coloured word is being pointed at.

use std::rc::Rc;

use leptos::prelude::*;
use web_sys::{Event, HtmlElement};

use super::diagram_view::DiagramView;
use super::progress::Place;
use crate::browser::dom;
use crate::diagram::canvas::Ink;
use crate::diagram::control::ControlKind;
use crate::diagram::handle::Gesture;
use crate::diagram::step::{AnyStep, Demonstration, Layer};

pub fn listen(diagram: &Rc<DiagramView>, figure: &HtmlElement) {
    let observed = figure.clone();
    let read = move |diagram: &Rc<DiagramView>| {
        let step = observed.get_attribute("data-at").and_then(|step| step.parse().ok()).unwrap_or(0);
        let is_alone = observed.has_attribute("data-alone");
        let shows_all = is_alone || observed.has_attribute("data-all");
        diagram.following.wanted.set(Place { step, shows_all, is_alone });
        diagram.surface.light(observed.get_attribute("data-lit").and_then(|name| Ink::named(&name)));
        diagram.catch_up();
    };
    diagram.enter_step();
    read(diagram);
    dom::listen(figure, "sproing-step", dom::bind(diagram, move |diagram, _: Event| read(diagram)));
}

impl DiagramView {
    /// The step whose layers and controls are shown.
    pub(super) fn shown_step(&self) -> AnyStep {
        let diagram = self.diagram.borrow();
        let last = diagram.step_count() - 1;
        let Place { step, shows_all, is_alone } = self.following.place.get();
        let mut step = diagram.step(if shows_all { last } else { step.min(last) });
        if is_alone {
            step.layers = step.layers.without(Layer::Target);
        }
        step
    }

    /// Goes to the step in view, unless that would move the picture under the reader's hand.
    pub(super) fn catch_up(&self) {
        let wanted = self.following.wanted.get();
        if !self.handles.iter().any(|handle| handle.is_held())
            && self.following.place.replace(wanted) != wanted
        {
            self.enter_step();
        }
    }

    pub(super) fn enter_step(&self) {
        let step = self.shown_step();
        dom::show(self.following.layers, step.layers);
        self.update(|_, context| context.layers = step.layers);
        let was_demonstrating = self.end_demonstration();
        if !self.following.place.get().shows_all {
            self.set_up(step.settings);
        }
        let is_moved_by_reader = self.context.borrow().is_moving() && !was_demonstrating;
        if let Some(demonstration) = step.demonstration.filter(|_| !is_moved_by_reader) {
            self.demonstrate(demonstration);
        }
        self.surface.request_frame();
    }

    /// A setting that the step before had too is left as the reader has it.
    fn set_up(&self, settings: Vec<(usize, usize)>) {
        let before = self.following.settings.replace(settings.clone());
        for setting @ (control, position) in settings {
            let is_the_readers =
                before.contains(&setting) || self.following.moved_sliders.borrow().contains(&control);
            if !is_the_readers && self.controls[control].1.read_untracked().position != position {
                self.update(|diagram, context| diagram.set_up(control, position, context));
            }
        }
    }

    fn demonstrate(&self, demonstration: Demonstration) {
        if demonstration == Demonstration::Tap && dom::prefers_reduced_motion() {
            return;
        }
        self.following.demonstration.set(Some(demonstration));
        self.update(|diagram, context| match demonstration {
            Demonstration::Tap => diagram.gesture(0, Gesture::Tap, context),
            Demonstration::Hold(direction) => {
                diagram.gesture(0, Gesture::Nudge { direction, is_fine: false }, context)
            }
        });
    }

    /// Puts the figure back at rest, with its parts where the reader has them. Returns whether there was a demonstration to end.
    pub(super) fn end_demonstration(&self) -> bool {
        let Some(_) = self.following.demonstration.take() else { return false };
        self.update(|diagram, context| {
            diagram.gesture(0, Gesture::Release, context);
            context.stop();
            for (part, numbers) in diagram.parts(context) {
                diagram.place(part, &numbers, context);
            }
            context.poll(0.0);
        });
        true
    }

    /// The reader has taken hold of a handle, and with the first one of whatever a demonstration was doing.
    pub(super) fn note_gesture(&self, handle: usize) {
        if matches!(self.following.demonstration.take(), Some(Demonstration::Hold(_))) && handle != 0 {
            self.update(|diagram, context| diagram.gesture(0, Gesture::Release, context));
        }
    }

    /// The reader has set one of the diagram's own controls.
    pub(super) fn note_setting(&self, control: usize) {
        let mut moved = self.following.moved_sliders.borrow_mut();
        if matches!(self.controls[control].1.read_untracked().kind, ControlKind::Slider(_))
            && !moved.contains(&control)
        {
            moved.push(control);
        }
    }

    /// After Reset, the step sets the diagram up afresh.
    pub(super) fn forget_settings(&self) {
        self.following.demonstration.set(None);
        self.following.settings.take();
        self.following.moved_sliders.take();
    }
}
