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
    // The library's sort would add 4 kB to the first page, and this is quick beside the solving.
    let mut order: Vec<usize> = Vec::new();
    for (index, value) in solution.eigenvalues.iter().enumerate() {
        order.insert(order.partition_point(|&other| solution.eigenvalues[other] <= *value), index);
    }
    Eigenpairs {
        values: order.iter().map(|&index| solution.eigenvalues[index]).collect(),
        vectors: order
            .iter()
            .map(|&index| solution.eigenvectors.column(index).iter().copied().collect())
            .collect(),
    }
}
