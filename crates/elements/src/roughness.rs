//! Finds where the bricks are too coarse, from a first solution.
//!
//! A polynomial follows a smooth wall well, but not the root of a handle or the crease of a neck. There its highest terms
//! carry energy that the lower ones cannot take over.

use faer::linalg::solvers::Solve;
use faer::{Mat, Side};

use crate::basis::bulge_degree;
use crate::brick::Lame;
use crate::lanczos::Modes;
use crate::pieces::Pieces;
use crate::system::{Element, System};

/// A piece is left whole unless this share of some mode's energy needs its highest terms.
const SMOOTH_ENOUGH: f64 = 1e-3;
/// The lower terms can drift and turn freely, so this share of their stiffness is added to hold them.
const HOLD: f64 = 1e-11;

/// The pieces that are worth splitting, the roughest first.
pub fn roughest_pieces(pieces: &Pieces, system: &System, modes: &Modes, lame: Lame) -> Vec<usize> {
    let judge = |element: &Element| {
        let stiffness = system.own_stiffness(pieces, element, lame);
        (
            roughness(system, &stiffness, &element.stacked_motions(modes.shapes.as_ref()), modes),
            element.links.piece,
        )
    };
    let mut ranking: Vec<(f64, usize)> = system.elements.iter().map(judge).collect();
    ranking.retain(|(roughness, _)| *roughness > SMOOTH_ENOUGH);
    ranking.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranking.into_iter().map(|(_, piece)| piece).collect()
}

fn roughness(system: &System, stiffness: &Mat<f64>, motions: &Mat<f64>, modes: &Modes) -> f64 {
    let degrees: Vec<usize> = system.functions.iter().map(bulge_degree).collect();
    let top_degree = degrees.iter().copied().fold(0, usize::max);
    let (lower, highest): (Vec<usize>, Vec<usize>) =
        (0..stiffness.nrows()).partition(|row| degrees[row % degrees.len()] < top_degree);
    let between = |rows: &[usize], columns: &[usize]| {
        Mat::from_fn(rows.len(), columns.len(), |row, column| stiffness[(rows[row], columns[column])])
    };

    let held = between(&lower, &lower)
        + Mat::<f64>::identity(lower.len(), lower.len()) * (HOLD * stiffness.norm_max());
    let Ok(factor) = held.llt(Side::Lower) else { return 0.0 };
    let motions = Mat::from_fn(highest.len(), motions.ncols(), |row, mode| motions[(highest[row], mode)]);
    let relief = factor.solve(between(&lower, &highest) * &motions);
    let forces = between(&highest, &highest) * &motions - between(&highest, &lower) * relief;
    let share = |(mode, square): (usize, &f64)| motions.col(mode).transpose() * forces.col(mode) / square;
    modes.squares.iter().enumerate().map(share).fold(0.0, f64::max)
}
