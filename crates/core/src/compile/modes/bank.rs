//! Chooses the modes for an engine to play: the lowest of those that could be set going or heard.

use std::f64::consts::TAU;

use glam::DVec3;

use super::analysis::{Analysis, Mode};
use super::matrix::{self, Block};
use crate::compile::error::PatchError;
use crate::compile::network::{Network, Probe};
use crate::patch::Patch;
use crate::program::Modal;

const USUAL_MODES: usize = 256;
/// A patch with more coordinates than this gets fewer modes, or finding them would take too long.
const LARGE_PATCH_COORDINATES: usize = 1200;
const LARGE_PATCH_MODES: usize = 96;
const SOUNDBOARD_MODES: usize = 48;

pub(in crate::compile) struct Bank {
    pub modal: Modal,
    /// The microphones as they hear the bank, each by a single mass.
    pub mics: Vec<Vec<Probe>>,
}

/// Returns `None` unless the patch asks to be played as modes, or is a soundboard.
pub(in crate::compile) fn bank_if_wanted(
    patch: &Patch,
    network: &Network,
    pushes: &[Probe],
    mics: &[Vec<Probe>],
) -> Result<Option<Bank>, PatchError> {
    if patch.engine.is_springs() && network.bridge().is_none() {
        return Ok(None);
    }
    let mut blocks = matrix::blocks(network);
    let is_probed =
        |block: &Block| pushes.iter().chain(mics.iter().flatten()).any(|probe| block.moves(probe));
    if blocks.iter().any(is_probed) {
        blocks.retain(is_probed);
    }
    let count = if network.bridge().is_some() {
        SOUNDBOARD_MODES
    } else if blocks.iter().map(Block::size).sum::<usize>() > LARGE_PATCH_COORDINATES {
        LARGE_PATCH_MODES
    } else {
        USUAL_MODES
    };
    let mut modes = Analysis::of_blocks(patch, network, blocks, count).finish()?;

    let mut mics = mics.to_vec();
    for mic in &mut mics {
        if mic.len() > 1 {
            *mic = vec![add_summing_mass(&mut modes, mic)];
        }
    }
    Ok(Some(Bank { modal: tabulate(&modes), mics }))
}

/// Gives the modes a further "mass" that moves along x as a microphone's whole sum does, and returns the probe that
/// reads it. A microphone that hears many masses then costs no more than one that hears one.
fn add_summing_mass(modes: &mut [Mode], mic: &[Probe]) -> Probe {
    let mass = modes[0].shape.len();
    for mode in modes {
        let sum: f32 =
            mic.iter().map(|probe| probe.vector.as_vec3().dot(mode.shape[probe.mass].into())).sum();
        mode.shape.push([sum, 0.0, 0.0]);
    }
    Probe { mass, vector: DVec3::X }
}

/// Lays the shapes out with a row for each coordinate and a column for each mode.
fn tabulate(modes: &[Mode]) -> Modal {
    let width = modes.len().next_multiple_of(Modal::GROUP);
    let mut shapes = vec![0.0; 3 * modes[0].shape.len() * width];
    for (column, mode) in modes.iter().enumerate() {
        for (row, &part) in mode.shape.as_flattened().iter().enumerate() {
            shapes[row * width + column] = part;
        }
    }
    Modal { frequencies: modes.iter().map(|mode| (TAU * mode.hz) as f32).collect(), shapes }
}
