//! Each signal and each target of a route, on one mass.

use sproing_core::{Command, Macro, Patch, Route, Signal, Target, compile};
use sproing_test_audio::{Take, cents, decibels, note_hz};

use crate::rig::{Rig, one_mass, play};

fn routed(route: Route) -> Patch {
    let mut patch = one_mass();
    patch.mics[0].channel = None;
    patch.routes = vec![route];
    patch
}

/// In semitones above A4, at this time.
fn bend(heard: &Take, seconds: f64) -> f64 {
    cents(heard.between(seconds - 0.02, seconds + 0.02).pitch_hz(), 440.0) / 100.0
}

#[test]
fn each_signal_has_the_value_that_it_is_said_to() {
    let mut knob = Macro::new("Knob");
    knob.value = -0.25;
    for (signal, seconds, value) in [
        (Signal::Velocity, 0.2, -0.4),
        (Signal::Key, 0.2, 0.75),
        (Signal::Pressure, 0.2, 0.3),
        (Signal::Controller(21), 0.2, 0.7),
        (Signal::Controller(22), 0.2, 0.0),
        (Signal::Lfo(1.0), 0.25, 1.0),
        (Signal::Lfo(1.0), 0.75, -1.0),
        (Signal::Rise(1.0), 0.5, 0.5),
        (Signal::Rise(0.2), 0.5, 1.0),
        (Signal::Fall(1.0), 0.5, 0.5),
        (Signal::Fall(0.2), 0.5, 0.0),
        (Signal::Macro("Knob".into()), 0.2, -0.25),
    ] {
        let mut patch = routed(Route::new(signal.clone(), Target::Pitch, 1.0));
        patch.macros = vec![knob.clone()];
        let mut rig = Rig::new(&patch);
        rig.note(69, 0.6).send(Command::Pressure { channel: 0, note: Some(69), amount: 0.3 });
        rig.send(Command::Controller { channel: 0, number: 21, offset: 0.7 });
        let found = bend(&rig.run(0.8).left(), seconds);
        assert!((found - value).abs() < 0.02, "{signal:?} at {seconds} s: {found}");
    }
}

#[test]
fn a_controller_moves_only_its_own_channels_notes_until_it_is_reset() {
    let route = Route::new(Signal::Controller(74), Target::Pitch, 2.0).times(Signal::Controller(1));
    let mut rig = Rig::new(&routed(route));
    rig.note(57, 0.5).send(Command::NoteOn { channel: 1, note: 69, velocity: 0.5 });
    rig.send(Command::Controller { channel: 1, number: 74, offset: 1.0 });
    rig.send(Command::Controller { channel: 1, number: 1, offset: 0.5 }).run(0.3);
    rig.send(Command::ResetControllers { channel: 1 }).run(0.3);
    for (from, upper) in [(0.1, 70), (0.4, 69)] {
        let heard = rig.left().between(from, from + 0.2).partials(30.0);
        assert!(cents(heard[0].hz, 220.0).abs() < 0.5 && cents(heard[1].hz, note_hz(upper)).abs() < 0.5);
    }
}

#[test]
fn each_target_moves_by_its_unit() {
    // C5 is one octave above middle C, so the key's signal is 1.
    let with = |target, amount| routed(Route::new(Signal::Key, target, amount));
    let heard = |patch: &Patch| play(patch, 72, 0.5, 0.4).between(0.1, 0.4);
    let plain = heard(&with(Target::Gain, 0.0));
    let louder = |target, amount| decibels(heard(&with(target, amount)).rms() / plain.rms());
    assert!((louder(Target::Gain, -7.0) + 7.0).abs() < 0.01);
    assert!((louder(Target::Strength, -1.0) + 6.02).abs() < 0.01);
    assert!(louder(Target::Pan, 1.0) < -60.0);
    assert!(louder(Target::Hardness, -0.3) < -2.0);
    assert!((heard(&with(Target::Damping, 1.0)).decay_seconds() / plain.decay_seconds() - 0.5).abs() < 0.01);

    let with_friction = |amount| {
        let mut patch = with(Target::Friction, amount);
        (patch.damping, patch.internal_friction) = (0.0, 2e-6);
        heard(&patch).decay_seconds()
    };
    assert!((with_friction(1.0) / with_friction(0.0) - 0.5).abs() < 0.01);

    let mut patch = with(Target::Release, -1.0);
    (patch.damping, patch.release) = (0.0, Some(2.0));
    let released = Rig::new(&patch).note(72, 0.5).run(0.1).release(72).run(0.4).left().between(0.2, 0.5);
    assert!((released.decay_seconds() - 1.0).abs() < 0.02);
}

#[test]
fn a_route_from_a_macro_that_is_missing_is_refused_by_name() {
    let said = compile(&routed(Route::new(Signal::Macro("Ghost".into()), Target::Gain, 1.0)))
        .unwrap_err()
        .to_string();
    assert!(said.contains("routes[0]") && said.contains("\"Ghost\""), "{said}");
}
