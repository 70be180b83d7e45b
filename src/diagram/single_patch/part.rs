//! The parts of a patch that can be dragged. Offsets are from the rest position of a part's mass, as drawn.

use glam::{DVec3, Vec2, Vec3};
use sproing_core::{Exciter, Patch};

use super::reach::Reach;
use crate::diagram::handle::{Attachment, Handle, HandleKind};
use crate::diagram::model::Model;
use crate::diagram::step::Layer;

/// Each holds an index into its list in the patch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// A tap plucks it from the offset `tap`.
    Mass {
        index: usize,
        tap: Vec2,
    },
    /// A tap moves it to the offset `tap`, or back.
    Anchor {
        index: usize,
        tap: Vec2,
    },
    Mic(usize),
    Mallet(usize),
}

impl Part {
    /// The mass that it is, listens to or strikes.
    pub fn mass(self, model: &Model) -> usize {
        match self {
            Self::Mass { index, .. } | Self::Anchor { index, .. } => index,
            Self::Mic(index) => model.mass_named(&model.patch.mics[index].mass),
            Self::Mallet(index) => match &model.patch.exciters[index] {
                Exciter::Mallet(mallet) => model.mass_named(&mallet.mass),
                _ => 0,
            },
        }
    }

    /// Where its mass rests.
    pub fn origin(self, model: &Model) -> Vec3 {
        model.rest[self.mass(model)]
    }

    /// The direction from its mass to a microphone or mallet.
    pub fn bearing(self, model: &Model) -> Vec2 {
        let toward = match self {
            Self::Mic(index) => DVec3::from(model.patch.mics[index].position).as_vec3() - self.origin(model),
            Self::Mallet(index) => match &model.patch.exciters[index] {
                Exciter::Mallet(mallet) => -DVec3::from(mallet.direction).as_vec3(),
                _ => Vec3::ZERO,
            },
            Self::Mass { .. } | Self::Anchor { .. } => Vec3::ZERO,
        };
        toward.truncate().normalize_or_zero()
    }

    /// Moves a microphone to, or aims a mallet from, an offset from the `origin` where its mass rests.
    pub fn place(self, patch: &mut Patch, origin: Vec3, offset: Vec2) {
        let offset = offset.extend(0.0).as_dvec3();
        match self {
            Self::Mic(index) => patch.mics[index].position = (origin.as_dvec3() + offset).into(),
            Self::Mallet(index) => {
                if let Exciter::Mallet(mallet) = &mut patch.exciters[index] {
                    mallet.direction = (-offset).into();
                }
            }
            Self::Mass { .. } | Self::Anchor { .. } => {}
        }
    }
}

/// A part, and where it may be dragged.
#[derive(Clone, Copy)]
pub struct PartHandle {
    pub part: Part,
    pub label: &'static str,
    pub reach: Reach,
    /// Shown beside it until it has been used. Only the first such hint shows at a time.
    pub hint: Option<&'static str>,
    /// As [`Handle::layers`].
    pub layers: &'static [Layer],
}

impl PartHandle {
    pub fn new(part: Part, label: &'static str, reach: Reach) -> Self {
        Self { part, label, reach, hint: None, layers: &[] }
    }

    pub fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub fn in_layers(self, layers: &'static [Layer]) -> Self {
        Self { layers, ..self }
    }

    /// The offset at which it is drawn, if displacements are drawn `magnify` times larger than life.
    pub fn offset(&self, model: &Model, magnify: f32) -> Vec2 {
        match self.reach {
            Reach::Arc { radius, .. } => radius * self.part.bearing(model),
            _ => magnify * model.centre(0, self.part.mass(model)).truncate(),
        }
    }

    /// The offset that a tap takes it to.
    pub(super) fn tapped(&self, from: Vec2) -> Vec2 {
        match self.part {
            Part::Anchor { tap, .. } if from.distance(tap) < tap.length() / 2.0 => Vec2::ZERO,
            Part::Mass { tap, .. } | Part::Anchor { tap, .. } => tap,
            Part::Mic(_) | Part::Mallet(_) => self.reach.turned(from),
        }
    }

    pub(super) fn element(&self) -> Handle {
        let kind = match self.part {
            Part::Mass { .. } => HandleKind::Mass,
            Part::Anchor { .. } => HandleKind::Anchor,
            Part::Mic(_) => HandleKind::Mic,
            Part::Mallet(_) => HandleKind::Mallet,
        };
        Handle {
            kind,
            attachment: Attachment::Fixed,
            label: self.label,
            hint: self.hint,
            layers: self.layers,
        }
    }
}
