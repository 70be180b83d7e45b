//! A diagram with its id types erased, so that the page's code is compiled once and not for each lesson.
//!
//! The page knows a control or handle by its place in the diagram's list. Only this file turns that into an id.

use glam::Vec2;
use sproing_core::{Command, Patch};

use super::canvas::{Pen, Rect};
use super::context::DiagramContext;
use super::control::Control;
use super::definition::{Diagram, Drawn, Named, Spec};
use super::handle::{Gesture, Handle};
use super::step::AnyStep;

/// The methods of [`Diagram`], with places in its lists for ids.
pub trait AnyDiagram {
    fn spec(&self) -> Spec;
    fn step_count(&self) -> usize;
    fn step(&self, index: usize) -> AnyStep;
    fn controls(&self) -> Vec<Control>;
    fn handles(&self) -> Vec<Handle>;
    fn mounted(&mut self, context: &mut DiagramContext);
    fn reset(&mut self);
    fn start(&mut self, context: &mut DiagramContext);
    fn set(&mut self, control: usize, position: usize, context: &mut DiagramContext);
    fn set_up(&mut self, control: usize, position: usize, context: &mut DiagramContext);
    fn enter(&mut self, control: usize, position: usize, value: f64, context: &mut DiagramContext);
    fn parts(&self, context: &DiagramContext) -> Vec<Named<Vec<f32>>>;
    fn place(&mut self, part: &str, numbers: &[f32], context: &mut DiagramContext);
    fn gesture(&mut self, handle: usize, gesture: Gesture, context: &mut DiagramContext);
    fn pick(&mut self, at: Vec2) -> Option<usize>;
    fn tap_background(&mut self, at: Vec2, context: &mut DiagramContext);
    fn appear(&mut self, may_move: bool);
    fn vanish(&mut self, context: &mut DiagramContext);
    fn wake(&mut self, context: &mut DiagramContext);
    fn play(&mut self, command: Command, context: &mut DiagramContext);
    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<usize>;
    fn export(&self, context: &DiagramContext) -> Patch;

    /// The ids of its controls and then of its handles, as `Debug` writes them.
    #[cfg(test)]
    fn ids(&self) -> [Vec<String>; 2];
}

pub fn erase<D: Diagram>(diagram: D) -> Box<dyn AnyDiagram> {
    let handle_ids = diagram.handles().into_iter().map(|(id, _)| id).collect();
    Box::new(Erased { diagram, handle_ids })
}

struct Erased<D: Diagram> {
    diagram: D,
    handle_ids: Vec<D::HandleId>,
}

impl<D: Diagram> Erased<D> {
    fn place_of(&self, handle: D::HandleId) -> Option<usize> {
        self.handle_ids.iter().position(|&id| id == handle)
    }
}

impl<D: Diagram> AnyDiagram for Erased<D> {
    fn spec(&self) -> Spec {
        self.diagram.spec()
    }

    fn step_count(&self) -> usize {
        self.diagram.steps().len()
    }

    fn step(&self, index: usize) -> AnyStep {
        let step = &self.diagram.steps()[index];
        let ids: Vec<D::ControlId> = self.diagram.controls().into_iter().map(|(id, _)| id).collect();
        let place = |&(wanted, position)| Some((ids.iter().position(|&id| id == wanted)?, position));
        AnyStep {
            layers: step.layers,
            shows_control: ids
                .iter()
                .map(|id| step.controls.is_none_or(|shown| shown.contains(id)))
                .collect(),
            settings: step.settings.iter().filter_map(place).collect(),
            demonstration: step.demonstration,
        }
    }

    fn controls(&self) -> Vec<Control> {
        self.diagram.controls().into_iter().map(|(_, control)| control).collect()
    }

    fn handles(&self) -> Vec<Handle> {
        self.diagram.handles().into_iter().map(|(_, handle)| handle).collect()
    }

    fn mounted(&mut self, context: &mut DiagramContext) {
        self.diagram.mounted(context);
    }

    fn reset(&mut self) {
        self.diagram.reset();
    }

    fn start(&mut self, context: &mut DiagramContext) {
        self.diagram.start(context);
    }

    fn set(&mut self, control: usize, position: usize, context: &mut DiagramContext) {
        // The id is looked up afresh, because one button may have taken another's place.
        let id = self.diagram.controls()[control].0;
        self.diagram.set(id, position, context);
    }

    fn set_up(&mut self, control: usize, position: usize, context: &mut DiagramContext) {
        let id = self.diagram.controls()[control].0;
        self.diagram.set_up(id, position, context);
    }

    fn enter(&mut self, control: usize, position: usize, value: f64, context: &mut DiagramContext) {
        let id = self.diagram.controls()[control].0;
        self.diagram.enter(id, position, value, context);
    }

    fn parts(&self, context: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        self.diagram.parts(context)
    }

    fn place(&mut self, part: &str, numbers: &[f32], context: &mut DiagramContext) {
        self.diagram.place(part, numbers, context);
    }

    fn gesture(&mut self, handle: usize, gesture: Gesture, context: &mut DiagramContext) {
        self.diagram.gesture(self.handle_ids[handle], gesture, context);
    }

    fn pick(&mut self, at: Vec2) -> Option<usize> {
        let id = self.diagram.pick(at)?;
        self.place_of(id)
    }

    fn tap_background(&mut self, at: Vec2, context: &mut DiagramContext) {
        self.diagram.tap_background(at, context);
    }

    fn appear(&mut self, may_move: bool) {
        self.diagram.appear(may_move);
    }

    fn vanish(&mut self, context: &mut DiagramContext) {
        self.diagram.vanish(context);
    }

    fn wake(&mut self, context: &mut DiagramContext) {
        self.diagram.wake(context);
    }

    fn play(&mut self, command: Command, context: &mut DiagramContext) {
        self.diagram.play(command, context);
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<usize> {
        let Drawn { handles, readouts, numbers, voice_headings, announcement, is_moving } =
            self.diagram.draw(pen, stage, context, seconds);
        let handles =
            handles.into_iter().filter_map(|(id, point)| Some((self.place_of(id)?, point))).collect();
        Drawn { handles, readouts, numbers, voice_headings, announcement, is_moving }
    }

    fn export(&self, context: &DiagramContext) -> Patch {
        self.diagram.export(context)
    }

    #[cfg(test)]
    fn ids(&self) -> [Vec<String>; 2] {
        [
            self.diagram.controls().iter().map(|(id, _)| format!("{id:?}")).collect(),
            self.handle_ids.iter().map(|id| format!("{id:?}")).collect(),
        ]
    }
}
