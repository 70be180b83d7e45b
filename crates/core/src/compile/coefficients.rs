//! The springs, contacts and masses of a settled network, in the form that the engine steps.

use super::network::{Network, Probe};
use super::response::analyse;
use crate::patch::Patch;
use crate::program::{Body, Coefficients, Contact, Link, Pickup};

/// The damping ratio that dashpots give the fastest mode. Without them, violent motion pumps it up.
const DASHPOT_RATIO: f64 = 0.01;
/// The most that dashpots may add to the decay rate of the fundamental, as a share of that rate.
const DASHPOT_SHARE: f64 = 0.01;
/// The share by which the springs are stiffened along their length, to see how far the pitch follows.
const TRIAL_STIFFENING: f64 = 1e-3;

/// The coefficients with no dashpots. `fundamental` is in rad/s.
pub(super) fn coefficients(
    patch: &Patch,
    network: &Network,
    pickups: Vec<Pickup>,
    fundamental: f64,
    is_modal: bool,
) -> Coefficients {
    Coefficients {
        links: links(network),
        contacts: if is_modal { Vec::new() } else { contacts(network) },
        bodies: bodies(network),
        pickups,
        fundamental,
        damping: patch.damping,
        internal_friction: patch.internal_friction,
        decay_tracking: patch.decay_tracking,
        is_modal,
    }
}

/// Gives each spring a dashpot in proportion to its stiffness, small enough to leave the patch's stated decay true.
/// `push` and `mics` are those that the fundamental was found with.
pub(super) fn add_dashpots(
    coefficients: &mut Coefficients,
    network: &Network,
    push: &[Probe],
    mics: &[Vec<Probe>],
) {
    // A dashpot acts only along its spring, so it damps the fundamental only as far as that stretches the springs.
    let square = coefficients.fundamental.powi(2);
    let stiffened = analyse(network, push, mics, 1.0 + TRIAL_STIFFENING);
    let stiffened_square = stiffened.map_or(square, |response| response.fundamental.powi(2));
    let from_stretching = ((stiffened_square - square) / TRIAL_STIFFENING).max(1e-9 * square);

    let doubled_decay_rate = 2.0 * coefficients.damping + coefficients.internal_friction * square;
    let allowed_seconds = DASHPOT_SHARE * doubled_decay_rate / from_stretching;
    let seconds = allowed_seconds.min(2.0 * DASHPOT_RATIO / coefficients.top_frequency());
    for (link, edge) in coefficients.links.iter_mut().zip(&network.edges) {
        link.dashpot = (seconds * edge.stiffness) as f32;
    }
}

fn links(network: &Network) -> Vec<Link> {
    let mut links = Vec::with_capacity(network.edges.len());
    for edge in &network.edges {
        let span = network.span(edge);
        let stiffness = network.tangent_stiffness(edge);
        links.push(Link {
            ends: edge.ends.map(|end| end as u32),
            span: span.as_vec3(),
            length: span.length() as f32,
            transverse: stiffness.transverse as f32,
            axial: stiffness.axial as f32,
            dashpot: 0.0,
        });
    }
    links
}

fn contacts(network: &Network) -> Vec<Contact> {
    let mut contacts = Vec::with_capacity(network.contacts.len());
    for edge in &network.contacts {
        let span = network.span(edge);
        let is_pressed = network.is_pressed(edge);
        let gap = span.length() - edge.rest_length;
        contacts.push(Contact {
            ends: edge.ends.map(|end| end as u32),
            span: span.as_vec3(),
            gap: if is_pressed { gap } else { gap.max(0.0) } as f32,
            stiffness: edge.stiffness as f32,
            is_link: is_pressed,
        });
    }
    contacts
}

fn bodies(network: &Network) -> Vec<Body> {
    let masses = network.inverse_masses.iter().zip(network.stiffness_sums());
    masses
        .map(|(&inverse_mass, sum)| Body { inverse_mass: inverse_mass as f32, stiffness: sum as f32 })
        .collect()
}
