//! What the figure shows at each step of the lesson.

use self::ControlId::*;
use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Object,
    Place,
    Mode,
    Carve,
    Strike,
    Sand,
    Tube,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[]).with(&[Strike]).setting(&[(Object, 0)]),
    Step::showing(&[]).with(&[Mode, Sand]).setting(&[(Object, 0)]),
    Step::showing(&[Layer::Spectrum]).with(&[Strike]).setting(&[(Object, 0), (Sand, 0)]),
    Step::showing(&[Layer::Spectrum]).with(&[Object, Place, Strike]).setting(&[(Object, 1), (Sand, 0)]),
    Step::showing(&[Layer::Spectrum, Layer::Readouts])
        .with(&[Carve, Strike])
        .setting(&[(Object, 2), (Sand, 0)]),
    Step::showing(&[Layer::Piano]).with(&[Carve, Strike, Tube]).setting(&[(Object, 2), (Sand, 0)]),
    Step::EVERYTHING,
];
