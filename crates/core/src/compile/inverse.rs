//! Solves for the displacement that a force gives a row of masses, in time linear in its length.
//!
//! Repeating the stiffness finds a string's lowest mode only after a step for each mass. Repeating its
//! inverse finds it in a few dozen.

use glam::{DMat3, DVec3};

use super::network::Network;
use super::response::Tangent;
use super::row::row;

/// Shorter rows are quick enough without.
const FEWEST_MASSES: usize = 128;

/// The block LU factors of the mass-scaled stiffness matrix plus `shift`.
pub(super) struct Inverse {
    /// Gives the anchors a pivot. It is far below any mode that could be heard.
    pub shift: f64,
    /// Along the row: each mass, its coupling to the one before, and the inverse of its pivot.
    blocks: Vec<(usize, DMat3, DMat3)>,
}

impl Inverse {
    /// `None` unless the patch is a long row of taut springs. Slack ones leave the pivots
    /// too near singular to invert.
    pub fn of(network: &Network, springs: &[Tangent], scales: &[f64], top_square: f64) -> Option<Self> {
        let is_taut = springs.iter().all(|&(_, transverse, axial)| transverse > 1e-3 * axial);
        let row = (scales.len() >= FEWEST_MASSES && is_taut).then(|| row(network))??;
        let stiffness = |link: Option<&u32>| {
            link.map_or(DMat3::ZERO, |&link| {
                let (way, transverse, axial) = springs[link as usize];
                DMat3::IDENTITY * transverse + DMat3::from_cols(way * way.x, way * way.y, way * way.z) * axial
            })
        };
        let (shift, mut blocks) = (1e-8 * top_square, Vec::<(usize, DMat3, DMat3)>::new());
        for (place, mass) in row.masses.iter().map(|&mass| mass as usize).enumerate() {
            let (behind, ahead) =
                (stiffness(row.links.get(place.wrapping_sub(1))), stiffness(row.links.get(place)));
            let (before, pivot_before) =
                blocks.last().map_or((mass, DMat3::ZERO), |block| (block.0, block.2));
            let coupling = behind * (-scales[mass] * scales[before]);
            let own = (behind + ahead) * scales[mass].powi(2) + DMat3::IDENTITY * shift;
            blocks.push((mass, coupling, (own - coupling * pivot_before * coupling).inverse()));
        }
        Some(Self { shift, blocks })
    }

    /// Adds the solution for `force` to `sum`.
    pub fn add_solution(&self, force: &[DVec3], sum: &mut [DVec3]) {
        let mut carried = DVec3::ZERO;
        let forwards = |&(mass, coupling, pivot): &(usize, DMat3, DMat3)| {
            carried = pivot * (force[mass] - coupling * carried);
            carried
        };
        let partial: Vec<DVec3> = self.blocks.iter().map(forwards).collect();
        let mut pull = DVec3::ZERO;
        for (&(mass, coupling, pivot), partial) in self.blocks.iter().zip(partial).rev() {
            let solution = partial - pivot * pull;
            sum[mass] += solution;
            pull = coupling * solution;
        }
    }
}
