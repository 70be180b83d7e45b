//! What the figure shows at each step of the lesson.

use super::viewer::WHOLE;
use crate::diagram::{Layer, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Shape,
    Material,
    Method,
    Size,
    Wall,
    Blow,
    BuildUp,
    Strike,
    XRay,
    StandUp,
    OpenModel,
    Cancel,
}

pub const STEPS: &[Step<ControlId>] = &[
    Step::showing(&[]).setting(&[(ControlId::BuildUp, WHOLE), (ControlId::XRay, 0), (ControlId::Method, 0)]),
    Step::showing(&[Layer::Spectrum]).with(&[ControlId::Shape, ControlId::Blow]).setting(&[
        (ControlId::BuildUp, WHOLE),
        (ControlId::XRay, 0),
        (ControlId::Method, 0),
    ]),
    Step::showing(&[Layer::Readouts])
        .with(&[ControlId::Material, ControlId::Size, ControlId::Strike])
        .setting(&[(ControlId::BuildUp, WHOLE), (ControlId::XRay, 0), (ControlId::Method, 0)]),
    Step::showing(&[]).with(&[ControlId::BuildUp, ControlId::Strike]).setting(&[(ControlId::BuildUp, 0)]),
    Step::showing(&[Layer::Spectrum])
        .with(&[ControlId::Method, ControlId::Strike, ControlId::XRay])
        .setting(&[(ControlId::BuildUp, WHOLE), (ControlId::XRay, 1), (ControlId::Method, 1)]),
    Step::showing(&[Layer::Spectrum]).with(&[ControlId::Method, ControlId::Strike]).setting(&[
        (ControlId::BuildUp, WHOLE),
        (ControlId::XRay, 0),
        (ControlId::Method, 0),
    ]),
    Step::EVERYTHING.setting(&[(ControlId::BuildUp, WHOLE), (ControlId::XRay, 0), (ControlId::Method, 0)]),
];
