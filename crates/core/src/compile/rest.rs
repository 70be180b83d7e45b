//! Finds the shape in which all forces balance. The engine's force formula is exact only about that shape.

use glam::DVec3;

use super::error::{Cause, PatchError, Place};
use super::network::Network;
use crate::patch::Patch;

/// No mass may be left wanting to move further than this share of a spring's length.
const TOLERANCE: f64 = 1e-11;
const MAX_SPRING_UPDATES: usize = 100_000_000;
const MAX_STEPS: usize = 500_000;
/// Relaxing finds which way the shape is going. If it is still going after this many spring updates, a shortcut takes over.
const UPDATES_BEFORE_SHORTCUT: usize = 2_000_000;
const SHORTEST_SPAN_METRES: f64 = 1e-6;

/// Moves the masses to their rest shape, and takes the contacts that are open there out of the edges.
pub(super) fn settle(patch: &Patch, network: &mut Network) -> Result<(), PatchError> {
    if network.edges.is_empty() {
        return Err(Place::Patch.error(Cause::NothingHolds));
    }
    if network.gravity != DVec3::ZERO
        && let Some(&mass) = network.unanchored().first()
    {
        return Err(
            Place::Item("masses", mass).error(Cause::FallsFreely(patch.masses[mass].id.as_str().into()))
        );
    }
    relax(network)?;
    if let Some(index) =
        network.edges.iter().position(|edge| network.span(edge).length() < SHORTEST_SPAN_METRES)
    {
        return Err(Place::Item("springs", index).error(Cause::ZeroSpan));
    }
    network.contacts = network.edges.iter().filter(|edge| edge.is_contact).cloned().collect();
    let mut edges = std::mem::take(&mut network.edges);
    edges.retain(|edge| !edge.is_contact || network.is_pressed(edge));
    network.edges = edges;
    Ok(())
}

/// Dynamic relaxation with kinetic damping: lets the network swing, and stops it dead whenever it begins to climb.
fn relax(network: &mut Network) -> Result<(), PatchError> {
    // Pretend masses in proportion to stiffness make a step of 1 stable and equally quick everywhere.
    let mut mobilities = vec![0.0; network.positions.len()];
    for (mass, stiffness) in network.stiffness_sums().into_iter().enumerate() {
        if stiffness * network.inverse_masses[mass] > 0.0 {
            mobilities[mass] = 1.0 / stiffness;
        }
    }
    // Far from the origin, rounding sets the limit.
    let farthest = network.positions.iter().map(|position| position.abs().max_element()).fold(0.0, f64::max);
    let tolerance = (TOLERANCE * network.mean_spring_length()).max(16.0 * f64::EPSILON * farthest);

    let mut velocities = vec![DVec3::ZERO; network.positions.len()];
    let is_balanced = |forces: &[DVec3]| {
        forces.iter().zip(&mobilities).all(|(force, mobility)| force.length() * mobility <= tolerance)
    };
    let mut forces = velocities.clone();
    for step in 0..MAX_STEPS.min(MAX_SPRING_UPDATES / network.edges.len()) {
        if step == UPDATES_BEFORE_SHORTCUT / network.edges.len()
            && let Some(shortcuts) = network.shortcuts
        {
            (shortcuts.settle)(network, &is_balanced);
        }
        network.find_forces(&mut forces);
        if is_balanced(&forces) {
            return Ok(());
        }
        let power: f64 = forces.iter().zip(&velocities).map(|(force, velocity)| force.dot(*velocity)).sum();
        if power < 0.0 {
            velocities.fill(DVec3::ZERO);
        }
        for (mass, position) in network.positions.iter_mut().enumerate() {
            velocities[mass] += 0.5 * mobilities[mass] * forces[mass];
            *position += velocities[mass];
        }
    }
    Err(Place::Patch.error(Cause::NoRestShape))
}
