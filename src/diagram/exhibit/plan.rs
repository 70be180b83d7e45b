//! What an exhibit tells the component, and what it is told.

use glam::Vec2;
use sproing_core::{Command, Patch};
use sproing_jobs::{Job, Reply};

use super::Rig;
use crate::diagram::{Ink, Pen, Rect};

pub trait Exhibit {
    fn plan(&self) -> Plan;

    /// The same controls every time, as they now stand.
    fn controls(&self) -> Vec<Control>;

    /// What it is now, for the workbench. By default, what its rig plays.
    fn export(&self, rig: &Rig) -> Patch {
        rig.model.as_ref().map_or_else(|| Patch::new(""), |model| model.patch.clone())
    }

    fn has_piano(&self) -> bool {
        false
    }

    /// The job that reads a model dropped on it, if it takes one.
    fn model_job(&self) -> Option<Job> {
        None
    }

    /// The answer to a job that it gave its rig, if that went well.
    fn receive(&mut self, _reply: Reply, _rig: &mut Rig) {}

    fn act(&mut self, action: Action, rig: &mut Rig);

    /// Moves a roving handle to whatever lies at a point of the canvas, and returns its number.
    fn pick(&mut self, at: Vec2) -> Option<usize>;

    /// `seconds` have passed since the last frame.
    fn draw(&mut self, pen: &Pen, stage: Rect, rig: &Rig, seconds: f64) -> Shown;
}

pub type NewExhibit = fn() -> Box<dyn Exhibit>;

pub struct Plan {
    /// The scene in a sentence or two, for those who cannot see it.
    pub description: &'static str,
    /// Each one's `data-handle` and name. The first shows `hint` until any is used.
    pub handles: Vec<(&'static str, &'static str)>,
    pub hint: Option<&'static str>,
    pub readouts: Vec<(&'static str, Ink)>,
    /// How often the patch swings each second in slow motion. `None` leaves out the button.
    pub slow_hz: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Choice(&'static [&'static str]),
    Slider(Ink),
    /// A button that stays down, and a plain one. Each has its icon's name.
    Switch(&'static str),
    Button(&'static str),
}

#[derive(Clone, PartialEq)]
pub struct Control {
    pub label: &'static str,
    pub kind: Kind,
    pub position: usize,
    /// A slider with no room to move is disabled.
    pub range: (usize, usize),
    pub shown: String,
    pub spoken: String,
}

impl Control {
    fn new(label: &'static str, kind: Kind, position: usize) -> Self {
        Self { label, kind, position, range: (0, 1), shown: String::new(), spoken: String::new() }
    }

    pub fn choice(label: &'static str, options: &'static [&'static str], chosen: usize) -> Self {
        Self::new(label, Kind::Choice(options), chosen)
    }

    pub fn slider(
        label: &'static str,
        ink: Ink,
        position: usize,
        range: (usize, usize),
        [shown, spoken]: [String; 2],
    ) -> Self {
        Self { range, shown, spoken, ..Self::new(label, Kind::Slider(ink), position) }
    }

    pub fn switch(label: &'static str, icon: &'static str, is_on: bool) -> Self {
        Self::new(label, Kind::Switch(icon), is_on.into())
    }

    pub fn button(label: &'static str, icon: &'static str) -> Self {
        Self::new(label, Kind::Button(icon), 0)
    }
}

/// Points are on the canvas, and numbers those of handles.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// It has just been made, at first or by Reset.
    Start,
    /// It has come into view, and whether it may move unasked.
    Appear {
        may_move: bool,
    },
    /// It has left the view, and its sound has been stopped.
    Vanish,
    /// A control, by its label, and its new position.
    Set(&'static str, usize),
    Drag(usize, Vec2),
    Drop(usize),
    /// A handle is tapped, and should do something like a drag.
    Pluck(usize),
    /// A roving handle is to go on to the next thing, or back.
    Rove(usize, isize),
    /// A tap where there is nothing to pick.
    Tap(Vec2),
    /// From its piano, the computer keyboard or MIDI.
    Play(Command),
}

#[derive(Default)]
pub struct Shown {
    pub handles: Vec<Vec2>,
    pub readouts: Vec<String>,
    /// Spoken once it has stayed the same for a moment.
    pub says: String,
    /// Whether it moves by other means than the engine.
    pub is_moving: bool,
}
