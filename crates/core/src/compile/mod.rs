//! Everything slow or fallible, done once and off the audio thread.

mod error;
mod exciters;
mod folded_springs;
mod hearing;
mod inverse;
mod modes;
mod network;
mod remark;
mod response;
mod rest;
mod row;
mod stiffness;
mod tridiagonal;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::{DVec3, Vec3};

pub use self::error::PatchError;
use self::error::Place;
use self::exciters::{DEFAULT_SWING, Sized};
use self::hearing::Hearing;
pub(crate) use self::hearing::surface_weights;
pub use self::modes::{Analysis, MAX_MODES, Mode, modes};
use self::network::Network;
pub use self::network::{MAX_MASSES, MAX_SPRINGS};
pub use self::remark::Remark;
use self::response::{Probe, Response, analyse};
use crate::program::{Body, Coefficients, Contact, Link, Program};
use crate::rigid::Rigid;
use crate::{FULL, Patch};

const DEFAULT_PEAK: f64 = 0.25;
/// -90 dBFS.
const SILENCE: f64 = 3e-5;
/// The damping ratio that dashpots give the fastest mode. Without them, violent motion pumps it up.
const DASHPOT_RATIO: f64 = 0.01;
/// The most that dashpots may add to the decay rate of the fundamental.
const DASHPOT_SHARE: f64 = 0.01;

/// Checks a patch, and finds its rest shape, pitch and level.
///
/// # Errors
/// If a value is out of range, an id is unknown or repeated, a spring is too stiff to step, or nothing in
/// the patch can vibrate.
pub fn compile(patch: &Patch) -> Result<Program, PatchError> {
    examine(patch).map(|(program, _)| program)
}

/// The quick part of [`compile`]: whether the patch is well formed, though perhaps unfinished.
pub fn check(patch: &Patch) -> Result<(), PatchError> {
    read(patch).map(drop)
}

fn read(patch: &Patch) -> Result<Network, PatchError> {
    let network = Network::read(patch)?;
    if FULL {
        stiffness::check_own_speed(patch, &network)?;
    }
    Ok(network)
}

fn unheld() -> PatchError {
    PatchError::new("Nothing holds this together: no spring keeps a mass in place")
}

fn settle(patch: &Patch, network: &mut Network) -> Result<(), PatchError> {
    if network.edges.is_empty() {
        return Err(unheld());
    }
    if let Some(mass) =
        (FULL && network.gravity != DVec3::ZERO).then(|| network.unanchored().next()).flatten()
    {
        let cause = format_args!("no anchor holds \"{}\" up against gravity", patch.masses[mass].id);
        return Err(Place::Item("masses", mass).error(cause));
    }
    rest::settle(network)
}

/// [`compile`], and what a builder should know about the result.
pub fn examine(patch: &Patch) -> Result<(Program, Option<Remark>), PatchError> {
    let mut network = read(patch)?;
    settle(patch, &mut network)?;
    let support = support(patch, &network);
    let mics = hearing::aim_mics(patch, &network, support.as_ref())?;
    let length = network.mean_spring_length();
    let exciters: Vec<Sized> = network.pushes.iter().map(|push| exciters::size(&network, push)).collect();
    let impulses: Vec<Probe> = exciters.iter().map(|exciter| exciter.like).collect();

    // A patch that is only ever plucked takes its pitch from its microphones, or failing them from anywhere.
    let (heard, anywhere) = (mics.concat(), scattered_push(&network));
    let (push, response) = [&impulses, &heard, &anywhere]
        .into_iter()
        .find_map(|push| Some((push, analyse(&network, push, &mics, 1.0)?)))
        .ok_or_else(unheld)?;
    if FULL {
        stiffness::check_lowest_note(patch, &network, response.fundamental)?;
    }
    let is_struck = std::ptr::eq(push, &impulses);
    let swing = if is_struck { response.swing } else { DEFAULT_SWING * length };
    let full_scale = patch.full_scale.unwrap_or(swing / DEFAULT_PEAK);

    let is_modal = FULL && (!patch.engine.is_springs() || network.bridge().is_some());
    let (modal, bank_mics) = match is_modal {
        true => {
            modes::bank(patch, &network, &impulses, &mics).map(|(modal, mics)| (Some(modal), Some(mics)))?
        }
        false => (None, None),
    };
    #[cfg(not(feature = "full"))]
    let (modal, bank_mics) = (None, None::<Vec<Hearing>>);

    let mut coefficients = Coefficients {
        is_modal,
        links: links(&network),
        contacts: if FULL && !is_modal { contacts(&network) } else { Vec::new() },
        bodies: (network.inverse_masses.iter().zip(network.stiffness_sums()))
            .map(|(&inverse_mass, sum)| Body { inverse_mass: inverse_mass as f32, stiffness: sum as f32 })
            .collect(),
        pickups: hearing::pickups(patch, bank_mics.as_ref().unwrap_or(&mics), full_scale),
        fundamental: response.fundamental,
        damping: patch.damping,
        internal_friction: patch.internal_friction,
        decay_tracking: patch.decay_tracking,
    };
    let bows: Vec<_> =
        exciters.iter().filter(|_| FULL).filter_map(|it| it.hair(response.fundamental)).collect();
    let axis =
        row::axis(&network).filter(|_| bows.is_empty() && network.contacts.is_empty() && support.is_none());
    if axis.is_none() && !is_modal {
        let allowed = allowed_dashpot_seconds(patch, &network, push, &mics, &response);
        let seconds = allowed.min(2.0 * DASHPOT_RATIO / coefficients.top_frequency());
        for (link, edge) in coefficients.links.iter_mut().zip(&network.edges) {
            link.dashpot = (seconds * edge.stiffness) as f32;
        }
    }

    let lightest = 1.0 / network.inverse_masses.iter().copied().fold(0.0, f64::max);
    let loudest = patch.mics.iter().map(|mic| mic.gain.abs()).fold(1.0, f64::max);
    let strike_energy =
        |&(mass, impulse): &Probe| impulse.length_squared() * network.inverse_masses[mass] / 2.0;
    let strike_energy = impulses.iter().map(strike_energy).sum();
    let has_fast_kernels = cfg!(feature = "fast-kernels") && !is_modal;
    let folded_springs = if has_fast_kernels {
        folded_springs::folded_springs(&mut coefficients.links, patch.masses.len())
    } else {
        Vec::new()
    };
    let program = Program {
        folded_springs,
        row: has_fast_kernels.then(|| row::row(&network)).flatten(),
        axis: axis
            .filter(|_| has_fast_kernels && row::keeps_its_order(&network, strike_energy))
            .map(DVec3::as_vec3),
        rest: network.positions.iter().map(|position| position.as_vec3()).collect(),
        channels: coefficients
            .pickups
            .iter()
            .map(|pickup| usize::from(pickup.channel) + 1)
            .fold(2, usize::max),
        coefficients,
        mallets: exciters.iter().filter_map(|exciter| exciter.head(response.fundamental)).collect(),
        bows,
        bridge: network.bridge(),
        support: support.filter(|_| !is_modal),
        ids: patch.masses.iter().filter(|_| FULL).map(|mass| hash(&mass.id)).collect(),
        natural_speed: patch.natural_speed,
        modal: modal.map(std::sync::Arc::new),
        strike_energy: strike_energy as f32,
        silent_energy: (lightest * (response.fundamental * SILENCE * full_scale / loudest).powi(2) / 2.0)
            as f32,
        full_scale: full_scale as f32,
    };
    Ok((program, FULL.then(|| remark::remark(patch, &network, is_struck.then_some(&response))).flatten()))
}

fn hash(id: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(id)
}

/// `None` unless the patch asks for one and has no anchor to do the job.
fn support(patch: &Patch, network: &Network) -> Option<Rigid> {
    let is_free = FULL && patch.supported && network.inverse_masses.iter().all(|inverse| *inverse > 0.0);
    is_free.then(|| {
        let positions: Vec<Vec3> = network.positions.iter().map(|position| position.as_vec3()).collect();
        let masses: Vec<f32> = network.inverse_masses.iter().map(|inverse| inverse.recip() as f32).collect();
        Rigid::new(&positions, &masses)
    })
}

/// A push on every mass that shares no symmetry with any shape, and so excites every mode.
fn scattered_push(network: &Network) -> Vec<Probe> {
    let irrational = DVec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5);
    (0..network.positions.len()).map(|mass| (mass, (irrational * (mass + 1) as f64).fract())).collect()
}

fn links(network: &Network) -> Vec<Link> {
    (network.edges.iter())
        .map(|edge| {
            let span = network.span(edge);
            let axial = edge.stiffness * edge.rest_length / span.length();
            Link {
                ends: edge.ends.map(|end| end as u32),
                span: span.as_vec3(),
                length: span.length() as f32,
                transverse: (edge.stiffness - axial) as f32,
                axial: axial as f32,
                dashpot: 0.0,
            }
        })
        .collect()
}

fn contacts(network: &Network) -> Vec<Contact> {
    (network.contacts.iter())
        .map(|edge| {
            let (span, is_link) = (network.span(edge), network.is_pressed(edge));
            let gap = span.length() - edge.rest_length;
            Contact {
                ends: edge.ends.map(|end| end as u32),
                span: span.as_vec3(),
                gap: if is_link { gap } else { gap.max(0.0) } as f32,
                stiffness: edge.stiffness as f32,
                is_link,
            }
        })
        .collect()
}

/// The largest dashpot, per unit of stiffness, that leaves the patch's stated decay true.
fn allowed_dashpot_seconds(
    patch: &Patch,
    network: &Network,
    push: &[Probe],
    mics: &[Hearing],
    response: &Response,
) -> f64 {
    const NUDGE: f64 = 1e-3;
    let square = response.fundamental.powi(2);
    let stiffened =
        analyse(network, push, mics, 1.0 + NUDGE).map_or(square, |nudged| nudged.fundamental.powi(2));
    let from_stretching = ((stiffened - square) / NUDGE).max(1e-9 * square);
    DASHPOT_SHARE * (2.0 * patch.damping + patch.internal_friction * square) / from_stretching
}
