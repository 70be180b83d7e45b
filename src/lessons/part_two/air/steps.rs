//! What the figure shows at each step of the lesson.

use super::model::WARM;
use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Wall,
    Particles,
    Temperature,
    WallLoss,
    Push,
    Listen,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[]).with(&[ControlId::Push]).setting(&[(ControlId::Wall, 0), (ControlId::Temperature, 0)]),
    Step::showing(&[Layer::Marks])
        .with(&[ControlId::Push])
        .setting(&[(ControlId::Wall, 0), (ControlId::Temperature, 0)]),
    Step::showing(&[Layer::Marks, Layer::Microphone, Layer::Readouts])
        .with(&[ControlId::WallLoss, ControlId::Push])
        .setting(&[(ControlId::Wall, 0), (ControlId::Temperature, 0)]),
    Step::showing(&[Layer::Microphone])
        .with(&[ControlId::Wall, ControlId::Listen])
        .setting(&[(ControlId::Wall, 1), (ControlId::Temperature, 0)]),
    Step::showing(&[])
        .with(&[ControlId::Temperature, ControlId::Push])
        .setting(&[(ControlId::Wall, 1), (ControlId::Temperature, 10)]),
    Step::showing(&[Layer::Microphone]).with(&[ControlId::Particles, ControlId::Listen]).setting(&[
        (ControlId::Wall, 1),
        (ControlId::Temperature, WARM),
        (ControlId::Particles, 2),
    ]),
    Step::EVERYTHING.setting(&[(ControlId::Wall, 0), (ControlId::Temperature, 0), (ControlId::Particles, 6)]),
];
