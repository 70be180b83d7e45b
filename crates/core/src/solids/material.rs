//! What solids are made of.

use serde::{Deserialize, Serialize};

use super::error::{Cause, SolidError};

/// What a solid is made of. Stiffness and density set its pitch, and the two losses how it fades.
///
/// The first two are handbook values. The losses are chosen to sound typical. For another material, copy one of
/// these and change its fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Material {
    /// In pascals.
    pub youngs_modulus: f64,
    /// In kg/m³.
    pub density: f64,
    /// As [`Patch::damping`](crate::Patch::damping).
    pub damping: f64,
    /// As [`Patch::internal_friction`](crate::Patch::internal_friction).
    pub internal_friction: f64,
}

impl Material {
    /// High, and very long.
    pub const STEEL: Self = Self::new(200e9, 7850.0, 0.7, 8e-9);
    /// Lower than steel, and nearly as long.
    pub const BRONZE: Self = Self::new(105e9, 8600.0, 1.1, 1.4e-8);
    /// High and short, with all its sparkle.
    pub const GLASS: Self = Self::new(70e9, 2500.0, 5.0, 8e-9);
    /// A knock. It has no grain, so its stiffness lies between those along and across real wood's.
    pub const WOOD: Self = Self::new(5e9, 600.0, 14.0, 1.4e-6);
    /// Low and dull.
    pub const PLASTIC: Self = Self::new(2.4e9, 1100.0, 20.0, 5e-6);

    const fn new(youngs_modulus: f64, density: f64, damping: f64, internal_friction: f64) -> Self {
        Self { youngs_modulus, density, damping, internal_friction }
    }

    /// Along a thin rod, in m/s.
    pub(super) fn speed_of_sound(&self) -> f64 {
        (self.youngs_modulus / self.density).sqrt()
    }

    pub(super) fn check(&self) -> Result<(), SolidError> {
        for (name, value, range, words) in [
            ("youngs_modulus", self.youngs_modulus, 1e5..=2e12, "1e5 and 2e12 Pa"),
            ("density", self.density, 1.0..=1e5, "1 and 1e5 kg/m³"),
            ("damping", self.damping, 0.0..=1e3, "0 and 1000"),
            ("internal_friction", self.internal_friction, 0.0..=1e-4, "0 and 1e-4"),
        ] {
            if !range.contains(&value) {
                return Err(Cause::MaterialOutOfRange { name, range: words }.into());
            }
        }
        Ok(())
    }
}
