//! What the figure shows at each step of the lesson.

use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Object,
    Masses,
    Strike,
    Cut,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[]).setting(&[(ControlId::Object, 0), (ControlId::Masses, 12)]),
    Step::showing(&[Layer::SlowMotion])
        .with(&[ControlId::Cut])
        .setting(&[(ControlId::Object, 0), (ControlId::Masses, 12)]),
    Step::showing(&[]).with(&[ControlId::Cut]).setting(&[(ControlId::Object, 1)]),
    Step::showing(&[Layer::SlowMotion])
        .with(&[ControlId::Strike])
        .setting(&[(ControlId::Object, 2), (ControlId::Masses, 40)]),
    Step::showing(&[Layer::Spectrum])
        .with(&[ControlId::Masses, ControlId::Strike])
        .setting(&[(ControlId::Object, 2), (ControlId::Masses, 3)]),
    Step::EVERYTHING.setting(&[(ControlId::Object, 2), (ControlId::Masses, 3)]),
];
