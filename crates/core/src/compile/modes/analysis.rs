//! Solves the blocks one after another, and keeps the lowest modes of them all.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};

use super::dense::{self, Eigenpairs};
use super::filter::NewFilter;
use super::inverse_filter::inverse_filter;
use super::losses::{mass_decay, spring_decay};
use super::matrix::{self, Block};
use super::subspace::{RIGID_MOTIONS, Subspace};
use crate::acoustics::Body;
use crate::compile::error::{Cause, PatchError, Place};
use crate::compile::network::{Edge, Network};
use crate::compile::pitch::Parts;
use crate::compile::shortcuts::is_unstable;
use crate::patch::Patch;
use crate::program::stretch;

/// The most modes that one analysis finds.
pub const MAX_MODES: usize = 1024;
/// How many times further below zero than free motion an eigenvalue must be, to show that a shape is unstable.
const UNSTABLE_MARGIN: f64 = 100.0;
/// A block with up to this many coordinates is solved directly. One step takes on small blocks up to this total.
const LARGEST_DENSE: usize = 200;
/// A block with up to this many coordinates is solved directly after all, if iteration is slow to converge.
const LARGEST_FALLBACK: usize = 1000;
const ROUNDS_BEFORE_FALLBACK: usize = 16;
/// A spring whose stiffness across itself is under this share of that along itself has no tension.
const SLACK_SHARE: f64 = 1e-9;

/// One of a patch's pure motions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mode {
    /// Its frequency at the patch's own speed.
    pub hz: f64,
    /// The seconds in which damping and friction take 60 dB from it. Infinite with neither.
    pub t60: f64,
    /// How each mass moves, in the order of the patch. The sum of each one's mass times its motion squared is 1.
    pub shape: Vec<[f32; 3]>,
}

/// The lowest `count` modes, at most 1,024, lowest first. Motion that bends no spring is left out, and so is the
/// patch's [`Body`].
///
/// ```
/// let modes = sproing_core::modes(&sproing_core::presets::marimba(), 8)?;
/// assert!(modes.iter().any(|mode| (mode.hz - 261.6).abs() < 1.0));
/// # Ok::<(), sproing_core::PatchError>(())
/// ```
///
/// # Errors
/// If the patch is not well formed, its rest shape is unstable, or it has no modes.
pub fn modes(patch: &Patch, count: usize) -> Result<Vec<Mode>, PatchError> {
    Analysis::new(patch, count)?.finish()
}

/// The lowest `count` modes of the patch's body, or none if it has no body.
///
/// # Errors
/// As [`modes`].
pub fn body_modes(patch: &Patch, count: usize) -> Result<Vec<Mode>, PatchError> {
    let (Some(body), Some(network)) = (&patch.body, Parts::of(patch)?.body) else { return Ok(Vec::new()) };
    Analysis::of_blocks(Material::of_body(body), &network, matrix::blocks(&network), count).finish()
}

/// What a patch or its body says of all its modes alike.
#[derive(Clone, Copy, Default)]
pub(super) struct Material {
    damping: f64,
    internal_friction: f64,
    bending: f64,
    /// The frequency in rad/s that bending leaves alone. By default, that of the lowest mode.
    unbent_frequency: Option<f64>,
}

impl Material {
    pub fn of_body(body: &Body) -> Self {
        let Body { damping, internal_friction, bending, .. } = *body;
        Self { damping, internal_friction, bending, unbent_frequency: None }
    }
}

/// The work of [`modes`], cut into steps so that a caller can show progress or give up.
///
/// Call [`step`](Self::step) until it returns `None`, and then [`finish`](Self::finish).
pub struct Analysis {
    /// The blocks that are still to solve. The last is the one being worked on.
    blocks: Vec<Block>,
    /// The iteration on that block, if it is a large one.
    subspace: Option<Subspace>,
    /// Squared frequencies with their shapes, lowest first.
    found: Vec<(f64, Vec<[f32; 3]>)>,
    count: usize,
    mass_scales: Vec<f64>,
    total_coordinates: usize,
    material: Material,
    network: Network,
    /// What a floppy block turns to. It is a pointer, so that the first page can leave the code out.
    inverse_filter: Option<NewFilter>,
    must_be_floppy: bool,
}

impl Analysis {
    /// Prepares to find the lowest `count` modes. `count` is brought within 1 to [`MAX_MODES`].
    ///
    /// # Errors
    /// If the patch is not well formed, or has no rest shape.
    pub fn new(patch: &Patch, count: usize) -> Result<Self, PatchError> {
        let parts = Parts::of(patch)?;
        if is_unstable(&parts.voice) {
            return Err(Place::Patch.error(Cause::Unstable));
        }
        let mut material = Material {
            damping: patch.damping,
            internal_friction: patch.internal_friction,
            ..Material::default()
        };
        if patch.bending > 0.0 && !patch.engine.is_springs() {
            material.bending = patch.bending;
            material.unbent_frequency = Some(parts.sound(patch)?.response.fundamental);
        }
        let analysis = Self::of_blocks(material, &parts.voice, matrix::blocks(&parts.voice), count);
        let must_be_floppy = analysis.blocks.iter().any(|block| must_be_floppy(&parts.voice, block));
        Ok(Self { inverse_filter: Some(inverse_filter), must_be_floppy, ..analysis })
    }

    pub(super) fn of_blocks(material: Material, network: &Network, blocks: Vec<Block>, count: usize) -> Self {
        Self {
            total_coordinates: blocks.iter().map(Block::size).sum(),
            blocks,
            subspace: None,
            found: Vec::new(),
            count: count.clamp(1, MAX_MODES),
            mass_scales: network.mass_scales(),
            material,
            network: network.clone(),
            inverse_filter: None,
            must_be_floppy: false,
        }
    }

    /// Does a little more of the work. Returns the share that is done, from 0 to 1, or `None` once all is.
    ///
    /// # Errors
    /// If the rest shape is unstable, or the modes lie too close together to tell apart.
    pub fn step(&mut self) -> Result<Option<f32>, PatchError> {
        let mut work = 0;
        while work < LARGEST_DENSE
            && let Some(block) = self.blocks.last()
        {
            work += block.size();
            if let Some(subspace) = &mut self.subspace
                && (subspace.is_floppy() || self.must_be_floppy)
                && let Some(new_filter) = self.inverse_filter.take()
            {
                subspace.inverse_filter = new_filter(&self.network);
            }
            let Some(solution) = work_on(block, &mut self.subspace, self.count)? else { break };
            let top = block.greatest_eigenvalue_bound();
            let modes = solution.values.into_iter().zip(solution.vectors);
            let bending = modes.filter(|(value, vector)| *value > block.free_motion_limit(vector, top));
            for (value, vector) in bending.take(self.count) {
                let place = self.found.partition_point(|(other, _)| *other <= value);
                if place < self.count {
                    self.found.insert(place, (value, block.shape(&vector, &self.mass_scales)));
                    self.found.truncate(self.count);
                }
            }
            self.blocks.pop();
        }
        Ok(self.progress())
    }

    fn progress(&self) -> Option<f32> {
        let current = self.blocks.last()?;
        let unsolved = self.blocks.iter().map(Block::size).sum::<usize>() as f32;
        let begun = self.subspace.as_ref().map_or(0.0, |subspace| subspace.progress * current.size() as f32);
        Some(1.0 - (unsolved - begun) / self.total_coordinates as f32)
    }

    /// Does whatever work is left, and returns the modes, lowest first.
    ///
    /// # Errors
    /// As [`step`](Self::step), and if the patch has no modes.
    pub fn finish(mut self) -> Result<Vec<Mode>, PatchError> {
        while self.step()?.is_some() {}
        if self.found.is_empty() {
            return Err(Place::Patch.error(Cause::NoModes));
        }
        let Material { damping, internal_friction, bending, unbent_frequency } = self.material;
        let unbent_frequency = unbent_frequency.unwrap_or(self.found[0].0.sqrt());
        let mut modes = Vec::new();
        for (square, shape) in self.found {
            let frequency = square.sqrt() * stretch(bending, square.sqrt() / unbent_frequency);
            let own_decay = mass_decay(&self.network, &shape) + spring_decay(&self.network, &shape);
            let decay_rate = damping + internal_friction * frequency.powi(2) / 2.0 + own_decay;
            modes.push(Mode { hz: frequency / TAU, t60: 1000_f64.ln() / decay_rate, shape });
        }
        Ok(modes)
    }
}

/// Solves a small block, or takes one round of iteration on a large one. Returns the solution once there is one.
fn work_on(
    block: &Block,
    iteration: &mut Option<Subspace>,
    count: usize,
) -> Result<Option<Eigenpairs>, PatchError> {
    let is_small = block.size() <= LARGEST_DENSE.max(2 * Subspace::width(count));
    let is_slow = iteration.as_ref().is_some_and(|subspace| subspace.rounds >= ROUNDS_BEFORE_FALLBACK);
    if is_small || (is_slow && block.size() <= LARGEST_FALLBACK) {
        *iteration = None;
        let solution = dense::solve(block.dense());
        check_stability(block, &solution)?;
        return Ok(Some(solution));
    }

    let subspace = iteration.get_or_insert_with(|| Subspace::new(block, count));
    subspace.refine(block);
    check_stability(block, &subspace.estimates)?;
    if subspace.has_failed() {
        return Err(Place::Patch.error(Cause::ModesTooClose));
    }
    Ok(iteration.take_if(|subspace| subspace.has_converged()).map(|subspace| subspace.estimates))
}

/// Maxwell's count: a spring without tension holds only one motion, so with too few of them some motions are free.
fn must_be_floppy(network: &Network, block: &Block) -> bool {
    let is_slack =
        |edge: &Edge| network.tangent_stiffness(edge).transverse.abs() <= SLACK_SHARE * edge.stiffness;
    block.size() > network.edges.len() + RIGID_MOTIONS && network.edges.iter().all(is_slack)
}

fn check_stability(block: &Block, solution: &Eigenpairs) -> Result<(), PatchError> {
    let top = block.greatest_eigenvalue_bound();
    let has_overflowed = solution.values.iter().any(|value| value.is_nan());
    let mut pairs = solution.values.iter().zip(&solution.vectors);
    if has_overflowed
        || pairs.any(|(value, vector)| *value < -UNSTABLE_MARGIN * block.free_motion_limit(vector, top))
    {
        return Err(Place::Patch.error(Cause::Unstable));
    }
    Ok(())
}
