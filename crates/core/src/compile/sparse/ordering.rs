//! The order in which to eliminate the free masses.
//!
//! Eliminating a mass couples all its neighbours to each other. So the mass with the fewest neighbours always goes next,
//! which is the method of minimum degree.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::compile::network::Network;

/// The most pairs of neighbours that may be coupled in all. Factorising takes about a second then.
const MOST_WORK: usize = 60_000_000;
/// The place of an anchor, which is not eliminated.
pub(super) const NOWHERE: u32 = u32::MAX;

pub struct Ordering {
    pub(super) masses: Vec<u32>,
    /// Each mass's place among those.
    pub(super) places: Vec<u32>,
    /// For each place, the later places that it is coupled to, in rising order.
    pub(super) couplings: Vec<Vec<u32>>,
}

impl Ordering {
    /// `None` if the network is so tangled that solving it directly would be the slower way.
    pub(in crate::compile) fn of(network: &Network) -> Option<Self> {
        let count = network.positions.len();
        let mut neighbours: Vec<Vec<u32>> = vec![Vec::new(); count];
        for [from, to] in network
            .edges
            .iter()
            .map(|edge| edge.ends)
            .filter(|ends| ends.iter().all(|&end| network.is_free(end)))
        {
            for (near, far) in [(from, to as u32), (to, from as u32)] {
                if let Err(place) = neighbours[near].binary_search(&far) {
                    neighbours[near].insert(place, far);
                }
            }
        }

        // A mass is queued again whenever its degree changes, and an entry that is out of date is skipped.
        let entry = |mass: usize, neighbours: &[Vec<u32>]| Reverse((neighbours[mass].len(), mass));
        let mut queue: BinaryHeap<_> =
            (0..count).filter(|&mass| network.is_free(mass)).map(|mass| entry(mass, &neighbours)).collect();
        let mut ordering = Self { masses: Vec::new(), places: vec![NOWHERE; count], couplings: Vec::new() };
        let mut work = 0;
        while let Some(Reverse((degree, mass))) = queue.pop() {
            if ordering.places[mass] != NOWHERE || degree != neighbours[mass].len() {
                continue;
            }
            work += degree * degree / 2;
            if work > MOST_WORK {
                return None;
            }
            let coupled = std::mem::take(&mut neighbours[mass]);
            for &other in &coupled {
                neighbours[other as usize] =
                    union_without(&neighbours[other as usize], &coupled, [mass as u32, other]);
                queue.push(entry(other as usize, &neighbours));
            }
            ordering.places[mass] = ordering.masses.len() as u32;
            ordering.masses.push(mass as u32);
            ordering.couplings.push(coupled);
        }
        for coupled in &mut ordering.couplings {
            for mass in coupled.iter_mut() {
                *mass = ordering.places[*mass as usize];
            }
            coupled.sort_unstable();
        }
        Some(ordering)
    }
}

/// Both lists rise, and so does the result.
fn union_without(mut a: &[u32], mut b: &[u32], left_out: [u32; 2]) -> Vec<u32> {
    let mut union = Vec::with_capacity(a.len() + b.len());
    while let (Some(&in_a), Some(&in_b)) = (a.first(), b.first()) {
        union.push(in_a.min(in_b));
        a = &a[usize::from(in_a <= in_b)..];
        b = &b[usize::from(in_b <= in_a)..];
    }
    union.extend_from_slice(a);
    union.extend_from_slice(b);
    union.retain(|mass| !left_out.contains(mass));
    union
}
