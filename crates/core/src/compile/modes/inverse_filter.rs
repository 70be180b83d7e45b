//! Amplifies the lowest modes of a floppy block, and takes away its free motion.
//!
//! Its modes lie so near to zero that a polynomial would need a degree of thousands to tell them from free motion. This
//! multiplies each by `λ / (λ + shift)²` instead, which is zero for free motion and about `1 / λ` for a mode.

use super::filter::{Filter, Panel};
use super::matrix::{Block, PANEL_WIDTH};
use crate::compile::network::Network;
use crate::compile::shortcuts::shifted_factors;
use crate::compile::sparse::Factors;

/// As a share of the fastest mode's squared frequency. With less, rounding would bring the free motion back.
const SHIFT_SHARE: f64 = 1e-7;

/// `None` if the network is unstable, or too tangled to factorise.
pub(super) fn inverse_filter(network: &Network) -> Option<Filter> {
    let springs: Vec<_> = network.edges.iter().map(|edge| network.tangent_stiffness(edge)).collect();
    let top_square = network.stiffness_per_kilogram().into_iter().fold(0.0, f64::max);
    let factors = shifted_factors(network, &springs, SHIFT_SHARE * top_square)?;
    let masses = network.positions.len();
    Some(Box::new(move |block, mut panel| {
        solve(&factors, masses, block, &mut panel);
        let mut product = panel.clone();
        block.apply(&panel, &mut product, [top_square, 0.0, 0.0]);
        solve(&factors, masses, block, &mut product);
        product
    }))
}

/// A block's rows are scaled by the root of each mass, and the factors' are not.
fn solve(factors: &Factors, masses: usize, block: &Block, panel: &mut Panel) {
    let mut vectors = vec![[[0.0; PANEL_WIDTH]; 3]; masses];
    for ((coordinate, root), row) in block.coordinates_and_roots().zip(&*panel) {
        vectors[coordinate / 3][coordinate % 3] = row.map(|part| part * root);
    }
    factors.solve_several(&mut vectors);
    for ((coordinate, root), row) in block.coordinates_and_roots().zip(panel) {
        *row = vectors[coordinate / 3][coordinate % 3].map(|part| part * root);
    }
}
