//! What the figure shows at each step of the lesson.

use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    StrikeAll,
    DropBalls,
    LevelOfDetail,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[]).with(&[ControlId::StrikeAll]),
    Step::showing(&[Layer::Listener, Layer::Wave]),
    Step::showing(&[Layer::Listener, Layer::Mesh, Layer::Marks]).with(&[ControlId::LevelOfDetail]),
    Step::showing(&[Layer::Listener, Layer::Mesh, Layer::Marks, Layer::Graph]),
    Step::showing(&[Layer::Listener, Layer::Marks, Layer::Cost, Layer::Readouts])
        .with(&[ControlId::DropBalls, ControlId::LevelOfDetail]),
    Step::EVERYTHING,
];
