//! What the figure shows at each step of the lesson.

use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Spring,
    Stiffness,
    RestLength,
    Shake,
    ThreeD,
    Gravity,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[]).with(&[ControlId::Shake]).setting(&[(ControlId::ThreeD, 0), (ControlId::Gravity, 0)]),
    Step::showing(&[Layer::Marks])
        .with(&[ControlId::Shake])
        .setting(&[(ControlId::ThreeD, 0), (ControlId::Gravity, 0)]),
    Step::showing(&[Layer::Marks]).setting(&[(ControlId::ThreeD, 0), (ControlId::Gravity, 0)]),
    Step::showing(&[Layer::Marks])
        .with(&[ControlId::Shake, ControlId::ThreeD])
        .setting(&[(ControlId::ThreeD, 1), (ControlId::Gravity, 0)]),
    Step::showing(&[Layer::Marks, Layer::Graph])
        .with(&[ControlId::Spring, ControlId::Stiffness, ControlId::RestLength])
        .setting(&[(ControlId::ThreeD, 0), (ControlId::Gravity, 0)]),
    Step::showing(&[Layer::Graph])
        .with(&[ControlId::Gravity])
        .setting(&[(ControlId::ThreeD, 0), (ControlId::Gravity, 1)]),
    Step::EVERYTHING.setting(&[(ControlId::ThreeD, 0), (ControlId::Gravity, 0)]),
];
