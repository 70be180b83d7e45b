//! The mesh and the pickup, against values found with SciPy and Timoshenko's beam theory.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3, dvec3};

use super::lattice::{Cells, Lattice};
use crate::compile::{Mode, modes, surface_weights};
use crate::dsp::hermite;

fn bar(counts: [usize; 3]) -> Lattice {
    Lattice::new(&Cells { counts, sides: DVec3::ONE, weights: vec![1.0; counts.iter().product()], parts: 1 })
}

/// The first three that bend it up and down. Its section is square, so each is blended from a pair of twins.
fn bends(lattice: &Lattice) -> Vec<Mode> {
    let all = modes(&lattice.patch("", 1.0, 1.0, 1.0), 12).unwrap();
    let tip = |mode: &Mode, axis: usize| -> f32 {
        lattice
            .places
            .iter()
            .zip(&mode.shape)
            .filter(|(place, _)| place[0] == 0)
            .map(|(_, moved)| moved[axis])
            .sum()
    };
    let blend = |pair: &[Mode]| {
        assert!(pair[1].hz / pair[0].hz < 1.0006, "the two ways of bending differ by over a cent");
        let part = |(a, b): (&[f32; 3], &[f32; 3])| {
            (tip(&pair[1], 2) * Vec3::from(*a) - tip(&pair[0], 2) * Vec3::from(*b)).into()
        };
        Mode { shape: pair[0].shape.iter().zip(&pair[1].shape).map(part).collect(), ..pair[0].clone() }
    };
    let bending: Vec<Mode> = all.into_iter().filter(|mode| tip(mode, 1).hypot(tip(mode, 2)) > 0.1).collect();
    bending.chunks_exact(2).take(3).map(blend).collect()
}

fn assert_near(found: f64, expected: f64, share: f64) {
    assert!((found / expected - 1.0).abs() < share, "{found} is not {expected}");
}

#[test]
fn a_stubby_bar_has_the_reference_modes_and_six_free_motions() {
    let lattice = bar([12, 2, 2]);
    let found = bends(&lattice);
    assert_near(TAU * found[0].hz, 0.095_084, 0.002);
    assert_near(found[1].hz / found[0].hz, 2.301, 0.002);
    assert_near(found[2].hz / found[0].hz, 3.755, 0.002);
    assert_eq!(modes(&lattice.patch("", 1.0, 1.0, 1.0), 1024).unwrap().len(), 3 * 13 * 3 * 3 - 6);
    assert_eq!((lattice.springs.len(), lattice.masses.iter().sum::<f64>().round()), (460, 48.0));
}

#[test]
fn a_slender_bar_bends_as_a_beam_does_and_only_a_close_pickup_hears_it() {
    let lattice = bar([24, 3, 3]);
    let found = bends(&lattice);
    assert_near(found[1].hz / found[0].hz, 2.542, 0.04);
    assert_near(found[2].hz / found[0].hz, 4.531, 0.07);

    let listener = dvec3(12.0, 1.5 + 2.4, 0.0);
    let weights = surface_weights(&lattice.positions, &lattice.faces, listener);
    for mode in &found {
        let [mut closed, mut all, mut strongest, mut total] = [0.0; 4];
        for face in &lattice.faces {
            let [a, b, c] = face.map(|corner| lattice.positions[corner]);
            let normal = (b - a).cross(c - a) / 2.0;
            let toward = listener - (a + b + c) / 3.0;
            assert!(normal.dot(a + b + c) > 0.0, "a face is inside out");
            let flow = face
                .iter()
                .map(|&corner| Vec3::from(mode.shape[corner]).as_dvec3().dot(normal) / 3.0)
                .sum::<f64>();
            let weight = normal.normalize().dot(toward).max(0.0) / toward.length_squared();
            closed += flow;
            all += flow.abs();
            strongest = weight.max(strongest);
            total += weight * normal.length();
        }
        // The reference scales the weights so that the greatest is 1.
        let heard: f32 =
            weights.iter().zip(&mode.shape).map(|(weight, &moved)| weight.dot(moved.into())).sum();
        let decibels = |flow: f64| 20.0 * (flow.abs() / all).log10();
        assert!(decibels(closed) <= -100.0, "the closed sum hears {} dB", decibels(closed));
        assert!(decibels(f64::from(heard) * total / strongest) >= -40.0);
    }
}

#[test]
fn the_curve_passes_through_its_samples_and_is_exact_for_a_parabola() {
    for share in [0.0, 0.25, 0.6, 1.0] {
        assert!((hermite([1.0, 4.0, 9.0, 16.0], share) - (2.0 + share) * (2.0 + share)).abs() < 1e-5);
    }
}
