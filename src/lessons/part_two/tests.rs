//! What the lessons of part two claim of their physics. `tests/things.spec.js` checks the page itself.

use std::f64::consts::{PI, SQRT_2};

use glam::DVec3;
use sproing_core::{Command, Engine, Method, Patch, compile, host};
use sproing_test_audio::{Take, cents, decibels};

use super::bars::Basis;
use super::modal_synthesis::ModalSynthesis;
use super::molecule::Molecule;
use super::net::{CHAIN, NET, Net, taut};
use super::{ALL, modes};

const RATE: f64 = 48_000.0;

fn struck(patch: &Patch, seconds: f64) -> Take {
    let (mut engine, mut samples) =
        (Engine::new(&compile(patch).unwrap(), RATE, 1), vec![0.0; 2 * (seconds * RATE) as usize]);
    engine.apply(Command::Strike { velocity: 1.0 });
    engine.render(&mut samples);
    let mut snapshot = engine.blank_snapshot();
    engine.snapshot(&mut snapshot);
    assert_eq!(snapshot.runaways, 0);
    Take::channel(&samples, 0, 2, RATE)
}

/// Panics unless it stops within a minute.
fn settle(mut advance: impl FnMut(f64) -> bool) {
    assert!((0..3600).any(|_| !advance(1.0 / 60.0)));
}

fn percents(molecule: &mut Molecule) -> Vec<f64> {
    settle(|seconds| molecule.advance(seconds));
    let mut percents: Vec<f64> = molecule.strains().flatten().map(|strain| 100.0 * strain).collect();
    percents.sort_by(f64::total_cmp);
    percents
}

#[test]
fn each_lesson_has_prose_of_the_right_length_and_shape() {
    for (number, (id, _)) in (15..).zip(ALL) {
        crate::lessons::part_one::tests::check_prose(&format!("part_two/{number}-{id}.md"));
    }
}

#[test]
fn the_molecule_is_a_strained_square_in_the_plane_and_a_relaxed_tetrahedron_in_space() {
    let (mut molecule, side) = (Molecule::default(), (2.0 + SQRT_2) / 4.0);
    let expected =
        [side, side, side, side, side * SQRT_2, side * SQRT_2].map(|length| 100.0 * (length - 1.0));
    for _ in 0..3 {
        assert!(
            percents(&mut molecule)
                .iter()
                .zip(expected)
                .all(|(found, expected)| (found - expected).abs() < 0.2)
        );
        molecule.set("3D", 1);
        assert!(percents(&mut molecule).iter().all(|percent| percent.abs() < 0.2));
        molecule.set("3D", 0);
    }
}

#[test]
fn five_springs_can_relax_in_the_plane_and_gravity_makes_a_heap() {
    let mut molecule = Molecule::default();
    percents(&mut molecule);
    molecule.set("Spring", 1);
    molecule.set("Stiffness", 0);
    let relaxed = percents(&mut molecule);
    assert!(relaxed.len() == 5 && relaxed.iter().all(|percent| percent.abs() < 0.3), "{relaxed:?}");
    molecule.set("Gravity", 1);
    percents(&mut molecule);
    assert!(molecule.tumble.ties.iter().all(|tie| molecule.tumble.length(tie) < 0.02));
}

#[test]
fn a_hanging_chain_bears_its_weight_and_a_cut_piece_falls_away() {
    for masses in [1, 12, 64] {
        let mut net = Net::new(CHAIN, masses);
        settle(|seconds| net.advance(seconds));
        let (tumble, tie) = (&net.tumble, net.tumble.ties[0]);
        let lift = tumble.law.pull(&tie, tumble.length(&tie))
            * (tumble.positions[0] - tumble.positions[1]).normalize().y;
        assert!((lift / (9.81 / 2.0) - 1.0).abs() < 0.01, "{masses} masses: {lift} N");
        net.cut(masses);
        net.cut(0);
        settle(|seconds| net.advance(seconds));
        assert!(net.tumble.positions[1].y < -4.0);
    }
    let mut net = Net::new(NET, 12);
    settle(|seconds| net.advance(seconds));
}

#[test]
fn the_far_end_of_a_chain_does_not_answer_at_once() {
    let mut net = Net::new(CHAIN, 64);
    settle(|seconds| net.advance(seconds));
    net.tumble.velocities[2] = DVec3::X * 5.0;
    let speeds = [0.03, 0.3].map(|seconds| {
        net.tumble.advance(seconds);
        net.tumble.velocities[60].length()
    });
    assert!(speeds[1] > 100.0 * speeds[0], "{speeds:?}");
}

#[test]
fn a_taut_chains_partials_line_up_as_it_gains_masses() {
    for (masses, expected, tolerance) in
        [(3, vec![1.0, 1.85, 2.41], 0.003), (64, (1..=8).map(f64::from).collect(), 0.01)]
    {
        let heard = struck(&taut(masses), 0.5).between(0.05, 0.5).partials(40.0);
        assert!(heard.len() >= expected.len());
        for (partial, ratio) in heard.iter().zip(expected) {
            assert!((partial.hz / (110.0 * ratio) - 1.0).abs() < tolerance, "{masses} masses: {partial:?}");
        }
    }
    for masses in 1..=64 {
        let peak = decibels(struck(&taut(masses), 0.1).peak());
        assert!((-18.0..-3.0).contains(&peak), "{masses} masses: {peak} dBFS");
    }
}

#[test]
fn each_mode_of_a_string_has_one_more_still_point_equal_masses_or_not() {
    for (choice, beads) in [(0, 8), (2, 6)] {
        let basis = Basis::of(&modes::object(choice), 99);
        assert_eq!(basis.shapes.len(), beads);
        for (mode, shape) in basis.shapes.iter().enumerate() {
            assert_eq!(modes::crossings(&shape[1..=beads]).len(), mode, "object {choice}");
            assert!(shape[1].abs() > 0.1, "the microphone hardly hears mode {mode} of object {choice}");
        }
    }
    let third = modes::crossings(&Basis::of(&modes::object(0), 8).shapes[2][1..=8]);
    assert!((third[0] - 2.0).abs() < 0.01 && (third[1] - 5.0).abs() < 0.01);
}

#[test]
fn any_shape_is_the_sum_of_its_bars_and_a_spike_needs_them_all() {
    for choice in 0..3 {
        let (patch, rng) = (modes::object(choice), &mut fastrand::Rng::with_seed(1));
        let (basis, heights): (_, Vec<f32>) = (
            Basis::of(&patch, 99),
            patch.masses.iter().map(|mass| if mass.fixed { 0.0 } else { rng.f32() }).collect(),
        );
        for (mass, height) in heights.iter().enumerate() {
            let sum: f32 = basis
                .shares(&heights)
                .iter()
                .zip(&basis.shapes)
                .map(|(share, shape)| share * shape[mass])
                .sum();
            assert!((sum - height).abs() < 1e-4, "object {choice}");
        }
    }
    let basis = Basis::of(&modes::object(0), 8);
    for (mode, share) in (1..).zip(basis.shares(&[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0])) {
        let highest = (1..=8).map(|bead| (f64::from(mode * bead) * PI / 9.0).sin().abs()).fold(0.0, f64::max);
        assert!(
            (f64::from(share) - 2.0 / 9.0 * (f64::from(4 * mode) * PI / 9.0).sin() * highest).abs() < 1e-5
        );
    }
}

fn synthesis(is_plate: bool, strength: usize, material: usize) -> [Patch; 2] {
    let mut exhibit = ModalSynthesis::default();
    exhibit.choose(is_plate);
    (exhibit.strength, exhibit.material) = (strength, material);
    [Method::Springs, Method::Modes].map(|engine| {
        exhibit.engine = engine;
        exhibit.patch()
    })
}

#[test]
fn the_engines_agree_when_struck_softly_and_only_the_springs_glide_when_struck_hard() {
    for is_plate in [false, true] {
        let [springs, modes] = synthesis(is_plate, 1, 0).map(|patch| struck(&patch, 0.5).between(0.02, 0.5));
        assert!(
            cents(springs.pitch_hz(), modes.pitch_hz()).abs() < 2.0
                && decibels(springs.rms() / modes.rms()).abs() < 1.0
        );
        let [springs, modes] = synthesis(is_plate, 10, 0).map(|patch| struck(&patch, 3.2));
        let sharpness = |take: &Take, from: f64| cents(take.between(from, from + 0.15).pitch_hz(), 220.0);
        assert!(
            sharpness(&springs, 0.02) > 40.0 && sharpness(&springs, 3.0) < 3.0,
            "plate {is_plate}: {}",
            sharpness(&springs, 0.02)
        );
        assert!(sharpness(&modes, 0.02).abs() < 0.5);
    }
}

#[test]
fn metal_rings_long_glass_short_and_bright_and_wood_short_and_dull() {
    let [metal, glass, wood] = [0, 10, 20].map(|material| struck(&synthesis(false, 1, material)[1], 0.3));
    let seconds = |take: &Take| take.between(0.1, 0.3).decay_seconds();
    let dulling = |take: &Take| take.between(0.1, 0.2).centroid_hz() / take.between(0.0, 0.04).centroid_hz();
    assert!(seconds(&metal) > 5.0 && seconds(&glass) < 1.3 && seconds(&wood) < 0.4);
    assert!(dulling(&glass) > 0.98 && dulling(&wood) < 0.8, "{} and {}", dulling(&glass), dulling(&wood));
}

#[test]
fn every_strike_is_at_a_sensible_level_and_takes_one_step_a_sample_on_the_plate() {
    for (is_plate, strength, material) in [false, true]
        .into_iter()
        .flat_map(|plate| [(plate, 1, 0), (plate, 10, 0), (plate, 1, 20), (plate, 10, 20)])
    {
        for patch in synthesis(is_plate, strength, material) {
            let peak = decibels(struck(&patch, 0.3).peak());
            assert!(
                (-18.0..-3.0).contains(&peak),
                "plate {is_plate}, strength {strength}, material {material}: {peak} dBFS"
            );
            assert!(!is_plate || host::substeps(&compile(&patch).unwrap(), None, 44_100.0) == 1);
        }
    }
}

#[test]
fn solids_a_tetrahedron_and_a_braced_cube_stand_where_a_bare_cube_folds() {
    let heights = [0, 1, 2].map(|kind| {
        let mut frame = super::frames::Frame::new(kind);
        frame.shove();
        settle(|seconds| frame.advance(seconds));
        frame.height()
    });
    assert!(heights[0] > 0.95 && heights[1] < 0.05 && heights[2] > 0.95, "{heights:?}");
}

#[test]
fn a_short_trace_of_the_tone_is_prolonged_in_phase() {
    let tone = |step: usize| (std::f64::consts::TAU * 220.0 * step as f64 / 16_000.0).sin() as f32;
    let mut samples: Vec<f32> = (0..3333).map(|step| if step < 500 { 0.0 } else { tone(step) }).collect();
    super::air::prolong(&mut samples, 14_400);
    assert!((500..14_400).all(|step| (samples[step] - tone(step)).abs() < 1e-4));
}
