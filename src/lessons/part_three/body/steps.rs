//! What the figure shows at each step of the lesson.

use self::ControlId::*;
use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Body,
    Steel,
    Curved,
    Pluck,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[Layer::Readouts]).with(&[Pluck]).setting(&[(Body, 0)]),
    Step::showing(&[Layer::Readouts]).with(&[Body, Pluck]).setting(&[(Body, 1)]),
    Step::showing(&[Layer::Piano]).setting(&[(Body, 1)]),
    Step::showing(&[Layer::Spectrum, Layer::Piano]).setting(&[(Body, 1)]),
    Step::showing(&[Layer::Spectrum, Layer::Piano]).with(&[Body]).setting(&[
        (Body, 2),
        (Steel, 0),
        (Curved, 0),
    ]),
    Step::showing(&[Layer::Spectrum, Layer::Piano]).with(&[Steel, Curved]).setting(&[(Body, 3), (Steel, 1)]),
    Step::EVERYTHING,
];
