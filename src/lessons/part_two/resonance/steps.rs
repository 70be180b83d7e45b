//! What the figure shows at each step of the lesson.

use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Frequency,
    Damping,
    Push,
    Sweep,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[]).with(&[ControlId::Push]),
    Step::showing(&[]).with(&[ControlId::Push]),
    Step::showing(&[Layer::Readouts]).with(&[ControlId::Frequency, ControlId::Push]),
    Step::showing(&[Layer::Graph]).with(&[ControlId::Frequency, ControlId::Sweep]),
    Step::showing(&[Layer::Graph]).with(&[ControlId::Damping, ControlId::Sweep]),
    Step::EVERYTHING,
];
