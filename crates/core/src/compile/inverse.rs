//! Solves for the displacement that a force gives a row of masses, in time linear in its length.
//!
//! Multiplying by the stiffness finds a string's lowest mode only after a step for each mass. Multiplying by its
//! inverse finds it in a few dozen.

use glam::{DMat3, DVec3};

use super::network::{Network, TangentStiffness};
use super::row::row;

/// Shorter rows are quick enough without the inverse.
const FEWEST_MASSES: usize = 128;
/// A spring is slack if its stiffness across is under this share of that along it.
const LEAST_TAUTNESS: f64 = 1e-3;
/// The shift, as a share of the fastest mode's squared frequency. It is far below any mode that could be heard.
const SHIFT_SHARE: f64 = 1e-8;

/// The block LU factors of the mass-scaled stiffness matrix plus `shift`.
pub(super) struct Inverse {
    /// Added along the diagonal, so that the anchors have a pivot too.
    pub shift: f64,
    /// One for each mass, in order along the row.
    factors: Vec<Factor>,
}

struct Factor {
    mass: usize,
    /// The coupling to the mass before it.
    coupling: DMat3,
    inverse_pivot: DMat3,
}

impl Inverse {
    /// Returns `None` unless the patch is a long row of taut springs. Slack ones leave the pivots too near singular
    /// to invert.
    pub fn of(
        network: &Network,
        springs: &[TangentStiffness],
        scales: &[f64],
        top_square: f64,
    ) -> Option<Self> {
        let is_taut = springs.iter().all(|spring| spring.transverse > LEAST_TAUTNESS * spring.axial);
        if scales.len() < FEWEST_MASSES || !is_taut {
            return None;
        }
        let row = row(network)?;
        let shift = SHIFT_SHARE * top_square;
        let mut factors: Vec<Factor> = Vec::new();
        let mut behind = DMat3::ZERO;
        for (place, &mass) in row.masses.iter().enumerate() {
            let mass = mass as usize;
            let ahead = row.links.get(place).map_or(DMat3::ZERO, |&link| springs[link as usize].matrix());
            let mut pivot = (behind + ahead) * scales[mass].powi(2) + DMat3::IDENTITY * shift;
            let mut coupling = DMat3::ZERO;
            if let Some(previous) = factors.last() {
                coupling = behind * (-scales[mass] * scales[previous.mass]);
                pivot -= coupling * previous.inverse_pivot * coupling;
            }
            factors.push(Factor { mass, coupling, inverse_pivot: pivot.inverse() });
            behind = ahead;
        }
        Some(Self { shift, factors })
    }

    /// Adds the solution for `force` to `sum`, by one pass down the row and one back.
    pub fn add_solution(&self, force: &[DVec3], sum: &mut [DVec3]) {
        let mut partials = Vec::with_capacity(self.factors.len());
        let mut partial = DVec3::ZERO;
        for factor in &self.factors {
            partial = factor.inverse_pivot * (force[factor.mass] - factor.coupling * partial);
            partials.push(partial);
        }
        let mut pull = DVec3::ZERO;
        for (factor, partial) in self.factors.iter().zip(partials).rev() {
            let solution = partial - factor.inverse_pivot * pull;
            sum[factor.mass] += solution;
            pull = factor.coupling * solution;
        }
    }
}
