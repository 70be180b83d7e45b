//! The springs, contacts and masses of a settled network, in the form that the engine steps.

use super::network::{Edge, Network, PushKind};
use super::pitch::Sounding;
use super::response::analyse;
use crate::patch::Patch;
use crate::program::{Coefficients, Contact, Link, Pickup, PointMass};

/// The damping ratio that dashpots give the fastest mode. Without them, violent motion pumps it up.
const DASHPOT_RATIO: f64 = 0.01;
/// The most that dashpots may add to the decay rate of the fundamental, as a share of that rate.
const DASHPOT_SHARE: f64 = 0.01;
/// The share by which the springs are stiffened along their length, to see how far the pitch follows.
const TRIAL_STIFFENING: f64 = 1e-3;
/// The fewest steps in a period of the note, for a bow and for the springs that are stepped beside modes. With these
/// the presets' aliases stay under -60 dB.
const BOW_STEPS: f64 = 320.0;
const CONTACT_STEPS: f64 = 192.0;
const STRETCH_STEPS: f64 = 64.0;

/// The coefficients with no dashpots. `fundamental` is in rad/s.
pub(super) fn coefficients(
    patch: &Patch,
    network: &Network,
    pickups: Vec<Pickup>,
    fundamental: f64,
    is_modal: bool,
) -> Coefficients {
    Coefficients {
        links: network.edges.iter().map(|edge| link(network, edge)).collect(),
        contacts: contacts(network, is_modal),
        point_masses: point_masses(network),
        pickups,
        fundamental,
        damping: patch.damping,
        internal_friction: patch.internal_friction,
        decay_tracking: patch.decay_tracking,
        is_modal,
        steps_per_period: steps_per_period(network, is_modal),
    }
}

fn steps_per_period(network: &Network, is_modal: bool) -> f64 {
    let any_is_stepped = |edges: &[Edge]| is_modal && edges.iter().any(|edge| edge.is_stepped);
    if network.pushes.iter().any(|push| matches!(push.kind, PushKind::Bow { .. })) {
        BOW_STEPS
    } else if any_is_stepped(&network.contacts) {
        CONTACT_STEPS
    } else if any_is_stepped(&network.edges) {
        STRETCH_STEPS
    } else {
        0.0
    }
}

/// The ordinary springs that are stepped beside the modes.
pub(super) fn stepped_links(network: &Network) -> Vec<Link> {
    let stepped = network.edges.iter().filter(|edge| edge.is_stepped && !edge.is_contact);
    stepped.map(|edge| link(network, edge)).collect()
}

/// Gives each spring a dashpot in proportion to its stiffness, small enough to leave the patch's stated decay true.
pub(super) fn add_dashpots(coefficients: &mut Coefficients, network: &Network, sounding: &Sounding) {
    // A dashpot acts only along its spring, so it damps the fundamental only as far as that stretches the springs.
    let square = sounding.response.fundamental.powi(2);
    let stiffened = analyse(network, &sounding.push, &sounding.mics, 1.0 + TRIAL_STIFFENING);
    let stiffened_square = stiffened.map_or(square, |response| response.fundamental.powi(2));
    let from_stretching = ((stiffened_square - square) / TRIAL_STIFFENING).max(1e-9 * square);

    let doubled_decay_rate = 2.0 * coefficients.damping + coefficients.internal_friction * square;
    let allowed_seconds = DASHPOT_SHARE * doubled_decay_rate / from_stretching;
    let seconds = allowed_seconds.min(2.0 * DASHPOT_RATIO / coefficients.top_frequency());
    for (link, edge) in coefficients.links.iter_mut().zip(&network.edges) {
        link.dashpot = (seconds * edge.stiffness) as f32;
    }
}

fn link(network: &Network, edge: &Edge) -> Link {
    let span = network.span(edge);
    let stiffness = network.tangent_stiffness(edge);
    Link {
        ends: edge.ends.map(|end| end as u32),
        span: span.as_vec3(),
        length: span.length() as f32,
        transverse: stiffness.transverse as f32,
        axial: stiffness.axial as f32,
        dashpot: 0.0,
        friction: edge.friction as f32,
    }
}

/// Modes leave out all contacts but the stepped ones.
fn contacts(network: &Network, is_modal: bool) -> Vec<Contact> {
    let mut contacts = Vec::with_capacity(network.contacts.len());
    for edge in network.contacts.iter().filter(|edge| edge.is_stepped || !is_modal) {
        let span = network.span(edge);
        let is_pressed = network.is_pressed(edge);
        let gap = span.length() - edge.rest_length;
        contacts.push(Contact {
            ends: edge.ends.map(|end| end as u32),
            span: span.as_vec3(),
            gap: if is_pressed { gap } else { gap.max(0.0) } as f32,
            stiffness: edge.stiffness as f32,
            is_link: is_pressed,
            friction: edge.friction as f32,
        });
    }
    contacts
}

fn point_masses(network: &Network) -> Vec<PointMass> {
    let mut masses = Vec::with_capacity(network.positions.len());
    for (mass, stiffness) in network.stiffness_sums().into_iter().enumerate() {
        masses.push(PointMass {
            inverse_mass: network.inverse_masses[mass] as f32,
            stiffness: stiffness as f32,
            damping: network.dampings[mass].as_vec3(),
        });
    }
    masses
}
