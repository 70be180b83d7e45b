//! Finds the patches that the cheapest kernel can play: masses in a row, moving along it.

use glam::DVec3;

use super::network::Network;
use crate::program::Row;

/// Repeated and noisy strikes can build up to about this many times the energy of one.
const ENERGY_MARGIN: f64 = 8.0;

/// The order of the masses, if the springs join them all one after another.
pub(super) fn row(network: &Network) -> Option<Row> {
    let mut attached = vec![Vec::new(); network.positions.len()];
    for (index, edge) in network.edges.iter().enumerate() {
        for end in edge.ends {
            attached[end].push(index as u32);
        }
    }
    let start = attached.iter().position(|springs| springs.len() == 1)?;
    let mut row = Row { masses: vec![start as u32], links: Vec::new() };
    let mut mass = start;
    while let Some(&link) = attached[mass].iter().find(|&link| Some(link) != row.links.last()) {
        let [from, to] = network.edges[link as usize].ends;
        mass = if mass == from { to } else { from };
        if attached[mass].len() > 2 {
            return None;
        }
        row.masses.push(mass as u32);
        row.links.push(link);
    }
    (row.masses.len() == attached.len()).then_some(row)
}

/// The line that all springs and pushes lie along. Such a patch is linear, and cannot pump up its own modes.
pub(super) fn axis(network: &Network) -> Option<DVec3> {
    let axis = network.span(&network.edges[0]).normalize();
    let spans = network.edges.iter().map(|edge| network.span(edge).normalize());
    let mut directions = spans.chain(network.pushes.iter().map(|push| push.direction));
    directions.all(|direction| direction.cross(axis).length() < 1e-9).then_some(axis)
}

/// Whether strikes are too weak to push one mass through the next, which would end the linearity.
pub(super) fn keeps_its_order(network: &Network, strike_energy: f64) -> bool {
    let most = ENERGY_MARGIN * strike_energy * network.pushes.len() as f64;
    network.edges.iter().all(|edge| edge.stiffness * network.span(edge).length_squared() / 2.0 > most)
}
