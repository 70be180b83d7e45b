//! Takes a solid from its surface to its modes, a step at a time.

use sproing_shapes::{Mesh, Object, Vibrations};

use crate::basis::MOST_DEGREE;
use crate::brick::Lame;
use crate::error::SolveError;
use crate::lanczos::{Lanczos, Modes};
use crate::pieces::Pieces;
use crate::record::record;
use crate::roughness::roughest_pieces;
use crate::skin::skin_of;
use crate::system::System;

/// The error is estimated for so many of the lowest modes.
const CHECKED_MODES: usize = 6;
/// The shares of the whole time after which the solid has been cut, checked and factorised, and its modes have settled.
const MILESTONES: [f32; 4] = [0.08, 0.2, 0.4, 0.92];

/// How hard to try.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// The most bricks that the solid may fill.
    pub bricks: usize,
    /// The most elements that there may be once the roughest bricks have been split. Where that is no more than `bricks`,
    /// the trial solution that finds them is left out, and with it the estimate of the error.
    pub elements: usize,
    /// The most modes to find.
    pub modes: usize,
}

impl Effort {
    /// For a first sound, while a better one is on its way.
    pub const FIRST: Self = Self { bricks: 64, elements: 64, modes: 24 };
    /// For someone who is waiting.
    pub const USUAL: Self = Self { bricks: 220, elements: 460, modes: 128 };

    /// For a built-in object, which is solved before anyone waits. Higher modes need smaller bricks.
    pub fn for_object(object: &Object) -> Self {
        let bricks = (2 * object.modes + 120).min(420);
        Self { bricks, elements: bricks + 120, modes: object.modes }
    }
}

enum Stage {
    Uncut,
    Unchecked(Pieces),
    Checked(Pieces),
    Settling(Pieces, System, Box<Lanczos>),
    Settled(Pieces, System, Box<Lanczos>),
}

/// Finds a solid's modes in steps, between which a caller can report progress or give up.
pub struct Solver {
    mesh: Mesh,
    poissons_ratio: f64,
    effort: Effort,
    stage: Stage,
    /// The lowest frequencies squared, by the trial solution.
    stiffer_squares: Vec<f64>,
}

/// All of a [`Solver`]'s work at once.
///
/// # Errors
/// If the mesh encloses nothing, or is beyond the method.
pub fn solve(mesh: &Mesh, poissons_ratio: f64, effort: Effort) -> Result<Vibrations, SolveError> {
    Solver::new(mesh, poissons_ratio, effort).finish()
}

impl Solver {
    /// The mesh must have a triangle, finite coordinates and no index out of range. Poisson's ratio must be under 0.5.
    pub fn new(mesh: &Mesh, poissons_ratio: f64, effort: Effort) -> Self {
        Self {
            mesh: mesh.normalised(),
            poissons_ratio,
            effort,
            stage: Stage::Uncut,
            stiffer_squares: Vec::new(),
        }
    }

    /// Does some more. Returns the share that is done, or `None` once only [`Solver::finish`] is left.
    ///
    /// # Errors
    /// As [`solve`].
    pub fn step(&mut self) -> Result<Option<f32>, SolveError> {
        let lame = Lame::of(self.poissons_ratio);
        let [cut, checked, factorised, settled] = MILESTONES;
        let (stage, done) = match std::mem::replace(&mut self.stage, Stage::Uncut) {
            Stage::Uncut => (Stage::Unchecked(Pieces::cut(&self.mesh, self.effort.bricks)?), Some(cut)),
            Stage::Unchecked(mut pieces) => {
                if self.effort.elements > self.effort.bricks {
                    let (system, modes) = trial_solution(&pieces, lame)?;
                    pieces.split(&roughest_pieces(&pieces, &system, &modes, lame), self.effort.elements);
                    self.stiffer_squares = modes.squares;
                }
                (Stage::Checked(pieces), Some(checked))
            }
            Stage::Checked(pieces) => {
                let system = System::new(&pieces, MOST_DEGREE);
                let lanczos = Lanczos::new(&system, &pieces, lame, self.effort.modes)?;
                (Stage::Settling(pieces, system, lanczos.into()), Some(factorised))
            }
            Stage::Settling(pieces, system, mut lanczos) => match lanczos.step(&system) {
                Some(share) => (
                    Stage::Settling(pieces, system, lanczos),
                    Some(factorised + share * (settled - factorised)),
                ),
                None => (Stage::Settled(pieces, system, lanczos), Some(settled)),
            },
            settled @ Stage::Settled(..) => (settled, None),
        };
        self.stage = stage;
        Ok(done)
    }

    /// Does whatever is left.
    ///
    /// # Errors
    /// As [`solve`].
    pub fn finish(mut self) -> Result<Vibrations, SolveError> {
        while self.step()?.is_some() {}
        let Stage::Settled(pieces, system, lanczos) = self.stage else { return Err(SolveError::NoModes) };
        let modes = lanczos.finish()?;
        // Elements are always too stiff, and less so the finer they are. Against far finer grids, what is left has been about
        // half of what was gained since the trial, or less.
        let gains = self
            .stiffer_squares
            .iter()
            .zip(&modes.squares)
            .map(|(stiffer, square)| (stiffer / square).sqrt() - 1.0);
        let doubt = gains.reduce(f64::max).map(|gain| gain / 2.0);
        Ok(Vibrations { doubt, ..record(skin_of(&self.mesh), &pieces, &system, &modes, self.poissons_ratio) })
    }
}

/// The lowest modes, with polynomials of one degree less.
fn trial_solution(pieces: &Pieces, lame: Lame) -> Result<(System, Modes), SolveError> {
    let system = System::new(pieces, MOST_DEGREE - 1);
    let mut lanczos = Lanczos::new(&system, pieces, lame, CHECKED_MODES)?;
    while lanczos.step(&system).is_some() {}
    Ok((system, lanczos.finish()?))
}
