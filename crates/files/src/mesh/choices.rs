//! The materials and sizes that a solid can be given.

use serde::{Deserialize, Serialize};
use sproing_core::solids::{Material, Solid, SolidError};

const MIDDLE_C_HZ: f64 = 261.625_565_300_598_6;
/// The least that [`Solid::recast`] takes.
const SMALLEST_METRES: f64 = 0.01;

/// The built-in materials, by name. The first is the default.
pub const MATERIALS: [(&str, Material); 7] = [
    ("bronze", Material::BRONZE),
    ("glass", Material::GLASS),
    ("wood", Material::WOOD),
    ("plastic", Material::PLASTIC),
    ("steel", Material::STEEL),
    ("aluminium", Material::ALUMINIUM),
    ("ceramic", Material::CERAMIC),
];

/// A material's place in [`MATERIALS`], by its name in any case.
pub fn material_named(name: &str) -> Option<usize> {
    MATERIALS.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))
}

/// How large a solid is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Size {
    /// Its longest side has this length.
    Metres(f64),
    /// It is as large as it must be to ring at this pitch.
    Hertz(f64),
}

impl Size {
    /// A thing whose size is unknown is made to ring at middle C, as the presets do.
    pub const USUAL: Self = Self::Hertz(MIDDLE_C_HZ);

    /// The longest side of a solid that rings at `one_metre_hz` when that is a metre.
    pub fn metres(self, one_metre_hz: f64) -> f64 {
        match self {
            Self::Metres(metres) => metres,
            // Pitch is inversely proportional to size.
            Self::Hertz(hz) => (one_metre_hz / hz).max(SMALLEST_METRES),
        }
    }

    /// The solid in this material and size.
    pub fn cast(self, solid: &Solid, material: Material) -> Result<Solid, SolidError> {
        solid.recast(material, self.metres(solid.recast(material, 1.0)?.pitch_hz()))
    }
}
