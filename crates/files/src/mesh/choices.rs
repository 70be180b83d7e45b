//! The shapes, materials and sizes that a solid can be given.

use serde::{Deserialize, Serialize};
use sproing_core::solids::{Material, Shape, Solid, SolidError};

const MIDDLE_C_HZ: f64 = 261.625_565_300_598_6;
/// The least that [`Solid::recast`] takes.
const SMALLEST_METRES: f64 = 0.01;

type Named<T> = (&'static str, T);

/// The built-in shapes, by name.
pub const SHAPES: [Named<fn() -> Shape>; 5] = [
    ("bar", Shape::bar),
    ("plate", Shape::plate),
    ("cube", Shape::cube),
    ("bowl", Shape::bowl),
    ("bell", Shape::bell),
];

/// The built-in materials, by name. The first is the default.
pub const MATERIALS: [Named<Material>; 5] = [
    ("bronze", Material::BRONZE),
    ("glass", Material::GLASS),
    ("wood", Material::WOOD),
    ("plastic", Material::PLASTIC),
    ("steel", Material::STEEL),
];

/// How large a solid is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Size {
    /// Its longest side has this length.
    Metres(f64),
    /// It is as large as it must be to ring at this pitch.
    Hertz(f64),
}

impl Size {
    /// A model's units are unknown, so it is made to ring at middle C, as the presets do.
    pub const USUAL: Self = Self::Hertz(MIDDLE_C_HZ);

    /// Returns the solid in this material and size, and its longest side in metres.
    pub fn cast(self, solid: &Solid, material: Material) -> Result<(Solid, f64), SolidError> {
        let metres = match self {
            Self::Metres(metres) => metres,
            Self::Hertz(hz) => {
                // Pitch is inversely proportional to size.
                let one_metre_hz = solid.recast(material, 1.0)?.pitch_hz();
                (one_metre_hz / hz).max(SMALLEST_METRES)
            }
        };
        Ok((solid.recast(material, metres)?, metres))
    }
}
