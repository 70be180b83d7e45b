//! What the figure shows at each step of the lesson.

use self::ControlId::*;
use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Kind,
    Tension,
    Place,
    FingerPlace,
    Friction,
    Pluck,
    Finger,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[Layer::Forces, Layer::Readouts]).with(&[Tension]),
    Step::showing(&[Layer::Marks, Layer::SlowMotion]).with(&[Pluck]),
    Step::showing(&[]).with(&[Pluck]),
    Step::showing(&[Layer::Bars]).with(&[Place, Pluck]).setting(&[(Place, 30), (Finger, 0)]),
    Step::showing(&[Layer::Bars, Layer::Anchors])
        .with(&[FingerPlace, Pluck, Finger])
        .setting(&[(Place, 7), (Finger, 1)]),
    Step::showing(&[Layer::Bars, Layer::Piano]).with(&[Kind, Friction]).setting(&[(Finger, 0)]),
    Step::EVERYTHING,
];
