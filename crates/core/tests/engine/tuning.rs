use std::f64::consts::{PI, TAU};

use sproing_core::{Command, compile};
use sproing_test_audio::{cents, note_hz};

use crate::rig::{ACROSS, ALONG, RATE, Rig, chain, mallet, one_mass, string};

#[test]
fn one_mass_has_its_pitch_and_decay_at_every_sample_rate() {
    for rate in [16_000.0, 44_100.0, 48_000.0, 96_000.0, 192_000.0] {
        let take = Rig::at(&one_mass(), rate).strike().run(1.1).left().between(0.1, 1.1);
        assert!(cents(take.pitch_hz(), 220.0).abs() < 0.1, "{} Hz at {rate}", take.pitch_hz());
        assert!((take.decay_seconds() - 2.0).abs() < 0.02, "{} s at {rate}", take.decay_seconds());
    }
}

fn check_keyboard(masses: usize) {
    let mut patch = string(masses);
    // Struck and heard in the middle, where the fundamental is strong.
    let middle = masses.div_ceil(2);
    mallet(&mut patch).mass = middle.to_string();
    patch.mics[0].mass = middle.to_string();
    patch.mics[0].position = [0, 1, 2].map(|axis| ALONG[axis] * middle as f64 + ACROSS[axis]);
    for rate in [44_100.0, 48_000.0, 96_000.0] {
        for note in 21..=108 {
            let seconds = 0.02 + 25.0 / note_hz(note);
            let heard =
                Rig::at(&patch, rate).note(note, 0.2).run(seconds).left().between(0.02, seconds).pitch_hz();
            assert!(cents(heard, note_hz(note)).abs() < 1.0, "note {note} at {rate}: {heard} Hz");
        }
    }
}

#[test]
fn every_note_of_one_mass_is_within_a_cent() {
    check_keyboard(1);
}

#[test]
fn every_note_of_16_masses_is_within_a_cent() {
    check_keyboard(16);
}

#[test]
fn every_note_of_64_masses_is_within_a_cent() {
    check_keyboard(64);
}

/// Where a mode `ratio` times the fundamental lands once the step is warped to tune the fundamental.
fn warped(fundamental_hz: f64, ratio: f64) -> f64 {
    RATE / PI * (ratio * (PI * fundamental_hz / RATE).sin()).asin()
}

#[test]
fn a_chain_has_the_modes_of_theory_along_and_across() {
    for (direction, stiffness) in [(ALONG, 4000.0_f64), (ACROSS, 1000.0)] {
        let mut patch = chain(&[0.001; 6], 4000.0, 0.75, direction);
        mallet(&mut patch).hardness = 1.0;
        let heard = Rig::new(&patch).send(Command::Strike { velocity: 0.05 }).run(1.1).left();
        let heard = heard.between(0.1, 1.1).partials(60.0);
        let mode_hz = |mode: f64| 2.0 * (stiffness / 0.001).sqrt() * (mode * PI / 14.0).sin() / TAU;
        assert_eq!(heard.len(), 6);
        for (mode, partial) in (1..).zip(heard) {
            let expected = warped(mode_hz(1.0), mode_hz(mode.into()) / mode_hz(1.0));
            assert!(
                cents(partial.hz, expected).abs() < 0.1,
                "mode {mode}: {} Hz, not {expected}",
                partial.hz
            );
        }
    }
}

#[test]
fn unequal_masses_have_the_modes_of_theory() {
    let patch = chain(&[1.0, 4.0], 1.0, 1.0, ALONG);
    assert!((compile(&patch).unwrap().pitch_hz() * TAU - 0.59043).abs() < 1e-4);
    let heard = Rig::new(&patch).note(33, 1.0).run(2.1).left().between(0.1, 2.1).partials(40.0);
    assert_eq!(heard.len(), 2);
    assert!((heard[1].hz / heard[0].hz * 0.59043 - 1.46676).abs() < 1e-4);
}

#[test]
fn a_wide_swing_between_taut_springs_is_sharp_by_the_elliptic_integral() {
    let mut patch = chain(&[0.001], 3821.5108, 0.75, ACROSS);
    patch.full_scale = Some(2.0);
    for (amplitude, expected) in [(0.3, 230.2735), (0.5, 245.2106)] {
        let pull = ACROSS.map(|part| part as f32 * amplitude);
        let heard = Rig::new(&patch).pluck(1, pull).run(0.7).left().between(0.2, 0.7).pitch_hz();
        assert!(cents(heard, expected).abs() < 0.5, "{heard} Hz from {amplitude}");
    }
}

#[test]
fn slow_motion_lowers_the_pitch_and_stretches_the_decay_alike() {
    let mut rig = Rig::new(&one_mass());
    let take = rig.send(Command::SlowMotion { speed: 0.25 }).strike().run(2.2).left().between(0.2, 2.2);
    assert!(cents(take.pitch_hz(), 55.0).abs() < 0.1);
    assert!((take.decay_seconds() - 8.0).abs() < 0.1);
}

#[test]
fn decay_follows_pitch_as_far_as_the_patch_says() {
    for (tracking, expected) in [(1.0, 0.5), (0.5, 1.0), (0.0, 2.0)] {
        let mut patch = one_mass();
        patch.decay_tracking = tracking;
        let heard = Rig::new(&patch).note(81, 1.0).run(0.5).left().between(0.1, 0.5).decay_seconds();
        assert!((heard / expected - 1.0).abs() < 0.01, "{heard} s with tracking {tracking}");
    }
}

#[test]
fn notes_off_the_keyboard_move_by_octaves() {
    for (played, sounding) in [(0, 24), (20, 32), (109, 97), (127, 103)] {
        let heard = Rig::new(&string(1)).note(played, 0.2).run(1.0).left().pitch_hz();
        assert!(cents(heard, note_hz(sounding)).abs() < 1.0, "note {played}: {heard} Hz");
    }
}

#[test]
fn a_bend_moves_only_its_channel_even_when_sent_first() {
    let mut rig = Rig::new(&string(1));
    rig.send(Command::Bend { channel: 1, semitones: 7.0 }).note(57, 0.2);
    rig.send(Command::NoteOn { channel: 1, note: 57, velocity: 0.2 });
    let heard = rig.run(0.6).left().partials(20.0);
    assert_eq!(heard.len(), 2);
    assert!(cents(heard[0].hz, note_hz(57)).abs() < 1.0 && cents(heard[1].hz, note_hz(64)).abs() < 1.0);
}
