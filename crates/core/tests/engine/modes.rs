//! Modal analysis, against closed forms.

use std::f64::consts::{PI, TAU};

use sproing_core::analysis::Analysis;
use sproing_core::builders::Shape;
use sproing_core::{Mass, Patch, Spring, modes};

use crate::rig::{ALONG, chain, one_mass};

/// Each frequency must match, in order, to one part in a million.
fn expect(patch: &Patch, count: usize, radians: impl Iterator<Item = f64>) {
    let mut expected: Vec<f64> = radians.map(|radians| radians / TAU).collect();
    expected.sort_by(f64::total_cmp);
    expected.truncate(count);
    let found = modes(patch, count).unwrap();
    assert_eq!(found.len(), expected.len());
    for (index, (mode, hz)) in found.iter().zip(expected).enumerate() {
        assert!(
            (mode.hz / hz - 1.0).abs() < 1e-6,
            "mode {index} of {} masses: {} Hz, not {hz}",
            patch.masses.len(),
            mode.hz
        );
    }
}

/// A fixed-ended row's squared frequencies, for unit stiffness over mass.
fn row(masses: usize) -> impl Iterator<Item = f64> + Clone {
    (1..=masses).map(move |mode| (2.0 * (mode as f64 * PI / (2 * (masses + 1)) as f64).sin()).powi(2))
}

#[test]
fn a_taut_chain_has_each_sideways_mode_twice_and_each_lengthwise_one_once() {
    // The line is oblique, so the longer ones are too large for the dense solver.
    for masses in [1, 2, 7, 64, 300, 1000] {
        let squares = row(masses)
            .flat_map(|square| [1000.0, 1000.0, 4000.0].map(|stiffness| square * stiffness / 0.001));
        expect(&chain(&vec![0.001; masses], 4000.0, 0.75, ALONG), 64, squares.map(f64::sqrt));
    }
}

#[test]
fn a_slack_chains_hundreds_of_floppy_motions_are_left_out() {
    for masses in [3, 400] {
        expect(
            &chain(&vec![0.001; masses], 4000.0, 1.0, ALONG),
            40,
            row(masses).map(|square| (square * 4e6).sqrt()),
        );
    }
}

#[test]
fn a_net_has_its_modes_in_and_out_of_its_plane_with_all_their_repeats() {
    for side in [3, 20, 32] {
        let mut patch = Shape::Net.build(side, 0.5);
        // Tilted, so that its directions do not fall into separate blocks.
        let tilt = glam::DQuat::from_scaled_axis([0.3, 0.5, 0.2].into());
        for mass in &mut patch.masses {
            mass.position = tilt.mul_vec3(mass.position.into()).into();
        }
        let along = patch.springs[0].stiffness / 0.001;
        let pairs = row(side).flat_map(|x| row(side).map(move |z| (x, z)));
        let squares = pairs.flat_map(|(x, z)| [(x + z) / 2.0, x + z / 2.0, x / 2.0 + z]);
        expect(&patch, 64, squares.map(|square| (square * along).sqrt()));
    }
}

#[test]
fn unequal_masses_solve_the_generalised_problem() {
    let patch = chain(&[1.0, 4.0], 1.0, 1.0, ALONG);
    expect(&patch, 9, [-1.0, 1.0].into_iter().map(|sign| ((10.0 + sign * 52_f64.sqrt()) / 8.0).sqrt()));
    // The first row of K φ = ω² M φ gives the shape.
    for mode in modes(&patch, 2).unwrap() {
        let [light, heavy] = [1, 2].map(|mass| f64::from(mode.shape[mass][0]) / ALONG[0]);
        assert!(
            (heavy / light - 2.0 + (TAU * mode.hz).powi(2)).abs() < 1e-5
                && (light * light + 4.0 * heavy * heavy - 1.0).abs() < 1e-5
        );
    }
}

#[test]
fn free_bodies_and_loose_parts_keep_only_their_vibrations() {
    let mut patch = Patch::new("two tetrahedra and a stray");
    for (body, shift) in [("a", 0.0), ("b", 5.0)] {
        let corners = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
        for (index, corner) in corners.into_iter().enumerate() {
            patch.masses.push(Mass::free(&format!("{body}{index}"), corner.map(|part| part + shift), 1.0));
            patch.springs.extend(
                (0..index)
                    .map(|other| Spring::new(&format!("{body}{index}"), &format!("{body}{other}"), 1.0)),
            );
        }
    }
    patch.masses.push(Mass::free("stray", [9.0; 3], 1.0));
    // A tetrahedron of unit springs has the squared frequencies 1, 1, 2, 2, 2 and 4.
    expect(&patch, 64, [1.0, 1.0, 2.0, 2.0, 2.0, 4.0].repeat(2).into_iter().map(f64::sqrt));

    let mut rod = chain(&[0.001; 298], 4000.0, 1.0, ALONG);
    for mass in &mut rod.masses {
        *mass = Mass::free(&mass.id, mass.position, 0.001);
    }
    expect(&rod, 20, row(299).map(|square| (square * 4e6).sqrt()));
}

#[test]
fn a_fast_part_hides_neither_a_slow_one_nor_an_unstable_one() {
    let with_fast_part = |mut patch: Patch| {
        patch
            .masses
            .extend([Mass::anchor("post", [0.0, 9.0, 0.0]), Mass::free("speck", [1.0, 9.0, 0.0], 1e-6)]);
        patch.springs.push(Spring::new("post", "speck", 1e6));
        patch
    };
    expect(&with_fast_part(chain(&[1.0], 1.0, 1.0, ALONG)), 9, [2_f64.sqrt(), 1e6].into_iter());
    assert!(
        modes(&with_fast_part(chain(&[1.0], 1.0, 1.2, ALONG)), 9)
            .unwrap_err()
            .to_string()
            .contains("unstable")
    );
    // A speck between two springs leaves them as one of half the stiffness.
    let joined = chain(&[1.0, 1e-9], 1.0, 1.0, ALONG);
    expect(&joined, 1, [1.5_f64.sqrt()].into_iter());
}

#[test]
fn a_crowd_of_nearly_equal_frequencies_is_told_apart() {
    for coupling in [1e-2, 1e-4] {
        // A comb: each bead on a stiff tine of its own, and weakly tied to its neighbours.
        let mut patch = chain(&[1.0; 1200], coupling, 1.0, ALONG);
        for (index, mass) in (0..).zip(&mut patch.masses) {
            mass.position = [f64::from(index), 0.0, 0.0];
        }
        for bead in 1..=1200 {
            let id = format!("root {bead}");
            patch.masses.push(Mass::anchor(&id, [f64::from(bead) + 0.5, 0.0, 0.0]));
            patch.springs.push(Spring::new(&id, &bead.to_string(), 1.0));
        }
        expect(&patch, 16, row(1200).map(|square| (1.0 + coupling * square).sqrt()));
    }
}

#[test]
fn decay_follows_rayleigh() {
    let mut patch = one_mass();
    assert!((modes(&patch, 9).unwrap()[0].t60 - 2.0).abs() < 1e-4);
    patch.internal_friction = 2.0 * patch.damping / (TAU * 220.0).powi(2);
    assert!((modes(&patch, 9).unwrap()[0].t60 - 1.0).abs() < 1e-4);
}

#[test]
fn an_unstable_shape_or_one_with_no_modes_says_so() {
    for masses in [1, 300] {
        let squeezed = chain(&vec![0.001; masses], 4000.0, 1.2, ALONG);
        assert!(modes(&squeezed, 8).unwrap_err().to_string().contains("unstable"), "{masses}");
    }
    let mut patch = one_mass();
    patch.springs[0].stiffness = 0.0;
    assert!(modes(&patch, 8).unwrap_err().to_string().contains("no modes"));
}

#[test]
fn a_long_analysis_reports_rising_progress_in_memory_that_grows_linearly() {
    let bytes_per_mass = [16, 32].map(|side| {
        let patch = Shape::Net.build(side, 0.5);
        let mut shares = Vec::new();
        let counted = allocation_counter::measure(|| {
            let mut analysis = Analysis::new(&patch, 64).unwrap();
            shares.extend(std::iter::from_fn(|| analysis.step().unwrap()));
        });
        assert!(
            shares.len() > 3 && shares.is_sorted() && shares[0] > 0.0 && shares[shares.len() - 1] < 1.0,
            "{shares:?}"
        );
        counted.bytes_max as f64 / patch.masses.len() as f64
    });
    assert!(bytes_per_mass[1] < 1.2 * bytes_per_mass[0], "{bytes_per_mass:?}");
}
