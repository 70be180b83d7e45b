//! The trait that every lesson's diagram implements, and what it tells the page.

use std::fmt::Debug;

use glam::Vec2;
use sproing_core::{Command, Patch};

use super::canvas::{Ink, Pen, Rect};
use super::context::DiagramContext;
use super::control::Control;
use super::handle::{Gesture, Handle};
use super::step::Step;
use super::voice_heading::VoiceHeading;

/// A value, with the name by which links, tasks and formulas know it.
pub type Named<T> = (&'static str, T);

/// A diagram keeps its own state, is told what the reader does, and draws itself. It never touches its markup.
///
/// The page adds Slow motion, Pause and Reset to its controls, and draws a new frame after every call.
pub trait Diagram: 'static {
    /// An enum with a variant for each control.
    type ControlId: Copy + PartialEq + Debug + 'static;
    /// An enum with a variant for each handle.
    type HandleId: Copy + PartialEq + Debug;

    fn spec(&self) -> Spec;

    /// What it shows at each step of its lesson. The last shows everything.
    fn steps(&self) -> &'static [Step<Self::ControlId>];

    /// Its controls as they now stand. Their number and kinds must not change, but one button may take
    /// another's place.
    fn controls(&self) -> Vec<(Self::ControlId, Control)>;

    /// Its handles, which never change.
    fn handles(&self) -> Vec<(Self::HandleId, Handle)>;

    /// Called once, when its markup is in the page and before [`start`](Self::start).
    fn mounted(&mut self, _context: &mut DiagramContext) {}

    /// Forgets all that the reader has done. [`start`](Self::start) follows.
    fn reset(&mut self);

    /// Loads whatever it plays, at first and after each reset.
    fn start(&mut self, _context: &mut DiagramContext) {}

    /// A control has a new [position](Control::position). A button's is 1.
    fn set(&mut self, control: Self::ControlId, position: usize, context: &mut DiagramContext);

    /// A step needs a control in this position. The reader has only scrolled, so nothing may sound.
    fn set_up(&mut self, control: Self::ControlId, position: usize, context: &mut DiagramContext) {
        self.set(control, position, context);
    }

    /// A slider's value has been typed, or has come from a link. It is in range, and `position` is the nearest. Nothing
    /// may sound.
    fn enter(
        &mut self,
        control: Self::ControlId,
        position: usize,
        _value: f64,
        context: &mut DiagramContext,
    ) {
        self.set_up(control, position, context);
    }

    /// Where its movable parts are, for a link. Their names never change.
    fn parts(&self, _context: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        Vec::new()
    }

    /// Puts one of those parts back, after the controls have been. The numbers are finite, but may be any, and any in
    /// number. Nothing may sound.
    fn place(&mut self, _part: &str, _numbers: &[f32], _context: &mut DiagramContext) {}

    fn gesture(&mut self, handle: Self::HandleId, gesture: Gesture, context: &mut DiagramContext);

    /// Moves a roving handle to whatever lies at a point of the canvas, and says which handle that is.
    fn pick(&mut self, _at: Vec2) -> Option<Self::HandleId> {
        None
    }

    /// The canvas is tapped where there is nothing to pick.
    fn tap_background(&mut self, _at: Vec2, _context: &mut DiagramContext) {}

    /// It has come into view. It may move unasked only if `may_move`.
    fn appear(&mut self, _may_move: bool) {}

    /// It has left the view. Its handles have been released and its sound stopped.
    fn vanish(&mut self, _context: &mut DiagramContext) {}

    /// Something that it was waiting for has called its [waker](DiagramContext::waker).
    fn wake(&mut self, _context: &mut DiagramContext) {}

    /// A command has come from its piano, the computer keyboard or MIDI.
    fn play(&mut self, command: Command, context: &mut DiagramContext) {
        context.send(command);
    }

    /// Paints one frame, with the [layers](DiagramContext::layers) of the present step. `seconds` have passed since the
    /// last, and none pass while it is paused or out of view.
    fn draw(
        &mut self,
        pen: &Pen,
        stage: Rect,
        context: &DiagramContext,
        seconds: f64,
    ) -> Drawn<Self::HandleId>;

    /// What "Open in workbench" opens.
    fn export(&self, context: &DiagramContext) -> Patch {
        context.model().map_or_else(|| Patch::new(""), |model| model.patch.clone())
    }
}

/// What never changes about a diagram.
pub struct Spec {
    /// The scene in a sentence or two, for those who cannot see it.
    pub description: &'static str,
    /// The label and colour of each value in [`Drawn::readouts`].
    pub readouts: Vec<(&'static str, Ink)>,
    /// How often the patch swings each second in slow motion. `None` leaves out the button.
    pub slow_hz: Option<f64>,
    /// Out of view, a sounding diagram stops and a silent one pauses.
    pub is_sounding: bool,
    pub touch: Touch,
    pub voices: usize,
    /// How many headings [`Drawn::voice_headings`] has.
    pub voice_headings: usize,
    pub piano: Option<Piano>,
}

impl Spec {
    /// A diagram with one sounding voice and no extras.
    pub fn new(description: &'static str) -> Self {
        Self {
            description,
            readouts: Vec::new(),
            slow_hz: None,
            is_sounding: true,
            touch: Touch::Taps,
            voices: 1,
            voice_headings: 0,
            piano: None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Piano {
    /// Whether a key that is down can be pressed harder.
    pub senses_pressure: bool,
    /// Whether Reset also puts it back at middle C.
    pub follows_reset: bool,
    /// Its lowest and highest key. Any others are marked.
    pub range: [u8; 2],
}

/// What a finger does on the canvas, away from the handles. Whatever the diagram does not take scrolls the page.
#[derive(Clone, Copy, PartialEq)]
pub enum Touch {
    Taps,
    /// It can drag sideways from anywhere.
    DragsSideways,
    /// It can drag any way from wherever the diagram has something to pick.
    DragsWhatItPicks,
}

/// What a frame leaves for the page to show.
pub struct Drawn<HandleId> {
    /// Where on the canvas each handle is. One that is left out stays where it was.
    pub handles: Vec<(HandleId, Vec2)>,
    pub readouts: Vec<String>,
    /// For the lesson's task and its maths. One that is left out, or is not a number, cannot be told just now.
    pub numbers: Vec<Named<f32>>,
    pub voice_headings: Vec<VoiceHeading>,
    /// Spoken once it has stayed the same for a moment.
    pub announcement: String,
    /// Whether it moves by other means than the engine, and so needs another frame.
    pub is_moving: bool,
}

impl<HandleId> Default for Drawn<HandleId> {
    fn default() -> Self {
        Self {
            handles: Vec::new(),
            readouts: Vec::new(),
            numbers: Vec::new(),
            voice_headings: Vec::new(),
            announcement: String::new(),
            is_moving: false,
        }
    }
}
