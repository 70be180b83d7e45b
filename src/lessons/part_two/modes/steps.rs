//! What the figure shows at each step of the lesson.

use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Object,
    /// At 0 it gives a mix, and otherwise that mode alone.
    Mode,
    Play,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[Layer::SlowMotion])
        .with(&[ControlId::Play])
        .setting(&[(ControlId::Object, 0), (ControlId::Mode, 0)]),
    Step::showing(&[Layer::SlowMotion])
        .with(&[ControlId::Play])
        .setting(&[(ControlId::Object, 0), (ControlId::Mode, 1)]),
    Step::showing(&[Layer::Marks])
        .with(&[ControlId::Mode, ControlId::Play])
        .setting(&[(ControlId::Object, 0), (ControlId::Mode, 3)]),
    Step::showing(&[Layer::Marks, Layer::Wavelength])
        .with(&[ControlId::Mode, ControlId::Play])
        .setting(&[(ControlId::Object, 0), (ControlId::Mode, 4)]),
    Step::showing(&[Layer::Bars])
        .with(&[ControlId::Play])
        .setting(&[(ControlId::Object, 0), (ControlId::Mode, 0)]),
    Step::showing(&[Layer::Marks])
        .with(&[ControlId::Object, ControlId::Mode, ControlId::Play])
        .setting(&[(ControlId::Object, 1), (ControlId::Mode, 5)]),
    Step::EVERYTHING.setting(&[(ControlId::Object, 0)]),
];
