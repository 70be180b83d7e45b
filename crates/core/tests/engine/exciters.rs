//! The plectrum, the bow, contacts and gravity.

use std::f64::consts::TAU;

use sproing_core::{Bow, Command, Mass, Plectrum, Spring, compile};
use sproing_test_audio::{Take, cents, decibels, note_hz};

use crate::rig::{Rig, mallet, one_mass, stored};

const STIFFNESS: f64 = 1910.7554;

#[test]
fn a_plectrum_lets_go_from_where_its_force_holds_the_mass() {
    let mut patch = one_mass();
    let mut plectrum = Plectrum::new("ball", [1.0, 0.0, 0.0]);
    (plectrum.hardness, plectrum.force) = (1.0, Some(0.25 * STIFFNESS));
    (patch.exciters, patch.damping, patch.full_scale) = (vec![plectrum.into()], 0.0, Some(1.0));
    let swing = Rig::new(&patch).strike().run(0.6).left().between(0.5, 0.6).peak();
    assert!((swing - 0.25).abs() < 0.002, "{swing} m");
}

fn violin(note: u8) -> Take {
    let [from, to] = [100.0, 130.0].map(|periods| periods / note_hz(note));
    Rig::new(&stored("violin")).note(note, 1.0).run(to).left().between(from, to)
}

#[test]
fn a_bowed_string_moves_as_a_sawtooth() {
    for note in [36, 48, 60, 72] {
        let heard = violin(note);
        // A sawtooth creeps one way for most of each period, and its partials fall as 1/n.
        let falling = heard.samples.windows(2).filter(|pair| pair[1] < pair[0]).count() as f64;
        let share = falling / heard.samples.len() as f64;
        assert!(share.max(1.0 - share) > 0.72, "note {note} falls for {share} of the time");
        for (number, partial) in (1..=3).map(f64::from).zip(heard.partials(30.0)) {
            assert!(cents(partial.hz, number * note_hz(note)).abs() < 5.0, "note {note}: {partial:?}");
            assert!((partial.decibels + decibels(number)).abs() < 3.0, "note {note}: {partial:?}");
        }
    }
}

#[test]
fn a_bow_sustains_while_the_key_is_down_and_no_longer() {
    let mut rig = Rig::new(&stored("violin"));
    let heard = rig.note(60, 0.7).run(5.0).release(60).run(2.0).left();
    assert!(decibels(heard.between(4.5, 5.0).rms() / heard.between(1.0, 1.5).rms()).abs() < 0.1);
    assert!(heard.between(4.5, 5.0).rms() > 0.05 && !rig.engine.is_ringing());
    assert!(
        rig.strike().run(0.9).engine.is_ringing() && !rig.run(3.0).engine.is_ringing(),
        "a keyless stroke ends"
    );
}

#[test]
fn the_bowed_mass_sticks_at_exactly_the_speed_of_the_bow() {
    let mut patch = one_mass();
    let mut bow = Bow::new("ball", [1.0, 0.0, 0.0]);
    (bow.speed, bow.pressure) = (Some(100.0), 1.0);
    (patch.exciters, patch.full_scale) = (vec![bow.into()], Some(1.0));
    let heard = Rig::new(&patch).strike().run(0.6).left().between(0.5, 0.6);
    let speeds: Vec<f64> =
        heard.samples.windows(2).map(|pair| f64::from(pair[1] - pair[0]) * heard.rate).collect();
    // The tolerance is for the high-pass filter, which tilts a ramp.
    let stuck = speeds.iter().filter(|speed| (**speed - 100.0).abs() < 15.0).count();
    assert!(stuck > speeds.len() * 4 / 10, "{stuck} of {}", speeds.len());
    assert!(speeds.iter().any(|speed| *speed < -100.0), "it never slips back");
}

#[test]
fn a_contact_with_no_gap_stiffens_half_of_each_swing() {
    let mut patch = one_mass();
    patch.masses.push(Mass::anchor("stop", [2.0, 0.0, 0.0]));
    patch.springs.push(Spring::contact("ball", "stop", 3.0 * STIFFNESS, 1.0));
    assert!(cents(compile(&patch).unwrap().pitch_hz(), 220.0).abs() < 0.01);
    // Half a period at 220 Hz and half at 440. The loss in the contact shifts it a little.
    let heard = Rig::new(&patch).strike().run(0.05).left().between(0.005, 0.05).pitch_hz();
    assert!(cents(heard, 2.0 / (1.0 / 220.0 + 1.0 / 440.0)).abs() < 25.0, "{heard} Hz");
}

#[test]
fn a_contact_that_is_never_reached_changes_nothing() {
    let mut patch = one_mass();
    patch.masses.push(Mass::anchor("stop", [2.0, 0.0, 0.0]));
    patch.springs.push(Spring::contact("ball", "stop", STIFFNESS, 0.5));
    let heard = Rig::new(&patch).strike().run(1.1).left().between(0.1, 1.1);
    assert!(cents(heard.pitch_hz(), 220.0).abs() < 0.05 && (heard.decay_seconds() - 2.0).abs() < 0.03);
}

#[test]
fn a_ball_on_a_contact_bounces_as_high_as_free_fall_says() {
    let mut patch = one_mass();
    (patch.springs[0].contact, patch.gravity, patch.damping) = (true, Some([-1000.0, 0.0, 0.0]), 0.0);
    mallet(&mut patch).impulse = Some(0.01);
    mallet(&mut patch).hardness = 1.0;
    let mut rig = Rig::new(&patch);
    rig.strike();
    let height =
        (0..40).map(|_| rig.run(0.0005).snapshot().voices[0].poses.last().unwrap()[0]).fold(0.0, f32::max);
    // 10 m/s against 1000 m/s², and half the dent that its weight made. A two-sided spring would allow 7 mm.
    let expected = 10.0 * 10.0 / 2000.0 + 0.5 / STIFFNESS;
    assert!((f64::from(height) / expected - 1.0).abs() < 0.01, "{height} m");
}

#[test]
fn gravity_makes_a_pendulum_and_leaves_no_offset() {
    let mut patch = one_mass();
    patch.gravity = Some([0.0, -9.81, 0.0]);
    let program = compile(&patch).unwrap();
    let (sag, [x, y, _]) = (0.001 * 9.81 / STIFFNESS, program.rest_positions().nth(1).unwrap());
    assert!(x.abs() < 1e-4 && (f64::from(y) + 1.0 + sag).abs() < 1e-6, "{x}, {y}");
    assert!(cents(program.pitch_hz(), (9.81 / (1.0 + sag)).sqrt() / TAU).abs() < 0.1);

    patch.gravity = Some([1e5, 0.0, 0.0]);
    let heard = Rig::new(&patch).strike().run(1.0).left();
    assert!(cents(heard.pitch_hz(), 220.0).abs() < 0.1 && heard.mean().abs() < 0.001);
}

#[test]
fn at_natural_speed_every_key_has_the_patchs_own_pitch_and_the_wheel_still_bends() {
    let mut patch = one_mass();
    patch.natural_speed = true;
    assert!(cents(Rig::new(&patch).note(90, 1.0).run(0.5).left().pitch_hz(), 220.0).abs() < 0.1);
    let bent =
        Rig::new(&patch).send(Command::Bend { channel: 0, semitones: 12.0 }).note(30, 1.0).run(0.5).left();
    assert!(cents(bent.pitch_hz(), 440.0).abs() < 0.1);
}

#[test]
fn bows_and_contacts_sound_the_same_at_any_block_size_and_allocate_nothing() {
    for name in ["violin", "rattle", "guitar"] {
        let render = |block: usize| {
            let (mut rig, mut samples) = (Rig::new(&stored(name)), vec![0.0; 2 * 8820]);
            let counted = allocation_counter::measure(|| {
                [48, 60, 64, 96].into_iter().for_each(|note| _ = rig.note(note, 1.0));
                samples.chunks_mut(2 * block).for_each(|block| rig.engine.render(block));
            });
            assert_eq!(counted.count_total, 0);
            samples
        };
        assert!(render(1) == render(441), "{name}");
    }
}
