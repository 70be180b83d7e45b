//! What the figure shows at each step of the lesson.

use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Object,
    Engine,
    Kept,
    Material,
    Strength,
    Strike,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[Layer::Bars])
        .with(&[ControlId::Strike])
        .setting(&[(ControlId::Object, 0), (ControlId::Engine, 0)]),
    Step::showing(&[Layer::Bars])
        .with(&[ControlId::Engine, ControlId::Kept, ControlId::Strike])
        .setting(&[(ControlId::Object, 0), (ControlId::Engine, 1)]),
    Step::showing(&[Layer::Bars])
        .with(&[ControlId::Material, ControlId::Strike])
        .setting(&[(ControlId::Object, 0)]),
    Step::showing(&[Layer::Readouts])
        .with(&[ControlId::Engine, ControlId::Strike])
        .setting(&[(ControlId::Object, 1), (ControlId::Strength, 1)]),
    Step::showing(&[Layer::Readouts])
        .with(&[ControlId::Engine, ControlId::Strength, ControlId::Strike])
        .setting(&[(ControlId::Object, 1), (ControlId::Engine, 0), (ControlId::Strength, 10)]),
    Step::EVERYTHING.setting(&[(ControlId::Strength, 1)]),
];
