//! Finds the shape in which all forces balance. The engine's force formula is exact only about it.

use glam::DVec3;

use super::PatchError;
use super::error::Place;
use super::network::Network;
use crate::FULL;

/// No mass may be left wanting to move further than this share of a spring's length.
const TOLERANCE: f64 = 1e-11;
const MAX_SPRING_UPDATES: usize = 100_000_000;
const MAX_STEPS: usize = 500_000;
const SHORTEST_SPAN_METRES: f64 = 1e-6;

/// Lets the network swing, and stops it dead whenever it begins to climb (kinetic damping).
pub(super) fn settle(network: &mut Network) -> Result<(), PatchError> {
    // Pretend masses in proportion to stiffness make a step of 1 stable and equally quick everywhere.
    let mobility: Vec<f64> = (network.stiffness_sums().iter().zip(&network.inverse_masses))
        .map(|(&stiffness, &inverse_mass)| if stiffness * inverse_mass > 0.0 { 1.0 / stiffness } else { 0.0 })
        .collect();
    let reach = network.positions.iter().map(|position| position.abs().max_element()).fold(0.0, f64::max);
    let tolerance = (TOLERANCE * network.mean_spring_length()).max(16.0 * f64::EPSILON * reach);
    let mut velocities = vec![DVec3::ZERO; mobility.len()];
    let mut forces = velocities.clone();
    let weight = |&inverse: &f64| if FULL && inverse > 0.0 { network.gravity / inverse } else { DVec3::ZERO };
    let weights: Vec<DVec3> = network.inverse_masses.iter().map(weight).collect();

    for _ in 0..MAX_STEPS.min(MAX_SPRING_UPDATES / network.edges.len()) {
        forces.copy_from_slice(&weights);
        for edge in &network.edges {
            let span = network.span(edge);
            if FULL && edge.is_contact && span.length() > edge.rest_length {
                continue;
            }
            let force = edge.stiffness * (span - edge.rest_length * span.normalize_or_zero());
            forces[edge.ends[0]] += force;
            forces[edge.ends[1]] -= force;
        }
        if forces.iter().zip(&mobility).all(|(force, mobility)| force.length() * mobility <= tolerance) {
            check_spans(network)?;
            sort_out_contacts(network);
            return Ok(());
        }
        if forces.iter().zip(&velocities).map(|(force, velocity)| force.dot(*velocity)).sum::<f64>() < 0.0 {
            velocities.fill(DVec3::ZERO);
        }
        for (index, position) in network.positions.iter_mut().enumerate() {
            velocities[index] += 0.5 * mobility[index] * forces[index];
            *position += velocities[index];
        }
    }
    Err(PatchError::new("the springs do not settle into a rest shape; place the masses nearer to one"))
}

fn check_spans(network: &Network) -> Result<(), PatchError> {
    match network.edges.iter().position(|edge| network.span(edge).length() < SHORTEST_SPAN_METRES) {
        Some(index) => Err(Place::Item("springs", index).error(format_args!("both ends rest in one place"))),
        None => Ok(()),
    }
}

/// A contact that only just touches counts as open.
fn sort_out_contacts(network: &mut Network) {
    if FULL {
        network.contacts = network.edges.iter().filter(|edge| edge.is_contact).cloned().collect();
        let edges = std::mem::take(&mut network.edges);
        network.edges =
            edges.into_iter().filter(|edge| !edge.is_contact || network.is_pressed(edge)).collect();
    }
}
