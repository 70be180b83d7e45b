//! How a note starts, rings and ends: hammers, losses of single parts, which mode is the note, dampers and second strikes.

use std::f64::consts::TAU;

use sproing_core::{Hammer, Method, Patch, compile, presets};
use sproing_test_audio::{cents, decibels};

use crate::rig::{ALONG, Rig, chain, one_mass, play};

const ENGINES: [Method; 2] = [Method::Springs, Method::Modes];

fn decay_rate(patch: &Patch) -> f64 {
    1000_f64.ln() / play(patch, 57, 0.5, 0.5).between(0.1, 0.5).decay_seconds()
}

#[test]
fn a_masss_own_damping_acts_along_its_axis_and_a_springs_own_friction_adds_to_it() {
    for engine in ENGINES {
        let mut patch = one_mass();
        (patch.engine, patch.damping) = (engine, 1.0);
        patch.masses[1].damping = [4.0, 50.0, 50.0];
        assert!((decay_rate(&patch) - 5.0).abs() < 0.05, "{engine:?}: {}", decay_rate(&patch));
        patch.springs[0].friction = 2.0 * 3.0 / (TAU * 220.0).powi(2);
        assert!((decay_rate(&patch) - 8.0).abs() < 0.08, "{engine:?}: {}", decay_rate(&patch));
    }
}

#[test]
fn friction_in_a_spring_spares_the_mode_that_does_not_stretch_it() {
    for engine in ENGINES {
        let mut patch = chain(&[0.001; 2], 2000.0, 1.0, ALONG);
        patch.engine = engine;
        patch.springs[1].friction = 1e-5;
        let heard = play(&patch, 57, 0.5, 1.0);
        let loss = |hz| {
            decibels(heard.between(0.0, 0.2).amplitude_at(hz) / heard.between(0.8, 1.0).amplitude_at(hz))
        };
        assert!(loss(220.0).abs() < 0.1 && loss(220.0 * 3_f64.sqrt()) > 60.0, "{engine:?}");
    }
}

#[test]
fn the_note_may_be_any_mode_or_a_ratio_of_one() {
    let mut patch = chain(&[0.001; 2], 2000.0, 1.0, ALONG);
    patch.note.near_hz = Some(400.0);
    for (ratio, upper_hz) in [(1.0, 440.0), (0.5, 880.0)] {
        patch.note.ratio = ratio;
        let own_upper_hz = (3.0 * 2000.0 / 0.001_f64).sqrt() / TAU;
        assert!(cents(compile(&patch).unwrap().pitch_hz(), ratio * own_upper_hz).abs() < 0.01);
        let heard = play(&patch, 69, 0.5, 0.3).partials(70.0);
        assert!(
            cents(heard[1].hz, upper_hz).abs() < 1.0
                && cents(heard[0].hz, upper_hz / 3_f64.sqrt()).abs() < 1.0
        );
    }
}

#[test]
fn a_damper_takes_60_decibels_in_the_release_time_and_with_none_the_note_rings_on() {
    for engine in ENGINES {
        let after_release = |release| {
            let mut patch = one_mass();
            (patch.engine, patch.damping, patch.release) = (engine, 0.0, release);
            let heard = Rig::new(&patch).note(60, 0.5).run(0.1).release(60).run(0.4).left();
            decibels(heard.between(0.4, 0.5).rms() / heard.between(0.2, 0.3).rms())
        };
        assert!((after_release(Some(0.6)) + 20.0).abs() < 0.3 && after_release(None).abs() < 0.1);
    }
}

#[test]
fn a_bell_rings_on_after_a_tap_and_a_soft_second_strike_adds_to_it() {
    let bell = presets::bell();
    let held = play(&bell, 60, 1.0, 1.5);
    let tapped = Rig::new(&bell).note(60, 1.0).run(0.05).release(60).run(1.45).left();
    assert!(tapped == held);

    let change = |seconds: f64, velocity| {
        let twice = Rig::new(&bell).note(60, 1.0).run(seconds).release(60).note(60, velocity).run(0.5).left();
        decibels(twice.between(0.6, 1.0).rms() / held.between(0.6, 1.0).rms())
    };
    // Each mode meets the blow at a phase of its own, so a fifth of its swing may be added or taken away.
    let moments = [0.5, 0.5013, 0.5027, 0.5101, 0.5333];
    assert!(moments.iter().all(|&seconds| change(seconds, 0.2) > decibels(0.8)));
    assert!(moments.iter().map(|&seconds| change(seconds, 1.0)).sum::<f64>() / 5.0 > 2.0);
}

#[test]
fn strikes_that_add_raise_one_mass_whenever_they_come() {
    let mut patch = one_mass();
    (patch.strikes_add, patch.damping) = (true, 0.0);
    for seconds in [0.1, 0.101, 0.102, 0.103] {
        let heard = Rig::new(&patch).note(57, 0.5).run(seconds).note(57, 0.25).run(0.2).left();
        assert!(heard.between(0.2, 0.3).rms() > heard.between(0.02, 0.09).rms(), "after {seconds} s");
    }
}

#[test]
fn repeated_notes_differ_a_little_and_the_seed_decides_how() {
    let notes = |seed| {
        let mut guitar = presets::named("guitar").unwrap();
        (guitar.seed, guitar.room) = (seed, None);
        let mut rig = Rig::new(&guitar);
        for _ in 0..4 {
            rig.note(57, 0.8).run(0.3).release(57).run(0.7);
        }
        [0.0, 1.0, 2.0, 3.0].map(|start| decibels(rig.left().between(start, start + 0.3).rms()))
    };
    let levels = notes(0);
    let spread = levels.into_iter().fold(f64::MIN, f64::max) - levels.into_iter().fold(f64::MAX, f64::min);
    assert!((0.1..1.5).contains(&spread) && levels == notes(0) && levels != notes(1), "{levels:?}");
}

fn hammered(hammer: impl Fn(&mut Hammer)) -> Patch {
    let mut patch = one_mass();
    let mut head = Hammer::new("ball", [1.0, 0.0, 0.0]);
    hammer(&mut head);
    (patch.exciters, patch.damping, patch.full_scale) = (vec![head.into()], 0.0, Some(0.01));
    patch
}

#[test]
fn a_quick_hammer_bounces_as_in_an_elastic_collision() {
    for engine in ENGINES {
        let mut patch =
            hammered(|head| (head.hardness, head.weight, head.speed) = (1.0, Some(0.00025), Some(10.0)));
        patch.engine = engine;
        // 2 m v / (m + M), over the angular frequency.
        let expected = 2.0 * 0.25 * 10.0 / 1.25 / (TAU * 220.0) / 0.01;
        let swing = play(&patch, 57, 1.0, 0.3).between(0.2, 0.3).peak();
        assert!((swing / expected - 1.0).abs() < 0.03, "{engine:?}: {swing}, not {expected}");
    }
}

#[test]
fn felt_that_stiffens_brightens_with_velocity_and_a_plain_spring_does_not() {
    let brightening = |exponent| {
        let mut patch = chain(&[0.001; 12], 4000.0, 1.0, ALONG);
        let mut hammer = Hammer::new("1", ALONG);
        (hammer.exponent, hammer.hardness) = (exponent, 0.5);
        patch.exciters = vec![hammer.into()];
        play(&patch, 57, 1.0, 0.3).brightness_hz() / play(&patch, 57, 0.2, 0.3).brightness_hz()
    };
    assert!((brightening(1.0) - 1.0).abs() < 0.01 && brightening(3.0) > 1.25, "{}", brightening(3.0));
}
