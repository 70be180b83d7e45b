//! Chooses the modes for an engine to play: the lowest of those that could be set going or heard.

use std::f64::consts::TAU;

use glam::DVec3;

use super::analysis::{Analysis, Material, Mode};
use super::losses::{mass_decay, spring_decay};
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

/// Returns `None` unless the patch asks to be played as modes, or is a soundboard. If it has a body, the last of
/// `mics` is the force on the bridge.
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
    let touches = stepped_contact_ends(network);
    let is_probed = |block: &Block| {
        pushes.iter().chain(mics.iter().flatten()).chain(&touches).any(|probe| block.moves(probe))
    };
    if blocks.iter().any(is_probed) {
        blocks.retain(is_probed);
    }
    let count = if network.bridge().is_some() { SOUNDBOARD_MODES } else { most_modes(&blocks) };
    let count = patch.most_modes.map_or(count, |most| count.min(most as usize));
    // Bending and the patch's losses depend on the note, so each voice adds them itself.
    let mut modes = Analysis::of_blocks(Material::default(), network, blocks, count).finish()?;
    let bridge_force = if network.coupling.is_some() { &mics[mics.len() - 1][..] } else { &[] };

    let mut mics = mics.to_vec();
    for mic in &mut mics {
        if mic.len() > 1 {
            *mic = vec![add_summing_mass(&mut modes, mic)];
        }
    }
    Ok(Some(Bank { modal: tabulate(network, &modes, bridge_force), mics }))
}

pub(super) fn most_modes(blocks: &[Block]) -> usize {
    let coordinates: usize = blocks.iter().map(Block::size).sum();
    if coordinates > LARGE_PATCH_COORDINATES { LARGE_PATCH_MODES } else { USUAL_MODES }
}

/// Where contacts push, which may set going what no exciter reaches.
fn stepped_contact_ends(network: &Network) -> Vec<Probe> {
    let stepped = network.contacts.iter().filter(|contact| contact.is_stepped);
    stepped
        .flat_map(|contact| contact.ends.map(|mass| Probe { mass, vector: network.span(contact) }))
        .collect()
}

/// What a microphone with these terms reads from a unit of a mode's swing.
pub(super) fn reading(mode: &Mode, probes: &[Probe]) -> f32 {
    probes.iter().map(|probe| probe.vector.as_vec3().dot(mode.shape[probe.mass].into())).sum()
}

/// Gives the modes a further "mass" that moves along x as a microphone's whole sum does, and returns the probe that
/// reads it. A microphone that hears many masses then costs no more than one that hears one.
fn add_summing_mass(modes: &mut [Mode], mic: &[Probe]) -> Probe {
    let mass = modes[0].shape.len();
    for mode in modes {
        mode.shape.push([reading(mode, mic), 0.0, 0.0]);
    }
    Probe { mass, vector: DVec3::X }
}

/// Lays the shapes out with a row for each coordinate that moves, and a column for each mode.
fn tabulate(network: &Network, modes: &[Mode], bridge_force: &[Probe]) -> Modal {
    let width = modes.len().next_multiple_of(Modal::GROUP);
    let row = |value: &dyn Fn(&Mode) -> f32| {
        let mut row: Vec<f32> = modes.iter().map(value).collect();
        row.resize(width, 0.0);
        row
    };
    let mut shapes = vec![0.0; width];
    let mut row_numbers = vec![[0; 3]; modes[0].shape.len()];
    for (mass, numbers) in row_numbers.iter_mut().enumerate() {
        for (axis, number) in numbers.iter_mut().enumerate() {
            if modes.iter().any(|mode| mode.shape[mass][axis] != 0.0) {
                *number = (shapes.len() / width) as u32;
                shapes.extend(row(&|mode| mode.shape[mass][axis]));
            }
        }
    }
    Modal {
        frequencies: modes.iter().map(|mode| (TAU * mode.hz) as f32).collect(),
        mass_decays: row(&|mode| mass_decay(network, &mode.shape) as f32),
        spring_decays: row(&|mode| spring_decay(network, &mode.shape) as f32),
        bridge_forces: row(&|mode| reading(mode, bridge_force)),
        shapes,
        row_numbers,
    }
}
