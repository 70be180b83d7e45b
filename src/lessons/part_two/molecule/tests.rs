use std::f64::consts::SQRT_2;

use super::model::Molecule;
use crate::lessons::part_two::test_support::settle;

/// Lets it settle, and returns the strains of its springs in percent, least first.
fn settled_percents(molecule: &mut Molecule) -> Vec<f64> {
    settle(|seconds| molecule.advance(seconds));
    let mut percents: Vec<f64> = molecule.strains().flatten().map(|strain| 100.0 * strain).collect();
    percents.sort_by(f64::total_cmp);
    percents
}

#[test]
fn the_molecule_is_a_strained_square_in_the_plane_and_a_relaxed_tetrahedron_in_space() {
    let mut molecule = Molecule::default();
    let side = (2.0 + SQRT_2) / 4.0;
    let expected =
        [side, side, side, side, side * SQRT_2, side * SQRT_2].map(|length| 100.0 * (length - 1.0));
    for _ in 0..3 {
        let flat = settled_percents(&mut molecule);
        assert!(flat.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.2));
        molecule.set_3d(true);
        assert!(settled_percents(&mut molecule).iter().all(|percent| percent.abs() < 0.2));
        molecule.set_3d(false);
    }
}

#[test]
fn five_springs_can_relax_in_the_plane_and_gravity_makes_a_heap() {
    let mut molecule = Molecule::default();
    settle(|seconds| molecule.advance(seconds));
    molecule.bodies.ties[1].stiffness = 0.0;
    let relaxed = settled_percents(&mut molecule);
    assert!(relaxed.len() == 5 && relaxed.iter().all(|percent| percent.abs() < 0.3), "{relaxed:?}");
    molecule.set_gravity(true);
    settle(|seconds| molecule.advance(seconds));
    assert!(molecule.bodies.ties.iter().all(|tie| molecule.bodies.length(tie) < 0.02));
}
