//! What a lesson of one patch declares.

use sproing_core::Patch;

use super::part::PartHandle;
use crate::diagram::canvas::{Ink, Pen, Rect, View};
use crate::diagram::control::Unit;
use crate::diagram::definition::Named;
use crate::diagram::model::Model;
use crate::diagram::step::{Layers, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Instrument,
    /// One of the setup's sliders, each of which carries its own effect.
    Slider(usize),
    Strike,
}

pub type Steps = &'static [Step<ControlId>];

pub trait PatchLesson {
    fn setup(&self) -> Setup;

    /// Paints one frame. Reset replaces the lesson with a new one, so it may remember what it likes.
    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture;
}

pub type NewPatchLesson = fn() -> Box<dyn PatchLesson>;

pub struct Setup {
    /// The scene in a sentence or two, for those who cannot see it.
    pub description: &'static str,
    pub steps: Steps,
    /// With more than one, the reader chooses between them by name.
    pub patches: Vec<Patch>,
    pub is_sounding: bool,
    /// How often the first patch swings each second in slow motion. `None` leaves out the button.
    pub slow_hz: Option<f64>,
    pub voices: usize,
    pub has_piano: bool,
    pub has_strike_button: bool,
    pub handles: Vec<PartHandle>,
    /// How many times larger than life the handles, and so the drawing, must show displacements.
    pub magnify: f32,
    pub sliders: Vec<Slider>,
    /// The label and colour of each value in [`Picture::readouts`].
    pub readouts: Vec<(&'static str, Ink)>,
}

impl Setup {
    pub fn silent(description: &'static str, patch: Patch) -> Self {
        Self {
            description,
            steps: &[Step::EVERYTHING],
            patches: vec![patch],
            is_sounding: false,
            slow_hz: None,
            voices: 1,
            has_piano: false,
            has_strike_button: false,
            handles: Vec::new(),
            magnify: 1.0,
            sliders: Vec::new(),
            readouts: Vec::new(),
        }
    }

    pub fn sounding(description: &'static str, patch: Patch) -> Self {
        Self { is_sounding: true, slow_hz: Some(0.9), ..Self::silent(description, patch) }
    }

    /// One of the patches, with the sliders at their starting positions.
    pub fn starting_patch(&self, choice: usize) -> Patch {
        let mut patch = self.patches[choice].clone();
        for slider in &self.sliders {
            slider.set(&mut patch, slider.start);
        }
        patch
    }
}

/// What a frame leaves for the page to show.
#[derive(Default)]
pub struct Picture {
    /// Where the patch was drawn, so that the handles can lie over it.
    pub view: View,
    pub readouts: Vec<String>,
    /// For the lesson's task and its maths.
    pub numbers: Vec<Named<f32>>,
    /// Where each voice's panel is, in a lesson with a piano.
    pub panels: Vec<Rect>,
    /// What to announce instead of the pitch. It is spoken once it has stayed the same for a moment.
    pub announcement: Option<String>,
}

impl Picture {
    pub fn new(view: View, readouts: impl Into<Vec<String>>) -> Self {
        Self { view, readouts: readouts.into(), ..Self::default() }
    }

    pub fn with_numbers(self, numbers: &[Named<f32>]) -> Self {
        Self { numbers: numbers.into(), ..self }
    }
}

/// A slider that sets a value in the patch.
#[derive(Clone, Copy)]
pub struct Slider {
    pub label: &'static str,
    pub ink: Ink,
    /// The value at each whole position from 0 to `last`, in `unit`.
    pub value_at: fn(f64) -> f64,
    pub last: usize,
    pub start: usize,
    pub unit: Unit,
    pub apply: fn(&mut Patch, f64),
}

impl Slider {
    pub fn value(&self, position: usize) -> f64 {
        (self.value_at)(position as f64)
    }

    pub fn set(&self, patch: &mut Patch, position: usize) {
        (self.apply)(patch, self.value(position));
    }
}
