//! Runs the stages of compiling in order, and puts their results together as a program.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use glam::{DVec3, Vec3};

use super::coefficients::{add_dashpots, coefficients};
use super::error::{Cause, PatchError, Place};
use super::exciters::{Calibrated, DEFAULT_SWING};
use super::folded_springs::folded_springs;
use super::network::{Network, Probe};
use super::read::read;
use super::remark::{Remark, remark};
use super::response::{Response, analyse};
use super::{microphones, modes, rest, row, stiffness};
use crate::patch::Patch;
use crate::program::Program;
use crate::rigid::Rigid;

/// The share of full scale that the exciters' swing fills, unless the patch states its `full_scale`.
const DEFAULT_PEAK: f64 = 0.25;
/// The size of a sample at -90 dBFS.
const SILENCE: f64 = 3e-5;

/// Checks a patch, and finds its rest shape, pitch and level.
///
/// # Errors
/// If a value is out of range, an id is unknown or repeated, a spring is too stiff to step, or nothing in
/// the patch can vibrate.
pub fn compile(patch: &Patch) -> Result<Program, PatchError> {
    examine(patch).map(|(program, _)| program)
}

/// Does what [`compile`] does, and adds a [`Remark`] if the patch will be silent or will surprise its builder.
///
/// # Errors
/// As [`compile`].
pub fn examine(patch: &Patch) -> Result<(Program, Option<Remark>), PatchError> {
    assemble(patch, modes::bank_if_wanted)
}

/// Compiles a patch to be played as springs, whatever it asks for. It reaches none of the code that finds modes.
///
/// # Errors
/// As [`compile`].
pub fn compile_as_springs(patch: &Patch) -> Result<Program, PatchError> {
    assemble(patch, |_, _, _, _| Ok(None)).map(|(program, _)| program)
}

/// Takes a patch with its network, pushes and microphones, and returns the modes to play in place of its springs.
type FindBank = fn(&Patch, &Network, &[Probe], &[Vec<Probe>]) -> Result<Option<modes::Bank>, PatchError>;

fn assemble(patch: &Patch, find_bank: FindBank) -> Result<(Program, Option<Remark>), PatchError> {
    let mut network = read(patch)?;
    rest::settle(patch, &mut network)?;
    let support = support(patch, &network);
    let mics = microphones::aim(patch, &network, support.as_ref())?;
    let exciters: Vec<Calibrated> =
        network.pushes.iter().map(|push| Calibrated::new(&network, push)).collect();
    let impulses: Vec<Probe> = exciters.iter().map(Calibrated::equivalent_impulse).collect();

    let pitch = find_pitch(&network, &impulses, &mics)?;
    let fundamental = pitch.response.fundamental;
    stiffness::check_lowest_note(patch, &network, fundamental)?;
    let struck = pitch.is_from_exciters.then_some(&pitch.response);
    let swing = struck.map_or(DEFAULT_SWING * network.mean_spring_length(), |response| response.swing);
    let full_scale = patch.full_scale.unwrap_or(swing / DEFAULT_PEAK);

    let bank = find_bank(patch, &network, &impulses, &mics)?;
    let is_modal = bank.is_some();
    let pickups = microphones::pickups(patch, bank.as_ref().map_or(&mics, |bank| &bank.mics), full_scale);
    let channels = pickups.iter().map(|pickup| usize::from(pickup.channel) + 1).fold(2, usize::max);
    let strike_energy = strike_energy(&network, &impulses);

    let mut program = Program {
        rest: network.positions.iter().map(|position| position.as_vec3()).collect(),
        coefficients: coefficients(patch, &network, pickups, fundamental, is_modal),
        mallets: exciters.iter().filter_map(|exciter| exciter.mallet_head(fundamental)).collect(),
        bows: exciters.iter().filter_map(|exciter| exciter.bow_hair(fundamental)).collect(),
        support: if is_modal { None } else { support },
        bridge: network.bridge(),
        ids: patch.masses.iter().map(|mass| hash(&mass.id)).collect(),
        natural_speed: patch.natural_speed,
        modal: bank.map(|bank| Arc::new(bank.modal)),
        row: None,
        folded_springs: Vec::new(),
        axis: None,
        channels,
        strike_energy: strike_energy as f32,
        silent_energy: silent_energy(patch, &network, fundamental, full_scale) as f32,
        full_scale: full_scale as f32,
    };
    if !is_modal {
        let can_be_linear =
            program.bows.is_empty() && network.contacts.is_empty() && program.support.is_none();
        let axis = if can_be_linear { row::axis(&network) } else { None };
        if axis.is_none() {
            add_dashpots(&mut program.coefficients, &network, &pitch.push, &mics);
        } else if row::keeps_its_order(&network, strike_energy) {
            program.axis = axis.map(DVec3::as_vec3);
        }
        program.row = row::row(&network);
        program.folded_springs = folded_springs(&mut program.coefficients.links, patch.masses.len());
    }
    Ok((program, remark(patch, &network, struck)))
}

/// The response that names a patch's pitch, and the push that caused it.
struct Pitch {
    response: Response,
    push: Vec<Probe>,
    is_from_exciters: bool,
}

/// A patch whose exciters bend nothing can still be plucked by hand. It takes its pitch from a push at its
/// microphones, or failing them from a push everywhere.
fn find_pitch(network: &Network, impulses: &[Probe], mics: &[Vec<Probe>]) -> Result<Pitch, PatchError> {
    for (push, is_from_exciters) in
        [(impulses.to_vec(), true), (mics.concat(), false), (scattered_push(network), false)]
    {
        if let Some(response) = analyse(network, &push, mics, 1.0) {
            return Ok(Pitch { response, push, is_from_exciters });
        }
    }
    Err(Place::Patch.error(Cause::NothingHolds))
}

/// A push on every mass that shares no symmetry with any shape, and so excites every mode.
fn scattered_push(network: &Network) -> Vec<Probe> {
    let irrational = DVec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5);
    (0..network.positions.len())
        .map(|mass| Probe { mass, vector: (irrational * (mass + 1) as f64).fract() })
        .collect()
}

/// Returns `None` unless the patch asks for a support and has no anchor to do the job.
fn support(patch: &Patch, network: &Network) -> Option<Rigid> {
    if !patch.supported || network.inverse_masses.contains(&0.0) {
        return None;
    }
    let positions: Vec<Vec3> = network.positions.iter().map(|position| position.as_vec3()).collect();
    let masses: Vec<f32> = network.inverse_masses.iter().map(|inverse| inverse.recip() as f32).collect();
    Some(Rigid::new(&positions, &masses))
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
