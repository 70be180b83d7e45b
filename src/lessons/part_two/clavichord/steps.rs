//! What the figure shows at each step of the lesson.

use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Size,
    Thickness,
    Mode,
    Compare,
    Rib,
    /// It does what Copy link does, and `www/classroom/menu.js` sees to that.
    Share,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[Layer::Piano]).setting(&[(ControlId::Compare, 0)]),
    Step::showing(&[Layer::Cutaway, Layer::Piano, Layer::SlowMotion]).setting(&[(ControlId::Compare, 0)]),
    Step::showing(&[Layer::Cutaway, Layer::Piano, Layer::Readouts]).setting(&[(ControlId::Compare, 0)]),
    Step::showing(&[Layer::Graph, Layer::Piano]).with(&[ControlId::Mode]).setting(&[(ControlId::Compare, 0)]),
    Step::showing(&[Layer::Graph])
        .with(&[ControlId::Size, ControlId::Thickness, ControlId::Rib])
        .setting(&[(ControlId::Compare, 0)]),
    Step::showing(&[Layer::Graph]).with(&[ControlId::Compare]),
    Step::EVERYTHING,
];
