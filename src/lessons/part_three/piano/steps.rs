//! What the figure shows at each step of the lesson.

use self::ControlId::*;
use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Blow,
    Pin,
    Strike,
    Damp,
    Felt,
    Stiff,
    Second,
    Pedal,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[Layer::Spectrum, Layer::Readouts]).with(&[Blow]).setting(&[(Felt, 0)]),
    Step::showing(&[Layer::Spectrum, Layer::Graph, Layer::Readouts])
        .with(&[Blow, Strike, Felt])
        .setting(&[(Felt, 1), (Stiff, 0)]),
    Step::showing(&[Layer::Spectrum]).with(&[Strike, Stiff]).setting(&[(Felt, 1), (Blow, 10), (Second, 0)]),
    Step::showing(&[]).with(&[Strike]).setting(&[(Felt, 1), (Stiff, 1), (Second, 0)]),
    Step::showing(&[Layer::Energy]).with(&[Pin, Strike, Second]).setting(&[
        (Felt, 1),
        (Stiff, 1),
        (Second, 1),
    ]),
    Step::showing(&[Layer::Mesh]).with(&[Strike, Damp, Pedal]).setting(&[
        (Felt, 1),
        (Stiff, 1),
        (Second, 1),
        (Pedal, 1),
    ]),
    Step::EVERYTHING,
];
