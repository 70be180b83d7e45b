//! Designs a string of beads with chosen partials.
//!
//! Equal beads give flat upper partials: with sixteen of them the eighth is 158 cents out. But for any
//! list of frequencies there is exactly one mirror-symmetric string that has them, and the Lanczos
//! process finds it.

use std::f64::consts::TAU;

use crate::{Mass, Patch, Spring};

const TOTAL_KILOGRAMS: f64 = 0.01;
/// Each spring's rest length over its span. Tauter springs keep loud notes closer to pitch.
const SLACK: f64 = 0.4;

/// A taut string along x from -1 to 1, whose sideways modes are `pitch_hz` times each of `partials`.
/// Its masses are "left", then "bead 1" and onwards, then "right".
pub fn beaded_string(name: &str, pitch_hz: f64, partials: &[f64]) -> Patch {
    let (masses, stiffnesses) = chain_tuned_to(pitch_hz, partials);
    // One tension runs through the string, so a spring resists sideways motion as 1 / its span.
    let tension = 2.0 / stiffnesses.iter().map(|stiffness| 1.0 / stiffness).sum::<f64>();
    thread(
        name,
        &masses,
        stiffnesses.iter().map(|sideways| (tension / sideways, sideways / (1.0 - SLACK), SLACK)),
    )
}

/// Like [`beaded_string`], but evenly spaced and relaxed, with those modes along its length.
pub fn beaded_rod(name: &str, pitch_hz: f64, partials: &[f64]) -> Patch {
    let (masses, stiffnesses) = chain_tuned_to(pitch_hz, partials);
    thread(
        name,
        &masses,
        stiffnesses.iter().map(|&stiffness| (2.0 / stiffnesses.len() as f64, stiffness, 1.0)),
    )
}

/// Each spring is given by its span, its stiffness, and its rest length over its span.
fn thread(name: &str, masses: &[f64], springs: impl Iterator<Item = (f64, f64, f64)>) -> Patch {
    let mut patch = Patch::new(name);
    patch.masses.push(Mass::anchor("left", [-1.0, 0.0, 0.0]));
    for (index, (span, stiffness, slack)) in springs.enumerate() {
        let previous = &patch.masses[index];
        let next = match masses.get(index) {
            Some(&mass) => {
                Mass::free(&format!("bead {}", index + 1), [previous.position[0] + span, 0.0, 0.0], mass)
            }
            None => Mass::anchor("right", [1.0, 0.0, 0.0]),
        };
        patch.springs.push(Spring::new(&previous.id, &next.id, stiffness).with_rest_length(slack * span));
        patch.masses.push(next);
    }
    patch
}

fn chain_tuned_to(pitch_hz: f64, partials: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let squares: Vec<f64> = partials.iter().map(|partial| partial * partial).collect();
    let (mut masses, mut stiffnesses) = chain_with(&squares);
    let kilograms = TOTAL_KILOGRAMS / masses.iter().sum::<f64>();
    masses.iter_mut().for_each(|mass| *mass *= kilograms);
    stiffnesses.iter_mut().for_each(|stiffness| *stiffness *= kilograms * (TAU * pitch_hz).powi(2));
    (masses, stiffnesses)
}

/// The masses and the (one more) stiffnesses of the symmetric chain with these squared frequencies.
fn chain_with(squares: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let count = squares.len();
    let gaps = |mode: usize| -> f64 {
        (0..count)
            .filter(|&other| other != mode)
            .map(|other| (squares[mode] - squares[other]).abs())
            .product()
    };
    // `shapes[bead][mode]`, scaled by the root of the bead's mass. Symmetry fixes the first row.
    let mut shapes = vec![normalised((0..count).map(|mode| gaps(mode).powf(-0.5)).collect()).0];
    let mut couplings = Vec::new();
    for bead in 1..count {
        let mut next: Vec<f64> =
            shapes[bead - 1].iter().zip(squares).map(|(part, square)| -part * square).collect();
        for earlier in &shapes {
            let overlap: f64 = next.iter().zip(earlier).map(|(a, b)| a * b).sum();
            next.iter_mut().zip(earlier).for_each(|(part, earlier)| *part -= overlap * earlier);
        }
        let (shape, coupling) = normalised(next);
        shapes.push(shape);
        couplings.push(coupling);
    }

    // Shifting every bead alike strains only the two end springs, which gives the roots of the masses.
    let ends = |mode: usize| (shapes[0][mode] + shapes[count - 1][mode]) / squares[mode];
    let roots: Vec<f64> =
        shapes.iter().map(|shape| (0..count).map(|mode| shape[mode] * ends(mode)).sum()).collect();
    let inner = couplings.iter().zip(roots.windows(2)).map(|(coupling, pair)| coupling * pair[0] * pair[1]);
    let stiffnesses = [roots[0]].into_iter().chain(inner).chain([roots[count - 1]]).collect();
    (roots.iter().map(|root| root * root).collect(), stiffnesses)
}

fn normalised(mut vector: Vec<f64>) -> (Vec<f64>, f64) {
    let length = vector.iter().map(|part| part * part).sum::<f64>().sqrt();
    vector.iter_mut().for_each(|part| *part /= length);
    (vector, length)
}
