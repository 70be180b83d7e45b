//! What each microphone hears: a sum over some masses of their displacement, each along its own weight.

use glam::{DVec3, Vec3};

use super::error::{Cause, PatchError, Place};
use super::network::{Network, Probe};
use crate::patch::{Patch, Sense};
use crate::program::Pickup;
use crate::rigid::Rigid;

/// Returns the terms of each microphone's sum. With a support, none of them hears the body drift or turn.
pub(super) fn aim(
    patch: &Patch,
    network: &Network,
    support: Option<&Rigid>,
) -> Result<Vec<Vec<Probe>>, PatchError> {
    let moves = |mass: usize| network.is_free(mass) || network.is_in_body(mass);
    let mut mics = Vec::new();
    for (index, (mic, &mass)) in patch.mics.iter().zip(&network.mic_masses).enumerate() {
        let place = Place::Item("mics", index);
        let position = DVec3::from(mic.position);
        let Some(direction) = (position - network.positions[mass]).try_normalize() else {
            return Err(place.error(Cause::MicOnMass));
        };
        if !mic.surface && support.is_none() {
            mics.push(vec![Probe { mass, vector: direction }]);
            continue;
        }

        let mut weights = vec![Vec3::ZERO; network.positions.len()];
        if mic.surface {
            weights = surface_weights(&network.positions, &network.faces, position);
            if weights.iter().all(|weight| *weight == Vec3::ZERO) {
                return Err(place.error(Cause::NoFaceInView));
            }
        } else {
            weights[mass] = direction.as_vec3();
        }
        if let Some(support) = support {
            support.remove_from_weights(&mut weights);
        }
        let probes =
            weights.iter().enumerate().map(|(mass, weight)| Probe { mass, vector: weight.as_dvec3() });
        mics.push(probes.filter(|probe| probe.vector != DVec3::ZERO && moves(probe.mass)).collect());
    }
    Ok(mics)
}

/// The weight of each mass for a listener who hears the faces: each face's mean displacement along its normal, times
/// its area, and less from a face that is far or turned aside. The weights' lengths add up to at most 1.
///
/// A plain sum over a closed surface would measure only its change of volume, which bending does not cause.
pub(crate) fn surface_weights(positions: &[DVec3], faces: &[[usize; 3]], listener: DVec3) -> Vec<Vec3> {
    let mut weights = vec![DVec3::ZERO; positions.len()];
    let mut total = 0.0;
    for face in faces {
        let [a, b, c] = face.map(|corner| positions[corner]);
        let (normal, doubled_area) = (b - a).cross(c - a).normalize_and_length();
        let (toward_listener, distance) = (listener - (a + b + c) / 3.0).normalize_and_length();
        let weight = doubled_area * normal.dot(toward_listener).max(0.0) / distance;
        if weight > 0.0 && weight.is_finite() {
            for &corner in face {
                weights[corner] += normal * weight;
            }
            total += 3.0 * weight;
        }
    }
    weights.into_iter().map(|weight| (weight / total.max(f64::MIN_POSITIVE)).as_vec3()).collect()
}

/// Scales each microphone's terms to sample units, and routes them to its channels.
///
/// Any terms beyond the patch's microphones are the force on a bridge. Its full scale is the force that would hold the
/// excited masses at `full_scale`, which give way by `compliance` metres for a newton.
pub(super) fn pickups(
    patch: &Patch,
    mics: &[Vec<Probe>],
    channels: usize,
    full_scale: f64,
    compliance: f64,
) -> Vec<Pickup> {
    let mut pickups = Vec::new();
    for (mic, probes) in patch.mics.iter().zip(mics) {
        for probe in probes {
            let weight = (probe.vector * mic.gain / full_scale).as_vec3();
            for track in mic.channels() {
                pickups.push(Pickup { mass: probe.mass as u32, track, weight, sense: mic.sense });
            }
        }
    }
    for probe in mics[patch.mics.len()..].iter().flatten() {
        pickups.push(Pickup {
            mass: probe.mass as u32,
            track: channels.next_multiple_of(2) as u8,
            weight: (probe.vector * compliance / full_scale).as_vec3(),
            sense: Sense::Displacement,
        });
    }
    // The kernels count their steps by what is heard, so a patch with no microphone gets a silent one.
    if pickups.is_empty() {
        pickups.push(Pickup { mass: 0, track: 0, weight: Vec3::ZERO, sense: Sense::Displacement });
    }
    pickups
}
