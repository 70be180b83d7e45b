use std::f64::consts::{PI, TAU};

use sproing_core::{Engine, Mallet, Mass, Mic, Patch, Spring, compile, presets};
use sproing_test_audio::cents;

use crate::rig::{ACROSS, ALONG, Rig, chain, mallet, one_mass, stored};

fn chain_hz(masses: usize, stiffness: f64, mode: f64) -> f64 {
    2.0 * (stiffness / 0.001).sqrt() * (mode * PI / (2 * (masses + 1)) as f64).sin() / TAU
}

#[test]
fn the_pitch_of_a_long_string_matches_the_closed_form() {
    for masses in [1, 2, 16, 64, 125, 126, 1000, 8000] {
        // Struck further in, since at the very end of a long string the fundamental is too faint to count.
        let mut patch = chain(&vec![0.001; masses], 4000.0, 0.75, ACROSS);
        mallet(&mut patch).mass = masses.div_ceil(16).to_string();
        let pitch = compile(&patch).unwrap().pitch_hz();
        assert!((pitch / chain_hz(masses, 1000.0, 1.0) - 1.0).abs() < 1e-6, "{masses} masses: {pitch} Hz");
    }
}

#[test]
fn the_pitch_skips_modes_that_are_not_excited_or_not_heard() {
    let mut patch = chain(&[0.001; 3], 4000.0, 0.75, ALONG);
    let is_pitch = |patch: &Patch, hz: f64| (compile(patch).unwrap().pitch_hz() / hz - 1.0).abs() < 1e-9;
    assert!(is_pitch(&patch, chain_hz(3, 4000.0, 1.0)), "the sideways modes are not excited");
    mallet(&mut patch).direction = [0.0, 1.0, 0.0];
    assert!(is_pitch(&patch, chain_hz(3, 4000.0, 1.0)), "the sideways modes are not heard");
    patch.exciters = vec![Mallet::new("1", ALONG).into(), Mallet::new("3", ALONG.map(|part| -part)).into()];
    assert!(is_pitch(&patch, chain_hz(3, 4000.0, 2.0)), "opposite pushes miss the first mode");
}

#[test]
fn a_free_body_is_pitched_by_its_vibration() {
    let mut patch = one_mass();
    patch.masses[0] = Mass::free("wall", [0.0; 3], 0.001);
    assert!(cents(compile(&patch).unwrap().pitch_hz(), 220.0 * 2_f64.sqrt()).abs() < 0.001);
}

#[test]
fn masses_placed_off_balance_rest_where_the_springs_balance() {
    let mut patch = chain(&[0.001; 2], 1000.0, 0.5, ALONG);
    patch.springs[0].stiffness = 2000.0;
    patch.masses[2].position = [1.0, 2.0, 0.5];
    // A tension of 600 N stretches the three springs by 0.3, 0.6 and 0.6 m.
    for (rest, distance) in compile(&patch).unwrap().rest_positions().zip([0.0, 0.8, 1.9, 3.0]) {
        assert!(
            rest.iter().zip(ALONG).all(|(&found, part)| (f64::from(found) - part * distance).abs() < 1e-6)
        );
    }
}

#[test]
fn dashpots_leave_the_stated_decay_true() {
    let mut patch = one_mass();
    patch.masses.push(Mass::anchor("roof", [1.0, 1.0, 0.0]));
    patch.springs.push(Spring::new("roof", "ball", 9000.0));
    assert!((Rig::new(&patch).strike().run(1.1).left().between(0.1, 1.1).decay_seconds() - 2.0).abs() < 0.03);
}

#[test]
fn a_patch_survives_json() {
    for patch in presets::all() {
        let read: Patch = serde_json::from_str(&serde_json::to_string(&patch).unwrap()).unwrap();
        assert_eq!(read, patch);
    }
}

#[test]
fn retuning_refuses_a_patch_with_other_parts() {
    let mut engine = Engine::new(&compile(&stored("harp")).unwrap(), 48_000.0, 1);
    assert!(!engine.retune(&compile(&stored("bell")).unwrap()));
}

#[test]
fn each_fault_is_named_with_its_place() {
    type Fault = (fn(&mut Patch), &'static str);
    let faults: [Fault; 15] = [
        (|patch| patch.version = 2, "the patch has version 2; this release reads 1"),
        (|patch| patch.damping = -1.0, "damping must be between 0 and 1e6"),
        (|patch| patch.masses[1].id = "wall".into(), "masses[1]: the id \"wall\" is taken by masses[0]"),
        (|patch| patch.masses[1].mass = Some(0.0), "masses[1]: mass must be between 1e-9 and 1e9 kg"),
        (|patch| patch.masses[1].mass = None, "masses[1]: needs a mass, or to be fixed"),
        (|patch| patch.masses[0].position[2] = f64::NAN, "masses[0]: position must be within 1e6 of zero"),
        (|patch| patch.springs[0].to = "bal".into(), "springs[0]: no mass has the id \"bal\""),
        (|patch| patch.springs[0].to = "wall".into(), "springs[0]: joins \"wall\" to itself"),
        (|patch| patch.springs[0].rest_length = Some(0.0), "springs[0]: both ends rest in one place"),
        (
            |patch| patch.springs[0].stiffness = 0.0,
            "Nothing holds this together: no spring keeps a mass in place",
        ),
        (|patch| mallet(patch).direction = [0.0; 3], "exciters[0]: direction is zero"),
        (|patch| mallet(patch).mass = "wall".into(), "exciters[0]: \"wall\" is fixed and cannot be struck"),
        (|patch| patch.mics[0].channel = Some(8), "mics[0]: channel must be between 0 and 7"),
        (
            |patch| patch.mics[0] = Mic::new("ball", [1.0, 0.0, 0.0]),
            "mics[0]: sits on its mass, so it points nowhere",
        ),
        (
            |patch| patch.masses.resize(8193, patch.masses[0].clone()),
            "the patch has 8193 masses; the limit is 8192",
        ),
    ];
    for (spoil, message) in faults {
        let mut patch = one_mass();
        spoil(&mut patch);
        assert_eq!(compile(&patch).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_long_free_rod_is_pitched_by_its_vibration() {
    let mut patch = chain(&[0.001; 298], 4000.0, 1.0, ALONG);
    for mass in &mut patch.masses {
        *mass = Mass::free(&mass.id, mass.position, 0.001);
    }
    // Free ends give 300 masses the lowest mode of 299 between fixed ones.
    let ratio = compile(&patch).unwrap().pitch_hz() / chain_hz(299, 4000.0, 1.0);
    assert!((ratio - 1.0).abs() < 1e-6, "{ratio}");
}
