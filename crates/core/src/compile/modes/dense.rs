//! Solves a small symmetric eigenproblem directly.

use nalgebra::DMatrix;

/// Eigenvalues, lowest first, and the eigenvector of each.
#[derive(Default)]
pub struct Eigenpairs {
    pub values: Vec<f64>,
    pub vectors: Vec<Vec<f64>>,
}

/// Only the lower triangle of the matrix is read.
pub fn solve(matrix: DMatrix<f64>) -> Eigenpairs {
    let solution = matrix.symmetric_eigen();
    let mut order: Vec<usize> = (0..solution.eigenvalues.len()).collect();
    order.sort_by(|&a, &b| solution.eigenvalues[a].total_cmp(&solution.eigenvalues[b]));
    Eigenpairs {
        values: order.iter().map(|&index| solution.eigenvalues[index]).collect(),
        vectors: order
            .iter()
            .map(|&index| solution.eigenvectors.column(index).iter().copied().collect())
            .collect(),
    }
}
