//! Runs the stages of compiling in order, and puts their results together as a program.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use glam::DVec3;

use super::bow_trial::Bows;
use super::coefficients::{add_dashpots, coefficients, stepped_links};
use super::error::PatchError;
use super::exciters::DEFAULT_SWING;
use super::network::{Network, Probe};
use super::pitch::{Parts, Sounding};
use super::remark::{Remark, remark};
use super::{keys, microphones, modes, routes, row, stiffness};
use crate::exciter::Exciter;
use crate::patch::Patch;
use crate::program::Program;

/// The share of full scale that the exciters' swing fills, unless the patch states its `full_scale`.
const DEFAULT_PEAK: f64 = 0.25;
/// The size of a sample at -90 dBFS.
const SILENCE: f64 = 3e-5;
/// Incoming sound at full scale gives this share of a blow in each radian of the note. A voice that sings the note then
/// rings it about as loudly as a blow does.
const INLET_STRENGTH: f64 = 0.15;

/// Checks a patch, and finds its rest shape, pitch and level.
///
/// # Errors
/// If a value is out of range, an id is unknown or repeated, a spring is too stiff to step, or nothing in
/// the patch can vibrate.
pub fn compile(patch: &Patch) -> Result<Program, PatchError> {
    let parts = Parts::of(patch)?;
    let sounding = parts.sound(patch)?;
    assemble_fully(patch, &parts, &sounding, &Bows::tried_on(patch, &parts.voice, &sounding))
}

/// Does what [`compile`](crate::compile()) does, for a small patch with no bows and no tuning. Any that it has are left out, and
/// so is their code. Nor does it filter out what a floppy patch does below its note.
///
/// # Errors
/// As [`compile`](crate::compile()).
pub fn compile_plain(patch: &Patch) -> Result<Program, PatchError> {
    let parts = Parts::with_shortcuts(patch, None)?;
    assemble(patch, &parts, &parts.sound(patch)?, &Bows::default())
}

/// Does what [`compile`] does, and adds a [`Remark`] if the patch's parts show that it will be silent or surprising.
///
/// # Errors
/// As [`compile`].
pub fn compile_with_remark(patch: &Patch) -> Result<(Program, Option<Remark>), PatchError> {
    let parts = Parts::of(patch)?;
    let sounding = parts.sound(patch)?;
    let bows = Bows::tried_on(patch, &parts.voice, &sounding);
    let program = assemble_fully(patch, &parts, &sounding, &bows)?;
    Ok((program, remark(patch, &parts.voice, &sounding, &bows)))
}

fn assemble_fully(
    patch: &Patch,
    parts: &Parts,
    sounding: &Sounding,
    bows: &Bows,
) -> Result<Program, PatchError> {
    let program = assemble(patch, parts, sounding, bows)?;
    let is_floppy = program.modal.is_none() && sounding.is_floppy(&parts.voice);
    Ok(Program { key_hz: keys::frequencies(patch)?, is_floppy, ..program })
}

fn assemble(patch: &Patch, parts: &Parts, sounding: &Sounding, bows: &Bows) -> Result<Program, PatchError> {
    let network = &parts.voice;
    let Sounding { exciters, impulses, response, .. } = sounding;
    let fundamental = response.fundamental * patch.note.ratio;
    stiffness::check_lowest_note(patch, network, fundamental)?;
    let swing =
        if sounding.is_from_exciters { response.swing } else { DEFAULT_SWING * network.mean_spring_length() };
    let full_scale = patch.full_scale.unwrap_or(swing / DEFAULT_PEAK);

    let bank = modes::bank_if_wanted(patch, network, impulses, &sounding.mics)?;
    let is_modal = bank.is_some();
    let channels = patch.mics.iter().map(|mic| usize::from(*mic.channels().end()) + 1).fold(2, usize::max);
    let mics = bank.as_ref().map_or(&sounding.mics, |bank| &bank.mics);
    let push_size: f64 = sounding.push.iter().map(|probe| probe.vector.length()).sum();
    let pickups = microphones::pickups(patch, mics, channels, full_scale, response.compliance / push_size);
    let body = match (&patch.body, &parts.body, &network.coupling) {
        (Some(body), Some(masses), Some(coupling)) => Some(Arc::new(modes::body_bank(
            patch,
            body,
            masses,
            coupling.push,
            &sounding.body_mics,
            channels,
        )?)),
        _ => None,
    };
    let wires = routes::wires(patch)?;

    let mut program = Program {
        rest: network.positions.iter().map(|position| position.as_vec3()).collect(),
        coefficients: coefficients(patch, network, pickups, fundamental, is_modal),
        mallets: exciters.iter().filter_map(|exciter| exciter.mallet_head(fundamental)).collect(),
        hammers: exciters.iter().filter_map(|exciter| exciter.hammer_head()).collect(),
        bows: bows.hairs.clone(),
        action: routes::action(patch, &wires),
        wires,
        support: if is_modal { None } else { sounding.support.clone() },
        bridge: network.bridge(),
        bridge_weight: match &patch.exciters[..] {
            [Exciter::Strings(strings)] => (strings.bridge_gain / full_scale) as f32,
            _ => 0.0,
        },
        bridge_newtons: (full_scale * push_size / response.compliance) as f32,
        ids: patch.masses.iter().map(|mass| hash(&mass.id)).collect(),
        natural_speed: patch.natural_speed,
        key_hz: Vec::new(),
        is_floppy: false,
        inlet: impulses
            .first()
            .map(|impulse| (impulse.mass as u32, (impulse.vector * fundamental * INLET_STRENGTH).as_vec3())),
        modal: bank.map(|bank| Arc::new(bank.modal)),
        bending: patch.bending,
        unbent_frequency: response.fundamental,
        stepped_links: if is_modal { stepped_links(network) } else { Vec::new() },
        has_own_losses: network.has_own_losses(),
        body,
        room: patch.room.filter(|room| room.amount > 0.0),
        row: None,
        axis: None,
        channels,
        strike_energy: strike_energy(network, impulses) as f32,
        silent_energy: silent_energy(patch, network, fundamental, full_scale) as f32,
        full_scale: full_scale as f32,
    };
    if !is_modal {
        prepare_for_stepping(&mut program, network, sounding);
    }
    Ok(program)
}

/// Finds which of the faster kernels can step the springs, and steadies those that could pump up their own modes.
fn prepare_for_stepping(program: &mut Program, network: &Network, sounding: &Sounding) {
    let can_be_linear = program.bows.is_empty() && network.contacts.is_empty() && program.support.is_none();
    let axis = if can_be_linear { row::axis(network) } else { None };
    if axis.is_none() {
        add_dashpots(&mut program.coefficients, network, sounding);
    } else if row::keeps_its_order(network, strike_energy(network, &sounding.impulses)) {
        program.axis = axis.map(DVec3::as_vec3);
    }
    program.row = row::row(network);
}

/// The joules that the impulses give to masses at rest.
fn strike_energy(network: &Network, impulses: &[Probe]) -> f64 {
    impulses
        .iter()
        .map(|probe| probe.vector.length_squared() * network.inverse_masses[probe.mass] / 2.0)
        .sum()
}

/// The joules below which even the lightest mass, under the loudest microphone, could not be heard.
fn silent_energy(patch: &Patch, network: &Network, fundamental: f64, full_scale: f64) -> f64 {
    let lightest = 1.0 / network.inverse_masses.iter().copied().fold(0.0, f64::max);
    let loudest = patch.mics.iter().map(|mic| mic.gain.abs()).fold(1.0, f64::max);
    let speed = fundamental * SILENCE * full_scale / loudest;
    lightest * speed.powi(2) / 2.0
}

fn hash(id: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(id)
}
