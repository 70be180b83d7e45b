//! What a figure shows at each step of its lesson. The steps' prose is in the lesson's Markdown, in the same order.

use glam::Vec2;

/// A part of a figure that a step may leave out. The page looks after the first four, and a lesson draws the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Readouts,
    SlowMotion,
    Piano,
    /// The piano's octave buttons and its MIDI.
    Toolbar,

    /// Lines, rulers and numbers that are drawn on the scene itself.
    Marks,
    Forces,
    NetForce,
    Trail,
    Wavelength,
    Anchors,
    Microphone,
    Listener,
    Clock,
    Mesh,
    Cutaway,
    /// What the lesson's task aims at.
    Target,

    Wave,
    Mix,
    Spectrum,
    Bars,
    Energy,
    Pitch,
    Cost,
    /// The one panel that is the lesson's own.
    Graph,
}

/// A set of layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layers(u32);

impl Layers {
    pub const ALL: Self = Self(u32::MAX);

    pub fn without(self, layer: Layer) -> Self {
        Self(self.0 & !(1 << layer as u32))
    }

    pub fn has(self, layer: Layer) -> bool {
        self.0 >> layer as u32 & 1 == 1
    }
}

/// Something that a silent figure does with its first handle as a step begins, unless the reader has it moving.
#[derive(Clone, Copy, PartialEq)]
pub enum Demonstration {
    Tap,
    /// Pulls it by so many presses of the arrow keys, and holds it until the reader takes over.
    Hold(Vec2),
}

pub struct Step<ControlId: 'static> {
    pub layers: Layers,
    /// `None` shows them all.
    pub controls: Option<&'static [ControlId]>,
    /// The positions that its prose takes for granted.
    pub settings: &'static [(ControlId, usize)],
    pub demonstration: Option<Demonstration>,
}

impl<ControlId> Step<ControlId> {
    /// Every lesson's last step.
    pub const EVERYTHING: Self =
        Self { layers: Layers::ALL, controls: None, settings: &[], demonstration: None };

    /// The bare scene and these layers, with no controls.
    pub const fn showing(layers: &[Layer]) -> Self {
        let mut bits = 0;
        let mut index = 0;
        while index < layers.len() {
            bits |= 1 << layers[index] as u32;
            index += 1;
        }
        Self { layers: Layers(bits), controls: Some(&[]), ..Self::EVERYTHING }
    }

    pub const fn with(self, controls: &'static [ControlId]) -> Self {
        Self { controls: Some(controls), ..self }
    }

    pub const fn setting(self, settings: &'static [(ControlId, usize)]) -> Self {
        Self { settings, ..self }
    }

    pub const fn demonstrating(self, demonstration: Demonstration) -> Self {
        Self { demonstration: Some(demonstration), ..self }
    }
}

/// A [`Step`] whose controls are known by their places in the diagram's list.
pub struct AnyStep {
    pub layers: Layers,
    pub shows_control: Vec<bool>,
    pub settings: Vec<(usize, usize)>,
    pub demonstration: Option<Demonstration>,
}
