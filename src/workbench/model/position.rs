//! Positions in a patch's space, in metres.

use glam::DVec3;
use sproing_core::Patch;

/// Where the mass with this id was placed. It searches all the masses.
pub fn position_of(patch: &Patch, id: &str) -> DVec3 {
    let mass = patch.masses.iter().find(|mass| mass.id == id);
    mass.map_or(DVec3::ZERO, |mass| mass.position.into())
}

/// Rounds off what sums leave behind, so that a file shows 0.3 and not 0.30000000000000004.
pub fn round_off(position: DVec3) -> DVec3 {
    // Adding zero turns -0 into 0.
    (position * 1e12).round() / 1e12 + DVec3::ZERO
}
