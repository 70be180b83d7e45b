//! Designs a string of beads with chosen partials.
//!
//! Equal beads give flat upper partials: with sixteen of them the eighth is 158 cents out. But for any
//! list of frequencies there is exactly one mirror-symmetric string that has them, and the Lanczos
//! process finds it.

use std::f64::consts::TAU;

use super::names::bead_id;
use crate::patch::{Mass, Patch, Spring};

const TOTAL_KILOGRAMS: f64 = 0.01;
const LENGTH_METRES: f64 = 2.0;
/// Each spring's rest length over its span. Tauter springs keep loud notes closer to pitch.
const SLACK: f64 = 0.4;

/// A taut string whose sideways modes are exactly `pitch_hz` times each of `partials`.
///
/// It has one bead for each partial, sized and spaced to suit, and lies along x from -1 to 1. Its masses are "left",
/// then "bead 1" and onwards, then "right". It has no damping, exciter or microphone.
///
/// The partials must be positive and all different, or the patch will not compile.
///
/// # Panics
/// If there are no partials.
pub fn beaded_string(name: &str, pitch_hz: f64, partials: &[f64]) -> Patch {
    let chain = Chain::tuned_to(pitch_hz, partials);
    // One tension runs through the string, so a spring resists sideways motion as 1 / its span.
    let tension = LENGTH_METRES / chain.stiffnesses.iter().map(|stiffness| 1.0 / stiffness).sum::<f64>();
    let mut patch = Patch::new(name);
    patch.masses.push(Mass::anchor("left", [-LENGTH_METRES / 2.0, 0.0, 0.0]));
    for (index, sideways) in chain.stiffnesses.iter().enumerate() {
        let span = tension / sideways;
        let previous = &patch.masses[index];
        let next = match chain.masses.get(index) {
            Some(&mass) => Mass::free(&bead_id(index + 1), [previous.position[0] + span, 0.0, 0.0], mass),
            None => Mass::anchor("right", [LENGTH_METRES / 2.0, 0.0, 0.0]),
        };
        let spring = Spring::new(&previous.id, &next.id, sideways / (1.0 - SLACK));
        patch.springs.push(spring.with_rest_length(SLACK * span));
        patch.masses.push(next);
    }
    patch
}

/// Masses that move in one dimension, between two walls. There is one more spring than there are masses.
struct Chain {
    masses: Vec<f64>,
    stiffnesses: Vec<f64>,
}

impl Chain {
    fn tuned_to(pitch_hz: f64, partials: &[f64]) -> Self {
        let squares: Vec<f64> = partials.iter().map(|partial| partial * partial).collect();
        let mut chain = Self::with_squared_frequencies(&squares);
        let mass_scale = TOTAL_KILOGRAMS / chain.masses.iter().sum::<f64>();
        for mass in &mut chain.masses {
            *mass *= mass_scale;
        }
        for stiffness in &mut chain.stiffnesses {
            *stiffness *= mass_scale * (TAU * pitch_hz).powi(2);
        }
        chain
    }

    fn with_squared_frequencies(squares: &[f64]) -> Self {
        let count = squares.len();
        // `shapes[bead][mode]` is the bead's motion in that mode, scaled by the root of its mass.
        let mut shapes = vec![first_bead_motions(squares)];
        let mut couplings = Vec::new();
        for bead in 1..count {
            let mut next: Vec<f64> =
                shapes[bead - 1].iter().zip(squares).map(|(part, square)| -part * square).collect();
            for earlier in &shapes {
                let overlap: f64 = next.iter().zip(earlier).map(|(a, b)| a * b).sum();
                for (part, earlier) in next.iter_mut().zip(earlier) {
                    *part -= overlap * earlier;
                }
            }
            couplings.push(normalise(&mut next));
            shapes.push(next);
        }

        // Shifting every bead alike strains only the two end springs, which gives the roots of the masses.
        let from_ends = |mode: usize| (shapes[0][mode] + shapes[count - 1][mode]) / squares[mode];
        let roots: Vec<f64> =
            shapes.iter().map(|shape| (0..count).map(|mode| shape[mode] * from_ends(mode)).sum()).collect();
        let mut stiffnesses = vec![roots[0]];
        for (coupling, pair) in couplings.iter().zip(roots.windows(2)) {
            stiffnesses.push(coupling * pair[0] * pair[1]);
        }
        stiffnesses.push(roots[count - 1]);
        Self { masses: roots.iter().map(|root| root * root).collect(), stiffnesses }
    }
}

/// In a mirror-symmetric chain, the frequencies alone fix how far the first bead moves in each mode.
fn first_bead_motions(squares: &[f64]) -> Vec<f64> {
    let mut motions = Vec::new();
    for (mode, square) in squares.iter().enumerate() {
        let others = (0..squares.len()).filter(|&other| other != mode);
        let gaps: f64 = others.map(|other| (square - squares[other]).abs()).product();
        motions.push(gaps.powf(-0.5));
    }
    normalise(&mut motions);
    motions
}

/// Returns the length that the vector had.
fn normalise(vector: &mut [f64]) -> f64 {
    let length = vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    for part in vector {
        *part /= length;
    }
    length
}
