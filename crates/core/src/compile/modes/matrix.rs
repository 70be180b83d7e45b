//! The stiffness matrix, scaled by the root of each mass so that it stays symmetric, in independent blocks.

use glam::DMat3;
use nalgebra::DMatrix;

use crate::compile::network::{Network, Probe};

/// A coupling under this share of its springs' stiffness is only rounding in the rest shape.
const NEGLIGIBLE: f64 = 1e-11;
/// How many vectors [`Block::apply`] takes at once.
pub const PANEL_WIDTH: usize = 8;

/// The columns and values of one row of a sparse matrix. A column may come twice.
type SparseRow = Vec<(u32, f64)>;

/// Coordinates that are coupled to each other and to no others.
#[derive(Default)]
pub struct Block {
    /// Each row's coordinate: three times its mass, plus its axis.
    coordinates: Vec<usize>,
    rows: Vec<SparseRow>,
    /// For each row, the kilograms of its mass.
    kilograms: Vec<f64>,
    /// For each row, the stiffness of all the springs on its mass.
    stiffness_sums: Vec<f64>,
}

pub(super) fn blocks(network: &Network) -> Vec<Block> {
    let sums = network.stiffness_sums();
    let mut rows = assemble(network, &sums);
    // Each coordinate's row within its block, once it has one.
    let mut places: Vec<Option<u32>> = vec![None; rows.len()];
    let mut blocks = Vec::new();
    for first in 0..rows.len() {
        if rows[first].is_empty() || places[first].is_some() {
            continue;
        }
        // The search is breadth first, which also puts neighbours near each other in memory.
        let mut block = Block { coordinates: vec![first], ..Block::default() };
        places[first] = Some(0);
        while let Some(&coordinate) = block.coordinates.get(block.rows.len()) {
            let mut row = std::mem::take(&mut rows[coordinate]);
            for (column, _) in &mut row {
                let neighbour = *column as usize;
                *column = *places[neighbour].get_or_insert_with(|| {
                    block.coordinates.push(neighbour);
                    block.coordinates.len() as u32 - 1
                });
            }
            block.rows.push(row);
            block.kilograms.push(1.0 / network.inverse_masses[coordinate / 3]);
            block.stiffness_sums.push(sums[coordinate / 3]);
        }
        blocks.push(block);
    }
    blocks
}

/// The whole matrix, with three rows for each mass. An anchor's rows are empty.
fn assemble(network: &Network, stiffness_sums: &[f64]) -> Vec<SparseRow> {
    let masses = network.positions.len();
    let mut rows = vec![SparseRow::new(); 3 * masses];
    let mut enter = |from: usize, to: usize, coupling: DMat3, typical: f64| {
        let scale = (network.inverse_masses[from] * network.inverse_masses[to]).sqrt();
        for (index, value) in coupling.to_cols_array().into_iter().enumerate() {
            if scale > 0.0 && value.abs() > NEGLIGIBLE * typical {
                rows[3 * from + index / 3].push(((3 * to + index % 3) as u32, scale * value));
            }
        }
    };
    let mut diagonal = vec![DMat3::ZERO; masses];
    for edge in &network.edges {
        let [from, to] = edge.ends;
        let stiffness = network.tangent_stiffness(edge).matrix();
        for (near, far) in [(from, to), (to, from)] {
            diagonal[near] += stiffness;
            enter(near, far, -stiffness, edge.stiffness);
        }
    }
    for (mass, stiffness) in diagonal.into_iter().enumerate() {
        enter(mass, mass, stiffness, stiffness_sums[mass]);
    }
    rows
}

impl Block {
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// Each row's coordinate, and the root of its mass.
    pub fn coordinates_and_roots(&self) -> impl Iterator<Item = (usize, f64)> + '_ {
        self.coordinates.iter().copied().zip(self.kilograms.iter().map(|kilograms| kilograms.sqrt()))
    }

    /// Gershgorin's bound on the greatest eigenvalue.
    pub fn greatest_eigenvalue_bound(&self) -> f64 {
        self.rows.iter().map(|row| row.iter().map(|(_, value)| value.abs()).sum()).fold(0.0, f64::max)
    }

    /// Gershgorin's bound on the least eigenvalue, or zero if that is greater.
    pub fn least_eigenvalue_bound(&self) -> f64 {
        let mut least = f64::INFINITY;
        for (index, row) in self.rows.iter().enumerate() {
            let terms = row
                .iter()
                .map(|&(column, value)| if column as usize == index { value } else { -value.abs() });
            least = least.min(terms.sum());
        }
        least.max(0.0)
    }

    /// The eigenvalue under which a vector is only free motion, seen through rounding. It goes by the springs that
    /// the vector moves, so that one light, stiff part does not hide the slow modes of the rest. `top` is the bound on
    /// the greatest eigenvalue.
    pub fn free_motion_limit(&self, vector: &[f64], top: f64) -> f64 {
        self.weighted_free_motion_limit(vector.iter().map(|part| part * part), top)
    }

    /// The same limit for a motion that moves every mass alike.
    pub fn uniform_free_motion_limit(&self) -> f64 {
        self.weighted_free_motion_limit(self.kilograms.iter().copied(), self.greatest_eigenvalue_bound())
    }

    fn weighted_free_motion_limit(&self, weights: impl Iterator<Item = f64>, top: f64) -> f64 {
        let mut weighted_sum = 0.0;
        let mut total_weight = 0.0;
        for (row, weight) in weights.enumerate() {
            weighted_sum += weight * self.stiffness_sums[row] / self.kilograms[row];
            total_weight += weight;
        }
        2e-10 * weighted_sum / total_weight + 1e-14 * top
    }

    /// Whether it holds any of the motion that a probe acts on or reads.
    pub(super) fn moves(&self, probe: &Probe) -> bool {
        let least = 1e-9 * probe.vector.length();
        self.coordinates
            .iter()
            .any(|coordinate| coordinate / 3 == probe.mass && probe.vector[coordinate % 3].abs() > least)
    }

    pub fn dense(&self) -> DMatrix<f64> {
        let mut dense = DMatrix::zeros(self.size(), self.size());
        for (index, row) in self.rows.iter().enumerate() {
            for &(column, value) in row {
                dense[(index, column as usize)] += value;
            }
        }
        dense
    }

    /// Sets `result` to `a · block · vectors + b · vectors + c · result`.
    pub fn apply(
        &self,
        vectors: &[[f64; PANEL_WIDTH]],
        result: &mut [[f64; PANEL_WIDTH]],
        [a, b, c]: [f64; 3],
    ) {
        for ((row, own), result) in self.rows.iter().zip(vectors).zip(result) {
            let mut product = [0.0; PANEL_WIDTH];
            for &(column, value) in row {
                for (sum, part) in product.iter_mut().zip(&vectors[column as usize]) {
                    *sum += value * part;
                }
            }
            for lane in 0..PANEL_WIDTH {
                result[lane] = a * product[lane] + b * own[lane] + c * result[lane];
            }
        }
    }

    /// An eigenvector as the motion of every mass. Its sign is arbitrary, so its first large part is made positive.
    pub fn shape(&self, vector: &[f64], mass_scales: &[f64]) -> Vec<[f32; 3]> {
        let largest = vector.iter().fold(0.0, |most, part| part.abs().max(most));
        let sign = vector.iter().find(|part| part.abs() > 0.01 * largest).map_or(1.0, |part| part.signum());
        let mut shape = vec![[0.0; 3]; mass_scales.len()];
        for (coordinate, part) in self.coordinates.iter().zip(vector) {
            let mass = coordinate / 3;
            shape[mass][coordinate % 3] = (sign * part * mass_scales[mass]) as f32;
        }
        shape
    }
}
