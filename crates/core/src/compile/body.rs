//! Parts a patch into what each voice has a copy of, and the body that all share.

use glam::DVec3;

use super::error::{Cause, PatchError, Place};
use super::network::{Coupling, Network, Probe};
use crate::patch::Patch;

/// Checks that the strings and the body meet at the bridge, and nowhere else.
pub(super) fn check(patch: &Patch, network: &Network, coupling: &Coupling) -> Result<(), PatchError> {
    let place = Place::Section("body");
    let id = |mass: usize| patch.masses[mass].id.as_str().into();
    if network.bridge().is_some() {
        return Err(place.error(Cause::BodyWithStrings));
    }
    if network.is_free(coupling.bridge) {
        return Err(place.error(Cause::LooseBridge(id(coupling.bridge))).in_field("bridge"));
    }
    if !network.is_free(coupling.push.mass) {
        return Err(place.error(Cause::FixedBody(id(coupling.push.mass))).in_field("mass"));
    }
    for (index, push) in network.pushes.iter().enumerate() {
        if coupling.is_in_body[push.mass] {
            return Err(Place::Item("exciters", index)
                .error(Cause::StruckBody(id(push.mass)))
                .in_field("mass"));
        }
    }
    if bridge_neighbours(network, coupling).next().is_none() {
        return Err(place.error(Cause::BareBridge(id(coupling.bridge))).in_field("bridge"));
    }
    Ok(())
}

/// The springs from the bridge to the voice's free masses, each as its index and the mass at its other end.
fn bridge_neighbours<'a>(
    network: &'a Network,
    coupling: &'a Coupling,
) -> impl Iterator<Item = (usize, usize)> + 'a {
    network.edges.iter().enumerate().filter_map(|(index, edge)| {
        let end = edge.ends.iter().position(|&end| end == coupling.bridge)?;
        let other = edge.ends[1 - end];
        (network.is_free(other) && !coupling.is_in_body[other]).then_some((index, other))
    })
}

/// Takes the body out of a settled network and returns it, if there is one. Both keep every mass, so that indices
/// stay the same, but each has the other's masses as bare anchors.
pub(super) fn split_off(network: &mut Network) -> Option<Network> {
    let is_in_body = network.coupling.as_ref()?.is_in_body.clone();
    let mut body = network.clone();
    keep_only(&mut body, &|mass| is_in_body[mass]);
    keep_only(network, &|mass| !is_in_body[mass]);
    Some(body)
}

fn keep_only(network: &mut Network, is_kept: &dyn Fn(usize) -> bool) {
    for mass in (0..network.positions.len()).filter(|&mass| !is_kept(mass)) {
        network.inverse_masses[mass] = 0.0;
        network.dampings[mass] = DVec3::ZERO;
    }
    for edges in [&mut network.edges, &mut network.contacts] {
        edges.retain(|edge| edge.ends.iter().any(|&end| network.inverse_masses[end] > 0.0));
    }
}

/// The force on the bridge, as a microphone would measure it: newtons for each metre that its neighbours move.
pub(super) fn bridge_force(network: &Network) -> Option<Vec<Probe>> {
    let coupling = network.coupling.as_ref()?;
    let probes = bridge_neighbours(network, coupling).map(|(edge, mass)| Probe {
        mass,
        vector: network.tangent_stiffness(&network.edges[edge]).force(coupling.push.vector),
    });
    Some(probes.collect())
}
