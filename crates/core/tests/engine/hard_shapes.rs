//! Shapes that the plain methods of compiling are slow at: long, sagging, pressed or floppy ones.

use std::f64::consts::{PI, TAU};

use sproing_core::{Mallet, Mass, Mic, Patch, Spring, analysis, compile, modes};
use sproing_test_audio::cents;

const KILOGRAMS: f64 = 0.001;
const STIFFNESS: f64 = 1e4;
const SPACING: f64 = 0.01;
const GRAVITY: f64 = 9.81;
const UP: [f64; 3] = [0.0, 1.0, 0.0];

/// Beads along x between two anchors, under gravity.
fn weighed_down(beads: usize, rest_length: f64) -> Patch {
    let mut patch = Patch::new("beads");
    for index in 0..beads + 2 {
        let (id, position) = (index.to_string(), [SPACING * index as f64, 0.0, 0.0]);
        let is_end = index == 0 || index == beads + 1;
        patch.masses.push(if is_end {
            Mass::anchor(&id, position)
        } else {
            Mass::free(&id, position, KILOGRAMS)
        });
        if index > 0 {
            patch
                .springs
                .push(Spring::new(&(index - 1).to_string(), &id, STIFFNESS).with_rest_length(rest_length));
        }
    }
    let struck = beads / 7;
    patch.exciters.push(Mallet::new(&struck.to_string(), UP).into());
    patch.mics.push(Mic::new(&struck.to_string(), [SPACING * struck as f64, 1.0, 0.0]));
    patch.gravity = Some([0.0, -GRAVITY, 0.0]);
    patch
}

/// A string with 50 N of tension, each of whose beads lies on the tip of an upright contact.
fn fretted(beads: usize) -> Patch {
    let mut patch = weighed_down(beads, SPACING / 2.0);
    for bead in 1..=beads {
        let id = format!("fret {bead}");
        patch.masses.push(Mass::anchor(&id, [SPACING * bead as f64, -SPACING, 0.0]));
        let mut contact = Spring::new(&bead.to_string(), &id, STIFFNESS).with_rest_length(0.999 * SPACING);
        contact.contact = true;
        patch.springs.push(contact);
    }
    patch
}

/// In N/m for each bead, how the fretted string's tension resists its lowest mode.
fn straightening(beads: usize) -> f64 {
    STIFFNESS / 2.0 * (2.0 * (PI / (2 * (beads + 1)) as f64).sin()).powi(2)
}

#[test]
fn a_long_slack_string_hangs_in_an_elastic_catenary() {
    let beads = 1000;
    // Each spring carries the same sideways pull, and the weight of the beads between it and the middle.
    let shape = |pull: f64| {
        (0..=beads / 2).fold([0.0, 0.0], |[across, down], spring| {
            let weight = (beads / 2 - spring) as f64 * KILOGRAMS * GRAVITY;
            let length_per_newton = SPACING / pull.hypot(weight) + 1.0 / STIFFNESS;
            let share = if spring == beads / 2 { 0.5 } else { 1.0 };
            [across + share * pull * length_per_newton, down + weight * length_per_newton]
        })
    };
    let (mut low, mut high) = (0.0, 100.0);
    for _ in 0..60 {
        let pull = f64::midpoint(low, high);
        if 2.0 * shape(pull)[0] > SPACING * (beads + 1) as f64 {
            high = pull;
        } else {
            low = pull;
        }
    }
    let program = compile(&weighed_down(beads, SPACING)).unwrap();
    let sag = -program.rest_positions().map(|[_, y, _]| f64::from(y)).fold(0.0, f64::min);
    assert!((sag / shape(low)[1] - 1.0).abs() < 1e-5, "{sag} m, not {}", shape(low)[1]);
}

#[test]
fn a_string_on_frets_is_pitched_by_the_lowest_of_its_crowd_of_modes() {
    for beads in [100, 200, 1000] {
        let hz = ((STIFFNESS + straightening(beads)) / KILOGRAMS).sqrt() / TAU;
        let pitch = compile(&fretted(beads)).unwrap().pitch_hz();
        assert!(cents(pitch, hz).abs() < 0.5, "{beads} beads: {pitch} Hz, not {hz}");
    }
}

#[test]
fn checking_and_finding_modes_agree_with_theory_on_which_strings_slide_off_their_frets() {
    for beads in [100, 200, 250, 500] {
        // A bead on a pressed tip topples as an upturned pendulum does. That first wins at 224 beads.
        let topples = KILOGRAMS * GRAVITY / SPACING > straightening(beads);
        let patch = fretted(beads);
        let remark = analysis::examine(&patch).unwrap().1;
        assert_eq!(remark.is_some_and(|remark| remark.words.contains("unstable")), topples, "{beads} beads");
        let refusal = modes(&patch, 1).err().map(|error| error.to_string());
        assert_eq!(refusal.map(|words| words.contains("unstable")), topples.then_some(true), "{beads} beads");
    }
}

#[test]
fn the_lowest_modes_of_a_floppy_tangle_are_those_that_a_dense_solver_finds() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut patch = Patch::new("tangle");
    for index in 0..150 {
        let (id, position) = (index.to_string(), [(); 3].map(|()| random.f64()));
        patch.masses.push(if index < 4 {
            Mass::anchor(&id, position)
        } else {
            Mass::free(&id, position, KILOGRAMS)
        });
        if index >= 4 {
            for other in random.choose_multiple(0..index, 2 + index % 2) {
                patch.springs.push(Spring::new(&other.to_string(), &id, STIFFNESS));
            }
        }
    }
    // Asking for all of them has nalgebra solve the whole matrix.
    let (lowest, all) = (modes(&patch, 16).unwrap(), modes(&patch, 450).unwrap());
    assert_eq!(lowest.len(), 16);
    for (found, dense) in lowest.iter().zip(all) {
        assert!((found.hz / dense.hz - 1.0).abs() < 1e-6, "{} Hz, not {}", found.hz, dense.hz);
    }
}
