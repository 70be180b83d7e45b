//! What the figure shows at each step of the lesson.

use self::ControlId::*;
use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Position,
    Pressure,
    Bow,
    Body,
    Vibrato,
    Violinist,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[]).with(&[Bow]),
    Step::showing(&[Layer::SlowMotion]).with(&[Bow]),
    Step::showing(&[Layer::SlowMotion, Layer::Marks]).with(&[Bow]),
    Step::showing(&[Layer::SlowMotion, Layer::Marks, Layer::Wave]).with(&[Bow]).setting(&[(Body, 0)]),
    Step::showing(&[Layer::Graph, Layer::Wave]).with(&[Bow]),
    Step::showing(&[Layer::Piano]).with(&[Bow, Body, Vibrato, Violinist]),
    Step::EVERYTHING,
];
