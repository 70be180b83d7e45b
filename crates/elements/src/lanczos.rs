//! Finds the lowest modes of a system, by the block Lanczos method with shift and invert.
//!
//! Loading a solid with the inertia of some motion and seeing how it gives way favours its softest modes. Doing that
//! again and again, and keeping only what is new each time, builds a small basis that holds the lowest modes. They are
//! then those of a small, dense matrix.

use faer::linalg::matmul::matmul;
use faer::linalg::solvers::Solve;
use faer::sparse::linalg::solvers::Llt;
use faer::{Accum, Mat, MatRef, Par, Side};

use crate::brick::Lame;
use crate::error::SolveError;
use crate::pieces::Pieces;
use crate::system::System;

/// So many motions are followed together. Twin modes need at least two, and more make better use of each solve.
const BLOCK: usize = 8;
/// The basis that it takes to settle some number of modes: so many motions for each, and so many besides.
const MOTIONS_PER_MODE: f64 = 2.25;
const SPARE_MOTIONS: usize = 40;
/// A free solid's stiffness has no inverse until this much of its mass is added. It is below any usual mode's frequency
/// squared.
const SHIFT: f64 = 1e-3;
/// A mode has settled when its residual is this share of its eigenvalue. Its frequency is then good to about the square.
const SETTLED: f64 = 0.02;
/// Parts that touch only at an edge hinge there, with a frequency squared of less than this. That is no mode.
const LOOSE: f64 = 1e-8;

/// Lowest first.
pub struct Modes {
    /// The square of each one's angular frequency.
    pub squares: Vec<f64>,
    /// A column for each, with a modal mass of 1.
    pub shapes: Mat<f64>,
}

pub struct Lanczos {
    wanted: usize,
    factor: Llt<u32, f64>,
    /// The rigid motions, and then the blocks. The columns are orthonormal, weighted by mass.
    basis: Mat<f64>,
    rigid_count: usize,
    /// How many of those columns are filled.
    filled: usize,
    /// The mass matrix times the newest block.
    momenta: Mat<f64>,
    /// The lower triangle of the small matrix: how much of each block is in the response to each.
    projected: Mat<f64>,
}

impl Lanczos {
    pub fn new(system: &System, pieces: &Pieces, lame: Lame, wanted: usize) -> Result<Self, SolveError> {
        let stiffness = system.shifted_stiffness(pieces, lame, SHIFT);
        let factor = stiffness.sp_cholesky(Side::Lower).map_err(|_| SolveError::NoModes)?;
        let rigid = system.rigid_motions(pieces);
        let motions =
            ((MOTIONS_PER_MODE * wanted as f64) as usize + SPARE_MOTIONS).min(system.unknowns() / 2);
        let columns = motions.next_multiple_of(BLOCK) + BLOCK;
        let mut lanczos = Self {
            wanted,
            factor,
            basis: Mat::zeros(system.unknowns(), rigid.ncols() + columns),
            rigid_count: rigid.ncols(),
            filled: 0,
            momenta: Mat::new(),
            projected: Mat::zeros(columns, columns),
        };
        lanczos.append(system, rigid);

        let mut random = fastrand::Rng::with_seed(1);
        let noise = Mat::from_fn(system.unknowns(), BLOCK, |_, _| random.f64() - 0.5);
        let mut first = lanczos.factor.solve(system.momenta(noise.as_ref()));
        for _ in 0..2 {
            lanczos.remove_known(system, &mut first, 0);
        }
        lanczos.append(system, first);
        Ok(lanczos)
    }

    /// Adds a block to the basis. Returns the share that is done, or `None` once all is.
    pub fn step(&mut self, system: &System) -> Option<f32> {
        let newest = self.filled - BLOCK - self.rigid_count;
        let mut response = self.factor.solve(&self.momenta);
        let own_part = self.momenta.transpose() * &response;
        self.projected.submatrix_mut(newest, newest, BLOCK, BLOCK).copy_from(own_part);

        // In exact arithmetic only the last two blocks are in the response. The second pass takes out the rounding.
        self.remove_known(system, &mut response, self.filled.saturating_sub(2 * BLOCK));
        self.remove_known(system, &mut response, 0);
        let new_part = self.append(system, response);
        self.projected.submatrix_mut(newest + BLOCK, newest, BLOCK, BLOCK).copy_from(new_part);
        (self.filled < self.basis.ncols()).then(|| self.filled as f32 / self.basis.ncols() as f32)
    }

    /// The lowest modes, as far as they have settled.
    pub fn finish(self) -> Result<Modes, SolveError> {
        let size = self.projected.ncols() - BLOCK;
        let small = self.projected.submatrix(0, 0, size, size);
        let eigen = small.self_adjoint_eigen(Side::Lower).map_err(|_| SolveError::NoModes)?;
        let residuals = self.projected.submatrix(size, 0, BLOCK, size) * eigen.U();
        let square = |index: usize| eigen.S()[index].recip() - SHIFT;
        let found: Vec<usize> = (0..size)
            .rev()
            .take_while(|&index| residuals.col(index).norm_l2() < SETTLED * eigen.S()[index])
            .filter(|&index| square(index) > LOOSE)
            .take(self.wanted)
            .collect();
        if found.is_empty() {
            return Err(SolveError::NoModes);
        }
        let blends = Mat::from_fn(size, found.len(), |row, mode| eigen.U()[(row, found[mode])]);
        let shapes = self.basis.subcols(self.rigid_count, size) * blends;
        Ok(Modes { squares: found.into_iter().map(square).collect(), shapes })
    }

    /// Takes out of some motions whatever they share with the basis, from one of its columns on.
    fn remove_known(&self, system: &System, motions: &mut Mat<f64>, first: usize) {
        let known: MatRef<f64> = self.basis.subcols(first, self.filled - first);
        let shares = known.transpose() * system.momenta(motions.as_ref());
        matmul(motions, Accum::Add, known, shares, -1.0, Par::Seq);
    }

    /// Makes some motions orthonormal and adds them to the basis. Returns how much of each new column is in each.
    fn append(&mut self, system: &System, mut motions: Mat<f64>) -> Mat<f64> {
        let count = motions.ncols();
        let mut momenta = system.momenta(motions.as_ref());
        let mut shares = Mat::zeros(count, count);
        for column in 0..count {
            for earlier in 0..column {
                let share = motions.col(earlier).transpose() * momenta.col(column);
                shares[(earlier, column)] = share;
                for matrix in [&mut motions, &mut momenta] {
                    let (from, to) = matrix.as_mut().two_cols_mut(earlier, column);
                    faer::zip!(to, from).for_each(|faer::unzip!(to, from)| *to -= share * *from);
                }
            }
            let square: f64 = motions.col(column).transpose() * momenta.col(column);
            let length = square.sqrt();
            shares[(column, column)] = length;
            for matrix in [&mut motions, &mut momenta] {
                for part in matrix.col_as_slice_mut(column) {
                    *part /= length;
                }
            }
        }
        self.basis.subcols_mut(self.filled, count).copy_from(motions);
        self.filled += count;
        self.momenta = momenta;
        shares
    }
}
