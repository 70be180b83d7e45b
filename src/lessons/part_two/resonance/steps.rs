//! What the figure shows at each step of the lesson.

use super::lesson::ControlId;
use crate::diagram::{Layer, Step};

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[]).with(&[ControlId::Push]),
    Step::showing(&[]).with(&[ControlId::Push]),
    Step::showing(&[Layer::Readouts]).with(&[ControlId::Frequency, ControlId::Push]),
    Step::showing(&[Layer::Graph]).with(&[ControlId::Frequency, ControlId::Sweep]),
    Step::showing(&[Layer::Graph]).with(&[ControlId::Damping, ControlId::Sweep]),
    Step::EVERYTHING,
];
