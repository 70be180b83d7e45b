//! The stiffness matrix as `L Lᵀ`, with a 3 × 3 block for each pair of coupled masses.

use glam::{DMat3, DVec3};

use super::ordering::{NOWHERE, Ordering};
use crate::compile::network::{Network, TangentStiffness};

pub struct Factors {
    masses: Vec<u32>,
    /// For each place, the inverse of its block on the diagonal of `Lᵀ`.
    inverse_roots: Vec<DMat3>,
    /// For each place, the later ones and their blocks of `L`.
    columns: Vec<(Vec<u32>, Vec<DMat3>)>,
}

impl Factors {
    /// `springs` has an entry for each edge, and `grounding` gives a stiffness that ties each mass to its place. It is
    /// `None` unless every motion then meets a force that pushes back.
    pub(in crate::compile) fn of(
        network: &Network,
        ordering: &Ordering,
        springs: &[TangentStiffness],
        grounding: &dyn Fn(usize) -> f64,
    ) -> Option<Self> {
        let Ordering { masses, places, couplings } = ordering;
        let mut pivots: Vec<DMat3> =
            masses.iter().map(|&mass| DMat3::IDENTITY * grounding(mass as usize)).collect();
        let mut blocks: Vec<Vec<DMat3>> =
            couplings.iter().map(|later| vec![DMat3::ZERO; later.len()]).collect();
        for (edge, spring) in network.edges.iter().zip(springs) {
            let (ends, matrix) = (edge.ends.map(|end| places[end]), spring.matrix());
            for place in ends.into_iter().filter(|&place| place != NOWHERE) {
                pivots[place as usize] += matrix;
            }
            let (earlier, later) = (ends[0].min(ends[1]) as usize, ends[0].max(ends[1]));
            if later != NOWHERE {
                blocks[earlier][couplings[earlier].partition_point(|&place| place < later)] -= matrix;
            }
        }

        for (place, later) in couplings.iter().enumerate() {
            pivots[place] = inverse_root(pivots[place])?;
            let coupling = std::mem::take(&mut blocks[place]);
            let scaled: Vec<DMat3> = coupling.iter().map(|block| *block * pivots[place]).collect();
            for (index, &column) in later.iter().enumerate() {
                let (column, across) = (column as usize, scaled[index].transpose());
                pivots[column] -= scaled[index] * across;
                // The rest of this column's places are all among those of that one.
                let mut entry = 0;
                for (&row, block) in later.iter().zip(&scaled).skip(index + 1) {
                    while couplings[column][entry] != row {
                        entry += 1;
                    }
                    blocks[column][entry] -= *block * across;
                }
            }
            blocks[place] = scaled;
        }
        Some(Self {
            masses: masses.clone(),
            inverse_roots: pivots,
            columns: couplings.iter().cloned().zip(blocks).collect(),
        })
    }

    /// Solves for several sets of forces at once, so that they share each reading of the factors. Each mass
    /// has an x, a y and a z of every set.
    pub fn solve_several<const SETS: usize>(&self, vectors: &mut [[[f64; SETS]; 3]]) {
        let mut ordered: Vec<_> = self.masses.iter().map(|&mass| vectors[mass as usize]).collect();
        for (place, (later, blocks)) in self.columns.iter().enumerate() {
            let here = product(&self.inverse_roots[place].transpose(), &ordered[place]);
            ordered[place] = here;
            for (&row, block) in later.iter().zip(blocks) {
                subtract_product(&mut ordered[row as usize], block, &here);
            }
        }
        for (place, (later, blocks)) in self.columns.iter().enumerate().rev() {
            let mut here = ordered[place];
            for (&row, block) in later.iter().zip(blocks) {
                subtract_product(&mut here, &block.transpose(), &ordered[row as usize]);
            }
            ordered[place] = product(&self.inverse_roots[place], &here);
        }
        vectors.fill([[0.0; SETS]; 3]);
        for (&mass, solution) in self.masses.iter().zip(ordered) {
            vectors[mass as usize] = solution;
        }
    }

    /// Replaces a force on each mass by the displacement that they all give. An anchor's becomes zero.
    pub fn solve(&self, vectors: &mut [DVec3]) {
        let mut sets: Vec<_> = vectors.iter().map(|vector| vector.to_array().map(|part| [part])).collect();
        self.solve_several(&mut sets);
        for (vector, solution) in vectors.iter_mut().zip(sets) {
            *vector = solution.map(|[part]| part).into();
        }
    }
}

fn product<const SETS: usize>(block: &DMat3, vector: &[[f64; SETS]; 3]) -> [[f64; SETS]; 3] {
    let mut product = [[0.0; SETS]; 3];
    subtract_product(&mut product, &-*block, vector);
    product
}

#[inline(always)]
fn subtract_product<const SETS: usize>(
    sum: &mut [[f64; SETS]; 3],
    block: &DMat3,
    [x, y, z]: &[[f64; SETS]; 3],
) {
    for (axis, sum) in sum.iter_mut().enumerate() {
        let row = block.row(axis);
        for set in 0..SETS {
            sum[set] -= row.x * x[set] + row.y * y[set] + row.z * z[set];
        }
    }
}

/// The `R` for which `R Rᵀ` is the block's inverse, if the block is positive definite. Working with the inverse itself would
/// lose all accuracy where one direction is nearly free, as it is across a slack spring.
fn inverse_root(block: DMat3) -> Option<DMat3> {
    let (mut rest, mut root) = (block, DMat3::IDENTITY);
    for axis in 0..3 {
        let (column, pivot) = (rest.col(axis), rest.col(axis)[axis]);
        if pivot <= 0.0 || pivot.is_nan() {
            return None;
        }
        let direction = root.col(axis);
        for later in axis + 1..3 {
            let share = column[later] / pivot;
            *rest.col_mut(later) -= column * share;
            *root.col_mut(later) -= direction * share;
        }
        *root.col_mut(axis) /= pivot.sqrt();
    }
    Some(root)
}
