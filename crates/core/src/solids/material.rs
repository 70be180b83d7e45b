//! What solids are made of.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::error::{Cause, SolidError};

const SIZES_METRES: RangeInclusive<f64> = 0.01..=100.0;
/// The share of its swing that each of the two losses may take from a solid's note in a radian.
const MOST_LOSS: f64 = 0.03;

/// What a solid is made of. Stiffness and density set its pitch, and the two losses how it fades.
///
/// The first three are handbook values. The losses are chosen to sound typical. For another material, copy one of
/// these and change its fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Material {
    /// In pascals.
    pub youngs_modulus: f64,
    /// In kg/m³.
    pub density: f64,
    /// How much it narrows as it is stretched. Only true modes follow this: a lattice of springs has a ratio of its own.
    #[serde(default = "usual_poissons_ratio")]
    pub poissons_ratio: f64,
    /// As [`Patch::damping`](crate::Patch::damping).
    pub damping: f64,
    /// As [`Patch::internal_friction`](crate::Patch::internal_friction).
    pub internal_friction: f64,
}

impl Material {
    /// High, and very long.
    pub const STEEL: Self = Self::new(200e9, 7850.0, 0.29, 0.7, 4e-9);
    /// Lower than steel, and nearly as long.
    pub const BRONZE: Self = Self::new(105e9, 8600.0, 0.34, 0.9, 6e-9);
    /// High and fairly short, with all its sparkle.
    pub const GLASS: Self = Self::new(70e9, 2500.0, 0.22, 2.5, 8e-9);
    /// A knock. It has no grain, so its stiffness lies between those along and across real wood's.
    pub const WOOD: Self = Self::new(5e9, 600.0, 0.3, 14.0, 1.4e-6);
    /// Low and dull.
    pub const PLASTIC: Self = Self::new(2.4e9, 1100.0, 0.37, 20.0, 5e-6);
    /// As high as steel, and as long, with a purer ring.
    pub const ALUMINIUM: Self = Self::new(69e9, 2700.0, 0.33, 0.8, 3e-9);
    /// A clink. It is the stoneware of a mug.
    pub const CERAMIC: Self = Self::new(70e9, 2400.0, 0.2, 6.0, 6e-8);

    const fn new(
        youngs_modulus: f64,
        density: f64,
        poissons_ratio: f64,
        damping: f64,
        internal_friction: f64,
    ) -> Self {
        Self { youngs_modulus, density, poissons_ratio, damping, internal_friction }
    }

    /// Along a thin rod, in m/s.
    pub(super) fn speed_of_sound(&self) -> f64 {
        (self.youngs_modulus / self.density).sqrt()
    }

    /// The same, with no more loss than lets it swing a few times at this pitch. The losses suit things of everyday size,
    /// and would make a thud of a speck or of a cliff.
    pub(super) fn able_to_ring_at(self, hz: f64) -> Self {
        let frequency = std::f64::consts::TAU * hz;
        Self {
            damping: self.damping.min(MOST_LOSS * frequency),
            internal_friction: self.internal_friction.min(2.0 * MOST_LOSS / frequency),
            ..self
        }
    }

    /// The [`Patch::decay_tracking`](crate::Patch::decay_tracking) for a solid that rings at this pitch. A small thing
    /// fades fast, so the keys far below its own must be slowed more than usual, or they would only thud.
    pub(super) fn decay_tracking_from(&self, hz: f64) -> f64 {
        const USUAL: f64 = 0.4;
        const LOW_KEY_HZ: f64 = 110.0;
        const LOSS_ON_THAT_KEY: f64 = 0.005;
        if hz < 2.0 * LOW_KEY_HZ {
            return USUAL;
        }
        let frequency = std::f64::consts::TAU * hz;
        let loss = self.damping / frequency + self.internal_friction * frequency / 2.0;
        let tracking = 1.0 - (LOSS_ON_THAT_KEY / loss).log(hz / LOW_KEY_HZ);
        (tracking.clamp(USUAL, 1.0) * 100.0).round() / 100.0
    }

    /// *Provisional.* Checks its values, and a size for it, before any slow work is done.
    ///
    /// # Errors
    /// As [`Solid::new`](super::Solid::new).
    pub fn check_at(&self, size: f64) -> Result<(), SolidError> {
        self.check()?;
        if !SIZES_METRES.contains(&size) {
            return Err(Cause::SizeOutOfRange.into());
        }
        Ok(())
    }

    fn check(&self) -> Result<(), SolidError> {
        for (name, value, range, words) in [
            ("youngs_modulus", self.youngs_modulus, 1e5..=2e12, "1e5 and 2e12 Pa"),
            ("density", self.density, 1.0..=1e5, "1 and 1e5 kg/m³"),
            ("poissons_ratio", self.poissons_ratio, 0.0..=0.45, "0 and 0.45"),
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

fn usual_poissons_ratio() -> f64 {
    0.3
}
