//! Makes a diagram of an instrument whose patch follows its controls.
//!
//! These patches take too long to compile on the page. So a worker compiles each change, and whatever the reader asked
//! to hear waits until the engine has the patch that they asked for.

use std::fmt::Debug;

use glam::Vec2;
use sproing_core::{Command, Patch, Program};
use sproing_jobs::{Job, Reply};

use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, Model, Pen, Piano, Rect, Spec, Step, Touch,
};
use crate::input::ALL_KEYS;
use crate::lessons::job_queue::{JobQueue, report_failure};

/// A lesson's own notes have a channel to themselves, so that they never take over one of the piano's keys.
pub const CHANNEL: u8 = 15;
pub const MIDDLE_C: u8 = 60;

/// A diagram with a piano, whose handle can be picked up from anywhere on its instrument.
pub fn playable(description: &'static str) -> Spec {
    Spec {
        slow_hz: Some(0.4),
        touch: Touch::DragsWhatItPicks,
        voices: 4,
        piano: Some(Piano { senses_pressure: false, follows_reset: true, range: ALL_KEYS }),
        ..Spec::new(description)
    }
}

/// Stops whatever rings, and plays middle C.
pub fn play_afresh(context: &DiagramContext, velocity: f32) {
    context.send(Command::Silence);
    context.send(Command::NoteOn { channel: CHANNEL, note: MIDDLE_C, velocity });
}

/// The methods that share a name with one of [`Diagram`]'s mean the same.
pub trait InstrumentLesson: Default + 'static {
    type ControlId: Copy + PartialEq + Debug + 'static;
    type HandleId: Copy + PartialEq + Debug;
    const STEPS: &'static [Step<Self::ControlId>];

    fn spec() -> Spec;

    fn handles() -> Vec<(Self::HandleId, Handle)>;

    fn controls(&self) -> Vec<(Self::ControlId, Control)>;

    fn patch(&self) -> Patch;

    /// A slider has a new value, or another control a new position. Nothing may sound.
    fn change(&mut self, control: Self::ControlId, value: f64);

    /// Lets the reader hear a control that they have set. The engine has the new patch by now.
    fn sound(&mut self, control: Self::ControlId, context: &DiagramContext);

    /// The engine has been given a new patch, which this is.
    fn loaded(&mut self, _program: &Program, _context: &DiagramContext) {}

    /// Returns the control that is then to [sound](Self::sound), if any.
    fn gesture(
        &mut self,
        handle: Self::HandleId,
        gesture: Gesture,
        context: &DiagramContext,
    ) -> Option<Self::ControlId>;

    fn pick(&mut self, at: Vec2) -> Option<Self::HandleId>;

    /// Returns what [`gesture`](Self::gesture) does. The last [`pick`](Self::pick) says where the tap was.
    fn tap_background(&mut self, _context: &DiagramContext) -> Option<Self::ControlId> {
        None
    }

    fn vanish(&mut self) {}

    fn play(&mut self, command: Command, context: &DiagramContext) {
        context.send(command);
    }

    fn draw(
        &mut self,
        pen: &Pen,
        stage: Rect,
        model: &Model,
        context: &DiagramContext,
        seconds: f64,
    ) -> Drawn<Self::HandleId>;
}

pub struct Adapter<L: InstrumentLesson> {
    lesson: L,
    jobs: JobQueue,
    /// What the worker has in hand.
    compiling: Option<Patch>,
    /// The controls that are to sound once it is done.
    waiting: Vec<L::ControlId>,
}

impl<L: InstrumentLesson> Adapter<L> {
    pub fn new(lesson: L) -> Self {
        Self { lesson, jobs: JobQueue::default(), compiling: None, waiting: Vec::new() }
    }

    /// Has the lesson's patch compiled if the engine lacks it, and otherwise plays what is waiting.
    fn catch_up(&mut self, context: &DiagramContext) {
        if self.compiling.is_some() {
            return;
        }
        let patch = self.lesson.patch();
        if context.model().is_some_and(|model| model.patch == patch) {
            for control in std::mem::take(&mut self.waiting) {
                self.lesson.sound(control, context);
            }
        } else {
            self.jobs.ask(Job::Compile(patch.clone()));
            self.compiling = Some(patch);
        }
    }

    fn sound_when_ready(&mut self, control: Option<L::ControlId>, context: &DiagramContext) {
        self.waiting.retain(|&other| Some(other) != control);
        self.waiting.extend(control);
        self.catch_up(context);
    }

    fn move_to(&mut self, control: L::ControlId, position: usize) {
        if let Some((_, described)) = self.lesson.controls().iter().find(|(id, _)| *id == control) {
            self.lesson.change(control, described.value_at(position));
        }
    }
}

impl<L: InstrumentLesson> Diagram for Adapter<L> {
    type ControlId = L::ControlId;
    type HandleId = L::HandleId;

    fn spec(&self) -> Spec {
        L::spec()
    }

    fn steps(&self) -> &'static [Step<L::ControlId>] {
        L::STEPS
    }

    fn controls(&self) -> Vec<(L::ControlId, Control)> {
        self.lesson.controls()
    }

    fn handles(&self) -> Vec<(L::HandleId, Handle)> {
        L::handles()
    }

    fn mounted(&mut self, context: &mut DiagramContext) {
        self.jobs.connect(context);
    }

    fn reset(&mut self) {
        self.jobs.cancel();
        self.lesson = L::default();
        self.compiling = None;
        self.waiting.clear();
    }

    fn start(&mut self, context: &mut DiagramContext) {
        self.catch_up(context);
    }

    fn set(&mut self, control: L::ControlId, position: usize, context: &mut DiagramContext) {
        self.move_to(control, position);
        self.sound_when_ready(Some(control), context);
    }

    fn set_up(&mut self, control: L::ControlId, position: usize, context: &mut DiagramContext) {
        self.move_to(control, position);
        self.catch_up(context);
    }

    fn enter(&mut self, control: L::ControlId, _: usize, value: f64, context: &mut DiagramContext) {
        self.lesson.change(control, value);
        self.catch_up(context);
    }

    fn gesture(&mut self, handle: L::HandleId, gesture: Gesture, context: &mut DiagramContext) {
        let control = self.lesson.gesture(handle, gesture, context);
        self.sound_when_ready(control, context);
    }

    fn pick(&mut self, at: Vec2) -> Option<L::HandleId> {
        self.lesson.pick(at)
    }

    fn tap_background(&mut self, _: Vec2, context: &mut DiagramContext) {
        let control = self.lesson.tap_background(context);
        self.sound_when_ready(control, context);
    }

    fn vanish(&mut self, _: &mut DiagramContext) {
        self.waiting.clear();
        self.lesson.vanish();
    }

    fn wake(&mut self, context: &mut DiagramContext) {
        let Some(reply) = self.jobs.take_reply() else { return };
        match (reply, self.compiling.take()) {
            (Ok(Reply::Compiled(program, _)), Some(patch)) => {
                context.load_compiled(patch, Program::clone(&program));
                self.lesson.loaded(&program, context);
                self.catch_up(context);
            }
            (Err(cause), _) => report_failure(&cause, context),
            _ => {}
        }
    }

    fn play(&mut self, command: Command, context: &mut DiagramContext) {
        self.lesson.play(command, context);
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<L::HandleId> {
        context
            .model()
            .map_or_else(Drawn::default, |model| self.lesson.draw(pen, stage, model, context, seconds))
    }

    fn export(&self, _: &DiagramContext) -> Patch {
        self.lesson.patch()
    }
}
