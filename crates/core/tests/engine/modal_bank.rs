//! Playing a patch by its modes, and driving one.

use std::f64::consts::{PI, TAU};

use sproing_core::{Command, Exciter, Method, Patch};
use sproing_test_audio::{Take, cents, decibels, note_hz};

use crate::rig::{Rig, all_stored, chain, mallet, one_mass, stored, string};

fn modal(mut patch: Patch) -> Patch {
    patch.engine = Method::Modes;
    patch
}

/// The amplitude at one frequency, through a window.
fn amplitude(take: &Take, hz: f64) -> f64 {
    let count = take.samples.len() as f64;
    let term = |(index, &sample): (usize, &f32)| {
        let window = (PI * index as f64 / count).sin().powi(4);
        glam::DVec2::from_angle(TAU * hz * index as f64 / take.rate) * window * f64::from(sample)
    };
    take.samples.iter().enumerate().map(term).sum::<glam::DVec2>().length() / count / 0.1875
}

#[test]
fn springs_and_modes_agree_on_the_first_eight_partials_of_a_soft_low_note() {
    let is_plain = |patch: &Patch| {
        !matches!(patch.exciters[0], Exciter::Bow(_)) && patch.springs.iter().all(|it| !it.contact)
    };
    for patch in all_stored().into_iter().filter(is_plain) {
        let [stepped, summed] = [patch.clone(), modal(patch.clone())]
            .map(|patch| Rig::new(&patch).note(33, 0.01).run(1.1).left().between(0.06, 1.1));
        let (expected, found) = (summed.partials(80.0), stepped.partials(90.0));
        assert!(
            expected.len() >= patch.masses.iter().filter(|mass| !mass.fixed).count().min(3),
            "{}",
            patch.name
        );
        for partial in expected.iter().filter(|partial| partial.hz > 50.0).take(8) {
            let error = found.iter().map(|other| cents(other.hz, partial.hz).abs()).fold(f64::MAX, f64::min);
            let level = decibels(amplitude(&stepped, partial.hz) / amplitude(&summed, partial.hz));
            assert!(
                error < 2.0 && level.abs() < 1.0,
                "{} at {} Hz: {error} cents, {level} dB",
                patch.name,
                partial.hz
            );
        }
    }
}

#[test]
fn every_note_is_in_tune_and_decays_as_stated() {
    for (note, rate) in (21..=108).zip([44_100.0, 48_000.0, 96_000.0].into_iter().cycle()) {
        let heard = Rig::at(&modal(string(1)), rate).note(note, 1.0).run(1.1).left().between(0.1, 1.1);
        assert!(
            cents(heard.pitch_hz(), note_hz(note)).abs() < 0.1 && (heard.decay_seconds() - 2.0).abs() < 0.03,
            "note {note}"
        );
    }
}

#[test]
fn modes_near_half_the_sample_rate_are_dropped_and_the_rest_stay_true() {
    let mut patch = modal(string(64));
    mallet(&mut patch).hardness = 1.0;
    let heard = Rig::at(&patch, 44_100.0).note(103, 1.0).run(0.5).left().between(0.1, 0.5).partials(80.0);
    // The seventh would be at 21.8 kHz.
    assert_eq!(heard.len(), 6);
    for (number, partial) in (1..).zip(heard) {
        let expected = note_hz(103) * (f64::from(number) * PI / 130.0).sin() / (PI / 130.0).sin();
        assert!(cents(partial.hz, expected).abs() < 0.1, "{partial:?}");
    }
}

#[test]
fn a_strike_at_a_still_point_misses_that_mode() {
    let mut patch = modal(string(7));
    (mallet(&mut patch).mass, mallet(&mut patch).hardness) = ("4".into(), 1.0);
    let heard = Rig::new(&patch).note(45, 1.0).run(0.6).left().between(0.1, 0.6);
    let level = |mode: f64| amplitude(&heard, 110.0 * (mode * PI / 16.0).sin() / (PI / 16.0).sin());
    assert!(decibels(level(2.0) / level(3.0)) < -70.0);
}

#[test]
fn only_the_springs_glide_when_struck_hard() {
    let pitch = |patch: &Patch| cents(Rig::new(patch).note(57, 1.0).run(0.15).left().pitch_hz(), 220.0);
    let patch = stored("sproing");
    assert!(pitch(&patch) > 100.0 && pitch(&modal(patch)).abs() < 0.1);
}

#[test]
fn a_bank_can_be_plucked_bent_bowed_and_released_and_then_sleeps() {
    let [stepped, summed] = [string(6), modal(string(6))].map(|patch| {
        let mut rig = Rig::new(&patch);
        let pull = Command::Hold { mass: 2, displacement: [-0.006, 0.008, 0.0] };
        rig.send(pull).run(0.3).send(Command::LetGo { mass: 2 }).run(0.5).left().between(0.35, 0.8)
    });
    assert!(
        decibels(stepped.rms() / summed.rms()).abs() < 0.2
            && cents(stepped.pitch_hz(), summed.pitch_hz()).abs() < 0.5
    );

    let mut rig = Rig::new(&modal(stored("marimba")));
    let heard =
        rig.note(45, 1.0).run(0.2).send(Command::Bend { channel: 0, semitones: 12.0 }).run(0.4).left();
    assert!(
        cents(heard.between(0.3, 0.6).pitch_hz(), 220.0).abs() < 0.1
            && decibels(heard.between(0.1, 0.6).peak_above(5000.0)) < -66.0
    );
    assert!(!rig.release(45).run(2.5).engine.is_ringing());

    let bowed = Rig::new(&modal(stored("violin"))).note(57, 1.0).run(1.5).left().between(1.2, 1.5);
    assert!(cents(bowed.pitch_hz(), 220.0).abs() < 5.0 && bowed.rms() > 0.1, "{} Hz", bowed.pitch_hz());
}

#[test]
fn a_bank_sounds_the_same_at_any_block_size_and_allocates_nothing() {
    let render = |block: usize| {
        let (mut rig, mut samples) = (Rig::new(&modal(stored("drum"))), vec![0.0; 2 * 8820]);
        let counted = allocation_counter::measure(|| {
            rig.note(48, 1.0).note(100, 1.0).send(Command::SlowMotion { speed: 0.5 });
            samples.chunks_mut(2 * block).for_each(|block| rig.engine.render(block));
        });
        assert_eq!(counted.count_total, 0);
        samples
    };
    assert!(render(1) == render(441));
}

#[test]
fn a_driven_mass_settles_at_the_textbook_amplitude_and_stops_without_a_click() {
    let mut patch = one_mass();
    (patch.damping, patch.full_scale) = (40.0, Some(0.02));
    for (patch, hz) in [(patch.clone(), 150.0), (patch.clone(), 220.0), (modal(patch), 230.0)] {
        let mut rig = Rig::new(&patch);
        let drive = |force| Command::Drive { mass: 1, force: [force, 0.0, 0.0], hz: hz as f32 };
        let heard = rig.send(drive(1.0)).run(0.6).send(drive(0.0)).run(0.8).left();
        let (own, push) = (TAU * 220.0, TAU * hz);
        let expected = 1000.0 / (own * own - push * push).hypot(80.0 * push) / 0.02;
        assert!(decibels(heard.between(0.4, 0.6).peak() / expected).abs() < 0.1, "{hz} Hz");
        assert!(decibels(heard.peak_above(3000.0)) < -66.0 && !rig.engine.is_ringing(), "{hz} Hz");
    }
}

#[test]
fn an_unstable_shape_is_refused_and_not_played_as_silence() {
    let squeezed = modal(chain(&[0.001], 4000.0, 1.2, crate::rig::ACROSS));
    assert!(sproing_core::compile(&squeezed).unwrap_err().to_string().contains("unstable"));
}
