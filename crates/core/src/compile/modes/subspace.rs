//! The lowest eigenvectors of a large block, by subspace iteration with a Chebyshev filter.
//!
//! It only ever multiplies by the matrix, so memory is linear in the patch, and it carries many vectors at once, so
//! repeated frequencies are all found. Each round ends in a small dense problem, which nalgebra solves.

use nalgebra::DMatrix;

use super::dense::{self, Eigenpairs};
use super::filter::{ChebyshevFilter, Filter, map_panels, multiply};
use super::matrix::{Block, PANEL_WIDTH};

/// A residual of this share of an eigenvalue leaves an error of about its square.
const TOLERANCE: f64 = 1e-4;
const MAX_ROUNDS: usize = 60;
/// A free body can shift along three axes and turn about three.
pub const RIGID_MOTIONS: usize = 6;

pub struct Subspace {
    /// The eigenpairs as well as they are known. After an overflow the only value is NaN.
    pub estimates: Eigenpairs,
    /// From 0 to 1.
    pub progress: f32,
    pub rounds: usize,
    /// If there is one, it takes the place of the polynomial.
    pub inverse_filter: Option<Filter>,
    /// How many modes are wanted.
    count: usize,
    /// Eigenvalues below this are free motion.
    free_motion_limit: f64,
    /// For how many rounds free motion has been multiplied away. A floppy patch has enough to crowd out the modes.
    purges: usize,
    start_vectors: StartVectors,
}

impl Subspace {
    /// How many vectors it carries. The spare ones keep the last wanted mode apart from the first that the filter
    /// suppresses.
    pub fn width(count: usize) -> usize {
        (count + count / 4 + RIGID_MOTIONS + 4).next_multiple_of(PANEL_WIDTH)
    }

    pub fn new(block: &Block, count: usize) -> Self {
        let mut start_vectors = StartVectors { state: 1 };
        let vectors = (0..Self::width(count)).map(|_| start_vectors.draw(block.size())).collect();
        Self {
            estimates: Eigenpairs { values: Vec::new(), vectors },
            progress: 0.0,
            rounds: 0,
            inverse_filter: None,
            count,
            free_motion_limit: block.uniform_free_motion_limit(),
            purges: 0,
            start_vectors,
        }
    }

    pub fn has_converged(&self) -> bool {
        self.progress >= 1.0
    }

    pub fn has_failed(&self) -> bool {
        self.rounds >= MAX_ROUNDS && !self.has_converged()
    }

    /// Takes one round of the iteration.
    pub fn refine(&mut self, block: &Block) {
        let mut vectors = std::mem::take(&mut self.estimates.vectors);
        let is_floppy = self.is_floppy();
        self.purges += usize::from(is_floppy);
        let filter = self.filter(block);
        vectors = match &self.inverse_filter {
            Some(inverse_filter) => map_panels(&vectors, |panel| inverse_filter(block, panel)),
            None if is_floppy => filter.apply(block, &multiply(block, &vectors)),
            None => filter.apply(block, &vectors),
        };
        self.rounds += 1;
        let Some(basis) = self.orthonormalise(vectors) else {
            // Only a negative eigenvalue grows without bound.
            self.estimates.values = vec![f64::NAN];
            return;
        };
        self.estimates = rayleigh_ritz(block, &basis);
        self.update_progress(self.worst_error(block, filter.top));
    }

    /// Whether it has met more free motion than a rigid body has.
    pub fn is_floppy(&self) -> bool {
        self.purges > 0 || self.inverse_filter.is_some() || self.free_motions() > RIGID_MOTIONS
    }

    fn free_motions(&self) -> usize {
        self.estimates.values.partition_point(|value| *value <= self.free_motion_limit)
    }

    /// The filter that suppresses all that lies above the highest estimate.
    fn filter(&self, block: &Block) -> ChebyshevFilter {
        let bottom = if self.purges > 0 { 0.0 } else { block.least_eigenvalue_bound() };
        let top = block.greatest_eigenvalue_bound() * (1.0 + 1e-9);
        let span = top - bottom;
        let cut = match self.estimates.values.last() {
            Some(highest) => highest.max(bottom + 1e3 * self.free_motion_limit),
            None => bottom + span / 8.0,
        };
        ChebyshevFilter { bottom, cut: cut.min(bottom + 0.95 * span), top }
    }

    /// The largest residual among the wanted modes, on the scale of `TOLERANCE`.
    fn worst_error(&self, block: &Block, top: f64) -> f64 {
        let Eigenpairs { values, vectors } = &self.estimates;
        let first = self.free_motions();
        let wanted = first..values.len().min(first + self.count);
        let may_have_more = wanted.len() < self.count && self.purges < 2;
        let mut worst: f64 = if may_have_more { 1.0 } else { 0.0 };
        for (index, mut residual) in wanted.clone().zip(multiply(block, &vectors[wanted])) {
            add_scaled(&mut residual, -values[index], &vectors[index]);
            // The error is the residual squared over the gap to the modes that are not carried, so close modes need a
            // smaller residual.
            let gap = (values[values.len() - 1] / values[index] - 1.0).clamp(1e-7, 0.1);
            let scale = values[index] * (10.0 * gap).sqrt() + 1e-9 * top;
            worst = worst.max(dot(&residual, &residual).sqrt() / scale);
        }
        worst
    }

    fn update_progress(&mut self, error: f64) {
        if error <= TOLERANCE {
            self.progress = 1.0;
            return;
        }
        let by_error = (error.ln() / TOLERANCE.ln()) as f32;
        // The first rounds only find the scale of the problem, so they count for themselves.
        let by_rounds = 1.0 - 0.9_f32.powi(self.rounds as i32);
        self.progress = self.progress.max(by_error).max(by_rounds).min(0.99);
    }

    /// Gram-Schmidt, repeated on each vector until a further pass takes little from it. A vector that vanishes is
    /// replaced by a fresh one. Returns `None` if anything has overflowed.
    fn orthonormalise(&mut self, vectors: Vec<Vec<f64>>) -> Option<Vec<Vec<f64>>> {
        let mut basis: Vec<Vec<f64>> = Vec::new();
        for mut vector in vectors {
            let mut was_unit = false;
            loop {
                for earlier in &basis {
                    let overlap = dot(&vector, earlier);
                    add_scaled(&mut vector, -overlap, earlier);
                }
                let length = dot(&vector, &vector).sqrt();
                if !length.is_finite() {
                    return None;
                }
                if length == 0.0 {
                    vector = self.start_vectors.draw(vector.len());
                    was_unit = false;
                    continue;
                }
                for part in &mut vector {
                    *part /= length;
                }
                if was_unit && length > 0.5 {
                    break;
                }
                was_unit = true;
            }
            basis.push(vector);
        }
        Some(basis)
    }
}

/// The best estimates of eigenpairs that can be mixed from an orthonormal basis.
fn rayleigh_ritz(block: &Block, basis: &[Vec<f64>]) -> Eigenpairs {
    let products = multiply(block, basis);
    let lower_triangle = DMatrix::from_fn(basis.len(), basis.len(), |row, column| {
        if row >= column { dot(&basis[row], &products[column]) } else { 0.0 }
    });
    let small = dense::solve(lower_triangle);
    let mut vectors = vec![vec![0.0; block.size()]; basis.len()];
    for (mixed, shares) in vectors.iter_mut().zip(&small.vectors) {
        for (&share, vector) in shares.iter().zip(basis) {
            add_scaled(mixed, share, vector);
        }
    }
    Eigenpairs { values: small.values, vectors }
}

/// A fixed pseudo-random sequence, from a linear congruential generator.
///
/// Where modes share a frequency, any blend of them is as good as another, and the start vectors decide which comes
/// out. So they must be the same in every release and on every platform, which a library's sequence need not be.
struct StartVectors {
    state: u64,
}

impl StartVectors {
    fn draw(&mut self, size: usize) -> Vec<f64> {
        let mut vector = Vec::with_capacity(size);
        for _ in 0..size {
            self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            vector.push(f64::from((self.state >> 32) as i32) / f64::from(i32::MAX));
        }
        vector
    }
}

/// Keeps a sum for each lane, so that it vectorises.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a_chunks, a_rest) = a.as_chunks::<PANEL_WIDTH>();
    let (b_chunks, b_rest) = b.as_chunks::<PANEL_WIDTH>();
    let mut sums = [0.0; PANEL_WIDTH];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..PANEL_WIDTH {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    for (sum, part) in sum.iter_mut().zip(vector) {
        *sum += factor * part;
    }
}
