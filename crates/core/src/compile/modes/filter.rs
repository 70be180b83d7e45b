//! Multiplies many vectors by a block, or by a Chebyshev polynomial of it.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::matrix::{Block, PANEL_WIDTH};
use crate::compile::network::Network;

/// The logarithm of the most that the filter amplifies anything. Much more, and rounding would swamp the rest.
const LOG_GROWTH: f64 = 26.0;
const MAX_DEGREE: f64 = 20_000.0;

/// A few vectors side by side, so that they share each reading of the matrix and still fit in the cache.
pub type Panel = Vec<[f64; PANEL_WIDTH]>;

/// Any other way of amplifying a block's lowest modes in a panel.
pub type Filter = Box<dyn Fn(&Block, Panel) -> Panel + Send + Sync + UnwindSafe + RefUnwindSafe>;
pub(super) type NewFilter = fn(&Network) -> Option<Filter>;

/// A polynomial that stays within ±1 for eigenvalues from `cut` to `top`, and soars from `cut` down to `bottom`.
pub struct ChebyshevFilter {
    pub bottom: f64,
    pub cut: f64,
    pub top: f64,
}

impl ChebyshevFilter {
    pub fn apply(&self, block: &Block, vectors: &[Vec<f64>]) -> Vec<Vec<f64>> {
        // This line maps the eigenvalues to be suppressed onto -1 to 1.
        let slope = -2.0 / (self.top - self.cut);
        let offset = (self.top + self.cut) / (self.top - self.cut);
        let lowest = slope * self.bottom + offset;
        let log_growth_per_degree = (lowest + (lowest * lowest - 1.0).sqrt()).ln();
        let degree = (LOG_GROWTH / log_growth_per_degree).min(MAX_DEGREE) as usize;

        map_panels(vectors, |mut previous| {
            let mut current = previous.clone();
            block.apply(&previous, &mut current, [slope, offset, 0.0]);
            for _ in 1..degree {
                block.apply(&current, &mut previous, [2.0 * slope, 2.0 * offset, -1.0]);
                std::mem::swap(&mut current, &mut previous);
            }
            current
        })
    }
}

pub fn multiply(block: &Block, vectors: &[Vec<f64>]) -> Vec<Vec<f64>> {
    map_panels(vectors, |panel| {
        let mut product = panel.clone();
        block.apply(&panel, &mut product, [1.0, 0.0, 0.0]);
        product
    })
}

pub fn map_panels(vectors: &[Vec<f64>], change: impl Fn(Panel) -> Panel) -> Vec<Vec<f64>> {
    let mut changed = Vec::new();
    for group in vectors.chunks(PANEL_WIDTH) {
        // A short group fills the spare lanes with repeats.
        let rows = (0..group[0].len()).map(|row| std::array::from_fn(|lane| group[lane % group.len()][row]));
        let panel = change(rows.collect());
        for lane in 0..group.len() {
            changed.push(panel.iter().map(|row| row[lane]).collect());
        }
    }
    changed
}
