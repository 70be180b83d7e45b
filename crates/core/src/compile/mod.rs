//! Everything slow or fallible, done once and off the audio thread.

mod error;
mod inverse;
mod network;
mod pleats;
mod response;
mod rest;
mod row;
mod tridiagonal;

use glam::{DVec3, Vec3};

pub use self::error::PatchError;
use self::network::{Network, Place};
use self::response::{Probe, Response, analyse};
use crate::patch::Patch;
use crate::program::{Body, Coefficients, Link, MalletHead, Pickup, Program};

/// A mallet with no stated impulse swings its mass by this share of a spring's length, which is gentle
/// enough to stay in tune.
const DEFAULT_SWING: f64 = 0.02;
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
/// If a value is out of range, an id is unknown or repeated, or nothing in the patch can vibrate.
pub fn compile(patch: &Patch) -> Result<Program, PatchError> {
    let mut network = Network::read(patch)?;
    rest::settle(&mut network)?;
    let mics = aim_mics(patch, &network)?;
    let length = network.mean_spring_length();

    let impulses: Vec<Probe> = (network.pushes.iter())
        .map(|push| {
            let impulse = push.impulse.or_else(|| {
                let response = analyse(&network, &[(push.mass, push.direction)], &[], 1.0)?;
                Some(DEFAULT_SWING * length / response.swing)
            });
            (push.mass, push.direction * impulse.unwrap_or(0.0))
        })
        .collect();

    // A patch that is only ever plucked takes its pitch from its microphones, or failing them from anywhere.
    let anywhere = scattered_push(&network);
    let (push, response) = [&impulses, &mics, &anywhere]
        .into_iter()
        .find_map(|push| Some((push, analyse(&network, push, &mics, 1.0)?)))
        .ok_or_else(|| PatchError::new("no spring holds a free mass in place, so nothing can vibrate"))?;
    let swing = if std::ptr::eq(push, &impulses) { response.swing } else { DEFAULT_SWING * length };
    let full_scale = patch.full_scale.unwrap_or(swing / DEFAULT_PEAK);

    let mut coefficients = Coefficients {
        links: links(&network),
        bodies: (network.inverse_masses.iter().zip(network.stiffness_sums()))
            .map(|(&inverse_mass, sum)| Body { inverse_mass: inverse_mass as f32, stiffness: sum as f32 })
            .collect(),
        pickups: pickups(patch, &mics, full_scale),
        fundamental: response.fundamental,
        damping: patch.damping,
        internal_friction: patch.internal_friction,
        decay_tracking: patch.decay_tracking,
    };
    let axis = row::axis(&network);
    if axis.is_none() {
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
    let has_fast_kernels = cfg!(feature = "fast-kernels");
    let pleats = if has_fast_kernels {
        pleats::pleats(&mut coefficients.links, patch.masses.len())
    } else {
        Vec::new()
    };
    Ok(Program {
        pleats,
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
        mallets: (network.pushes.iter().zip(&impulses))
            .map(|(push, (_, impulse))| MalletHead {
                mass: push.mass as u32,
                impulse: impulse.as_vec3(),
                hardness: push.hardness as f32,
                noise: push.noise as f32,
            })
            .collect(),
        strike_energy: strike_energy as f32,
        silent_energy: (lightest * (response.fundamental * SILENCE * full_scale / loudest).powi(2) / 2.0)
            as f32,
        full_scale: full_scale as f32,
    })
}

fn aim_mics(patch: &Patch, network: &Network) -> Result<Vec<Probe>, PatchError> {
    (patch.mics.iter().zip(&network.heard).enumerate())
        .map(|(index, (mic, &mass))| {
            match (DVec3::from(mic.position) - network.positions[mass]).try_normalize() {
                Some(direction) => Ok((mass, direction)),
                None => {
                    Err(Place::Item("mics", index)
                        .error(format_args!("sits on its mass, so it points nowhere")))
                }
            }
        })
        .collect()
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

fn pickups(patch: &Patch, mics: &[Probe], full_scale: f64) -> Vec<Pickup> {
    let mut pickups = Vec::new();
    for (mic, &(mass, direction)) in patch.mics.iter().zip(mics) {
        let weight = (direction * mic.gain / full_scale).as_vec3();
        for channel in mic.channel.map_or(0..=1, |channel| channel..=channel) {
            pickups.push(Pickup { mass: mass as u32, channel, weight });
        }
    }
    // The kernels count their steps by what is heard, so a patch with no microphone gets a deaf one.
    if pickups.is_empty() {
        pickups.push(Pickup { mass: 0, channel: 0, weight: Vec3::ZERO });
    }
    pickups
}

/// The largest dashpot, per unit of stiffness, that leaves the patch's stated decay true.
fn allowed_dashpot_seconds(
    patch: &Patch,
    network: &Network,
    push: &[Probe],
    mics: &[Probe],
    response: &Response,
) -> f64 {
    const NUDGE: f64 = 1e-3;
    let square = response.fundamental.powi(2);
    let stiffened =
        analyse(network, push, mics, 1.0 + NUDGE).map_or(square, |nudged| nudged.fundamental.powi(2));
    let from_stretching = ((stiffened - square) / NUDGE).max(1e-9 * square);
    DASHPOT_SHARE * (2.0 * patch.damping + patch.internal_friction * square) / from_stretching
}
