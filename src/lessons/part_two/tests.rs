//! A label is only a label. The lessons here are those whose controls all work with no browser.

use sproing_core::Patch;

use super::modes::ModesLesson;
use super::molecule::MoleculeLesson;
use super::net::NetLesson;
use super::resonance::ResonanceLesson;
use crate::diagram::{
    AnyDiagram, Control, Diagram, DiagramContext, Drawn, Gesture, Handle, Pen, Rect, Spec, Step, erase,
};

/// A diagram with every control given one and the same label.
#[derive(Default)]
struct Relabelled<D>(D);

const LABEL: &str = "Reset";

impl<D: Diagram> Diagram for Relabelled<D> {
    type ControlId = D::ControlId;
    type HandleId = D::HandleId;

    fn controls(&self) -> Vec<(D::ControlId, Control)> {
        self.0.controls().into_iter().map(|(id, control)| (id, Control { label: LABEL, ..control })).collect()
    }

    fn steps(&self) -> &'static [Step<D::ControlId>] {
        self.0.steps()
    }

    fn spec(&self) -> Spec {
        self.0.spec()
    }

    fn handles(&self) -> Vec<(D::HandleId, Handle)> {
        self.0.handles()
    }

    fn reset(&mut self) {
        self.0.reset();
    }

    fn start(&mut self, context: &mut DiagramContext) {
        self.0.start(context);
    }

    fn set(&mut self, control: D::ControlId, position: usize, context: &mut DiagramContext) {
        self.0.set(control, position, context);
    }

    fn gesture(&mut self, handle: D::HandleId, gesture: Gesture, context: &mut DiagramContext) {
        self.0.gesture(handle, gesture, context);
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<D::HandleId> {
        self.0.draw(pen, stage, context, seconds)
    }

    fn export(&self, context: &DiagramContext) -> Patch {
        self.0.export(context)
    }
}

/// The positions of its controls, and its patch.
type State = (Vec<usize>, Patch);

/// Moves each control by one, as the page would, and returns the state at the start and after each move.
fn work_every_control(mut diagram: Box<dyn AnyDiagram>) -> Vec<State> {
    let mut context = DiagramContext::without_browser();
    let state = |diagram: &dyn AnyDiagram, context: &DiagramContext| {
        (diagram.controls().iter().map(|control| control.position).collect(), diagram.export(context))
    };
    diagram.start(&mut context);
    let mut states = vec![state(&*diagram, &context)];
    // From the last, so that a choice of object comes after the controls that it would change.
    for control in (0..diagram.controls().len()).rev() {
        let position = diagram.controls()[control].position;
        diagram.set(control, position ^ 1, &mut context);
        states.push(state(&*diagram, &context));
    }
    states
}

fn check_relabelled<D: Diagram + Default>() {
    let states = work_every_control(erase(D::default()));
    assert_ne!(states.first(), states.last(), "the controls do nothing");
    assert_eq!(work_every_control(erase(Relabelled::<D>::default())), states);
}

#[test]
fn renaming_the_controls_changes_nothing_that_they_do() {
    check_relabelled::<MoleculeLesson>();
    check_relabelled::<NetLesson>();
    check_relabelled::<ModesLesson>();
    check_relabelled::<ResonanceLesson>();
}
