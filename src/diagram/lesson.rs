//! What a lesson tells the diagram component, and all that it needs to know of it.

use glam::Vec2;
use sproing_core::Patch;

use super::geometry::{Rect, View};
use super::model::Model;
use super::pen::{Ink, Pen};
use super::reach::Reach;
use crate::format;

pub trait Lesson {
    fn spec(&self) -> Spec;

    /// Paints one frame. Reset replaces the lesson with a new one, so it may remember what it likes.
    fn draw(&mut self, pen: &Pen, stage: Rect, model: &Model) -> Drawn;
}

pub type NewLesson = fn() -> Box<dyn Lesson>;

pub struct Spec {
    /// The scene in a sentence or two, for those who cannot see it.
    pub description: &'static str,
    /// With more than one, the reader chooses between them by name.
    pub patches: Vec<Patch>,
    pub sounding: bool,
    /// How often the patch swings each second in slow motion. `None` leaves out the button.
    pub slow_hz: Option<f32>,
    pub voices: usize,
    pub piano: bool,
    pub strike: bool,
    pub handles: Vec<Handle>,
    /// How many times larger than life the handles, and so the drawing, must show displacements.
    pub magnify: f32,
    pub sliders: Vec<Slider>,
    /// The label and colour of each figure in [`Drawn::readouts`].
    pub readouts: Vec<(&'static str, Ink)>,
}

impl Spec {
    pub fn silent(description: &'static str, patch: Patch) -> Self {
        Self {
            description,
            patches: vec![patch],
            sounding: false,
            slow_hz: None,
            voices: 1,
            piano: false,
            strike: false,
            handles: Vec::new(),
            magnify: 1.0,
            sliders: Vec::new(),
            readouts: Vec::new(),
        }
    }

    pub fn sounding(description: &'static str, patch: Patch) -> Self {
        Self { sounding: true, slow_hz: Some(0.9), ..Self::silent(description, patch) }
    }
}

#[derive(Default)]
pub struct Drawn {
    /// Where the patch was drawn, so that the handles can lie over it.
    pub view: View,
    pub readouts: Vec<String>,
    /// Where each voice's panel is, if voices have panels.
    pub panels: Vec<Rect>,
    /// What to announce instead of the pitch. It is spoken once it has stayed the same for a moment.
    pub says: Option<String>,
}

impl Drawn {
    pub fn new(view: View, readouts: impl Into<Vec<String>>) -> Self {
        Self { view, readouts: readouts.into(), ..Self::default() }
    }
}

/// Something to drag.
#[derive(Clone, Copy)]
pub struct Handle {
    pub part: Part,
    pub label: &'static str,
    pub reach: Reach,
    /// Shown beside it until it has been used. Only the first such hint shows at a time.
    pub hint: Option<&'static str>,
}

/// Each holds an index into its list in the patch.
#[derive(Clone, Copy)]
pub enum Part {
    /// A tap plucks it from `tap`.
    Mass {
        index: usize,
        tap: Vec2,
    },
    /// A tap moves it to `tap`, or back.
    Anchor {
        index: usize,
        tap: Vec2,
    },
    Mic(usize),
    Mallet(usize),
}

impl Handle {
    pub fn new(part: Part, label: &'static str, reach: Reach) -> Self {
        Self { part, label, reach, hint: None }
    }

    pub fn hinting(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Slider {
    pub label: &'static str,
    pub ink: Ink,
    /// The value at each whole position from 0 to `last`, in `unit`.
    pub value_at: fn(f64) -> f64,
    pub last: u8,
    pub start: u8,
    pub unit: Unit,
    pub apply: fn(&mut Patch, f64),
}

#[derive(Clone, Copy)]
pub struct Unit {
    pub symbol: &'static str,
    pub spoken: &'static str,
    pub decimals: u32,
}

impl Unit {
    pub const GRAMS: Self = Self { symbol: "g", spoken: "grams", decimals: 2 };
    pub const PERCENT: Self = Self { symbol: "%", spoken: "percent", decimals: 0 };
}

impl Slider {
    pub fn value(&self, position: u8) -> f64 {
        (self.value_at)(position.into())
    }

    pub fn shown(&self, position: u8) -> String {
        format::amount(self.value(position), self.unit.decimals, self.unit.symbol)
    }

    pub fn spoken(&self, position: u8) -> String {
        format!("{} {}", format::number(self.value(position), self.unit.decimals), self.unit.spoken)
    }
}
