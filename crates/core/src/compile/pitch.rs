//! The first half of compiling: a patch at rest, and how it answers its exciters.

use glam::{DVec3, Vec3};

use super::error::{Cause, PatchError, Place};
use super::exciters::Calibrated;
use super::network::{Network, Probe, Shortcuts};
use super::read::read;
use super::response::{Response, analyse};
use super::shortcuts::DIRECT;
use super::{body, microphones, rest, row};
use crate::patch::Patch;
use crate::rigid::Rigid;

/// If this share of a blow's energy bends no spring, what it moves drifts about as far as the note swings.
const FLOPPY_SHARE: f64 = 1e-4;
/// Shaking a larger patch would double the time that it takes to compile.
const MOST_SPRINGS_SHAKEN: usize = 64;

/// A patch at rest.
pub(super) struct Parts {
    /// What each voice has a copy of.
    pub voice: Network,
    pub body: Option<Network>,
}

/// How a voice answers its exciters.
pub(super) struct Sounding<'a> {
    pub support: Option<Rigid>,
    pub exciters: Vec<Calibrated<'a>>,
    /// The impulses that stand in for the exciters.
    pub impulses: Vec<Probe>,
    /// What each microphone hears of the voice, and last of all the force on the bridge if there is a body.
    pub mics: Vec<Vec<Probe>>,
    /// What each microphone hears of the body.
    pub body_mics: Vec<Vec<Probe>>,
    /// The response that names the pitch, and the push that caused it.
    pub response: Response,
    pub push: Vec<Probe>,
    pub is_from_exciters: bool,
}

impl Parts {
    pub fn of(patch: &Patch) -> Result<Self, PatchError> {
        Self::with_shortcuts(patch, Some(&DIRECT))
    }

    pub fn with_shortcuts(patch: &Patch, shortcuts: Option<&'static Shortcuts>) -> Result<Self, PatchError> {
        let mut voice = Network { shortcuts, ..read(patch)? };
        rest::settle(patch, &mut voice)?;
        let body = body::split_off(&mut voice);
        Ok(Self { voice, body })
    }

    /// A patch whose exciters bend nothing can still be plucked by hand. It takes its pitch from a push at its
    /// microphones, or failing them from a push everywhere.
    pub fn sound(&self, patch: &Patch) -> Result<Sounding<'_>, PatchError> {
        let network = &self.voice;
        let support = support(patch, network);
        let mut mics = Vec::new();
        let mut body_mics = Vec::new();
        for probes in microphones::aim(patch, network, support.as_ref())? {
            let (on_body, on_voice) = probes.into_iter().partition(|probe| network.is_in_body(probe.mass));
            mics.push(on_voice);
            body_mics.push(on_body);
        }
        mics.extend(body::bridge_force(network));
        let exciters: Vec<Calibrated> =
            network.pushes.iter().map(|push| Calibrated::new(network, push)).collect();
        let impulses: Vec<Probe> = exciters.iter().map(Calibrated::equivalent_impulse).collect();

        for (push, is_from_exciters) in
            [(impulses.clone(), true), (mics.concat(), false), (scattered_push(network), false)]
        {
            if let Some(response) = analyse(network, &push, &mics, 1.0) {
                return Ok(Sounding {
                    support,
                    exciters,
                    impulses,
                    mics,
                    body_mics,
                    response,
                    push,
                    is_from_exciters,
                });
            }
        }
        Err(Place::Patch.error(Cause::NothingHolds))
    }
}

impl Sounding<'_> {
    /// Whether masses can drift, with no spring to bring them back. Where there are contacts, they are meant to rattle.
    pub fn is_floppy(&self, network: &Network) -> bool {
        if self.support.is_some() || !network.contacts.is_empty() {
            return false;
        }
        if self.response.free_share > FLOPPY_SHARE {
            return true;
        }
        // A push that bends every spring that it meets may still buckle a slack chain, unless that is dead straight.
        if network.edges.len() > MOST_SPRINGS_SHAKEN || row::axis(network).is_some() {
            return false;
        }
        let mut shake = scattered_push(network);
        if network.positions.iter().all(|position| position.z == network.positions[0].z) {
            for probe in &mut shake {
                probe.vector.z = 0.0;
            }
        }
        analyse(network, &shake, &[], 1.0).is_some_and(|response| response.free_share > FLOPPY_SHARE)
    }
}

/// Where each mass lies when all forces balance.
///
/// # Errors
/// If the patch is not well formed, or has no shape in which it can rest.
pub fn rest_positions(patch: &Patch) -> Result<Vec<DVec3>, PatchError> {
    Ok(Parts::of(patch)?.voice.positions)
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
