//! What compiling turns to when its plain methods would be slow. Each solves the network's equations directly.

use glam::DVec3;

use super::network::{IsBalanced, Network, Shortcuts, Solve, TangentStiffness};
use super::sparse::{Factors, Ordering};

pub(super) const DIRECT: Shortcuts = Shortcuts { settle, inverse };

const MOST_NEWTON_STEPS: usize = 150;
const MOST_HALVINGS: usize = 30;
/// Each mass is tied to its place by this share of its springs' stiffness, so that one that is free to drift stays put.
const GROUNDING: f64 = 1e-11;
/// A shape is unstable if it would buckle even with each mass tied to its place by this share.
const UNSTABLE_SHARE: f64 = 2e-8;

/// Whether squeezed springs would buckle it at the least touch. It is false where that would take too long to tell.
pub(super) fn is_unstable(network: &Network) -> bool {
    let springs: Vec<TangentStiffness> =
        network.edges.iter().map(|edge| network.tangent_stiffness(edge)).collect();
    if springs.iter().all(|spring| spring.transverse >= -GROUNDING * spring.axial) {
        return false;
    }
    let sums = network.stiffness_sums();
    let grounding = |mass: usize| if sums[mass] > 0.0 { UNSTABLE_SHARE * sums[mass] } else { 1.0 };
    Ordering::of(network)
        .is_some_and(|ordering| Factors::of(network, &ordering, &springs, &grounding).is_none())
}

/// The factors of the stiffness plus `shift` times the masses.
pub(super) fn shifted_factors(
    network: &Network,
    springs: &[TangentStiffness],
    shift: f64,
) -> Option<Factors> {
    Factors::of(network, &Ordering::of(network)?, springs, &|mass| shift / network.inverse_masses[mass])
}

fn inverse(network: &Network, springs: &[TangentStiffness], shift: f64) -> Option<Solve> {
    let factors = shifted_factors(network, springs, shift)?;
    let root = |scale: f64| if scale > 0.0 { scale.recip() } else { 0.0 };
    let roots: Vec<f64> = network.mass_scales().into_iter().map(root).collect();
    Some(Box::new(move |vector, sum| {
        let mut solution: Vec<DVec3> = vector.iter().zip(&roots).map(|(part, root)| *part * *root).collect();
        factors.solve(&mut solution);
        for ((sum, part), root) in sum.iter_mut().zip(solution).zip(&roots) {
            *sum += part * *root;
        }
    }))
}

fn settle(network: &mut Network, is_balanced: IsBalanced) {
    let start = network.positions.clone();
    if !settle_by_newton(network, is_balanced) {
        network.positions = start;
    }
}

/// Moves the masses until `is_balanced` says so of their forces, and returns whether it did.
fn settle_by_newton(network: &mut Network, is_balanced: IsBalanced) -> bool {
    let Some(ordering) = Ordering::of(network) else { return false };
    let sums = network.stiffness_sums();
    let grounding = |mass: usize| if sums[mass] > 0.0 { GROUNDING * sums[mass] } else { 1.0 };
    let mut forces = vec![DVec3::ZERO; sums.len()];
    network.find_forces(&mut forces);
    for _ in 0..MOST_NEWTON_STEPS {
        if is_balanced(&forces) {
            return true;
        }
        let mut springs: Vec<TangentStiffness> =
            network.edges.iter().map(|edge| network.tangent_stiffness(edge)).collect();
        for (spring, _) in springs
            .iter_mut()
            .zip(&network.edges)
            .filter(|(_, edge)| edge.is_contact && !network.is_pressed(edge))
        {
            (spring.transverse, spring.axial) = (0.0, 0.0);
        }
        // Where the shape is unstable, taking squeezed springs to be as much stretched gives a step that still goes downhill.
        let factors = Factors::of(network, &ordering, &springs, &grounding).or_else(|| {
            springs.iter_mut().for_each(|spring| spring.transverse = spring.transverse.abs());
            Factors::of(network, &ordering, &springs, &grounding)
        });
        let Some(factors) = factors else { return false };
        let mut step = forces.clone();
        factors.solve(&mut step);
        take_step(network, &step, &mut forces);
    }
    false
}

/// Goes as far along a step as does not much overshoot the lowest point on it, and finds the forces there.
fn take_step(network: &mut Network, step: &[DVec3], forces: &mut [DVec3]) {
    let downhill =
        |forces: &[DVec3]| forces.iter().zip(step).map(|(force, step)| force.dot(*step)).sum::<f64>();
    let (start, slope) = (network.positions.clone(), downhill(forces));
    let mut share = 1.0;
    for _ in 0..MOST_HALVINGS {
        for (position, (start, step)) in network.positions.iter_mut().zip(start.iter().zip(step)) {
            *position = start + share * step;
        }
        network.find_forces(forces);
        if downhill(forces) >= -slope {
            return;
        }
        share /= 2.0;
    }
}
