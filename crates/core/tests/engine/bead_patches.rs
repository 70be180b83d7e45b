//! The presets of release 1, which users have stored, and which must still sound as they did.

use sproing_core::{Exciter, Patch, analysis, compile};
use sproing_test_audio::{cents, decibels, note_hz};

use crate::rig::{RATE, Rig, all_stored, stored};

/// The lessons' and the others whose sound is linear.
fn plain() -> impl Iterator<Item = Patch> {
    ["harp", "marimba", "bell", "pipe", "drum", "guitar", "bar"].into_iter().map(stored)
}

fn is_bowed(patch: &Patch) -> bool {
    matches!(patch.exciters[0], Exciter::Bow(_))
}

#[test]
fn every_note_is_in_tune_soft_and_loud() {
    for patch in plain() {
        for (rate, velocity, bound) in
            [(44_100.0, 0.2, 1.0), (48_000.0, 0.2, 1.0), (96_000.0, 0.2, 1.0), (48_000.0, 1.0, 5.0)]
        {
            for note in 21..=108 {
                let end = 0.1 + 24.0 / note_hz(note);
                let heard =
                    Rig::at(&patch, rate).note(note, velocity).run(end).left().between(0.1, end).pitch_hz();
                let error = cents(heard, note_hz(note));
                assert!(error.abs() < bound, "{}, note {note} at {rate}: {error} cents", patch.name);
            }
        }
    }
}

#[test]
fn ordinary_notes_peak_between_minus_18_and_minus_3_and_are_even() {
    for patch in plain().take(5) {
        for velocity in [0.5, 1.0] {
            let peak = |note| {
                let mut rig = Rig::new(&patch);
                decibels(rig.note(note, velocity).run(0.3).left().peak().max(rig.channel(1).peak()))
            };
            let peaks: Vec<f64> = (21..=108).map(peak).collect();
            let (low, high) = peaks.iter().fold((0.0, -99.0), |(low, high), &db| (db.min(low), db.max(high)));
            assert!(low > -18.0 && high < -3.0 && high - low < 3.0, "{}: {low} to {high} dBFS", patch.name);
        }
    }
}

#[test]
fn each_has_several_partials_and_a_stereo_image_that_survives_mono() {
    for patch in plain().take(5) {
        let mut rig = Rig::new(&patch);
        let (left, right) = (rig.note(60, 0.75).run(0.25).left(), rig.channel(1));
        assert!(left.partials(30.0).len() >= 3 && right.partials(30.0).len() >= 3, "{}", patch.name);
        assert!(decibels(left.rms() / right.rms()).abs() < 1.5, "{} leans to one side", patch.name);
        let products = left.samples.iter().zip(&right.samples).map(|(&a, &b)| f64::from(a * b));
        let correlation = products.sum::<f64>() / (left.samples.len() as f64 * left.rms() * right.rms());
        assert!((0.3..0.95).contains(&correlation), "{}: correlation {correlation}", patch.name);
    }
}

#[test]
fn the_harp_is_harmonic_and_the_pipe_has_only_odd_partials() {
    for (patch, spacing) in [(stored("harp"), 1), (stored("pipe"), 2)] {
        let heard = Rig::new(&patch).note(45, 1.0).run(0.5).left().between(0.02, 0.25).partials(60.0);
        assert!(heard.len() >= 6);
        for (number, partial) in (1..).step_by(spacing).zip(&heard[..6]) {
            assert!(cents(partial.hz, 110.0 * f64::from(number)).abs() < 3.0, "{}: {partial:?}", patch.name);
        }
    }
}

#[test]
fn bowed_notes_settle_within_5_cents() {
    for patch in all_stored().iter().filter(|patch| is_bowed(patch)) {
        for (note, rate) in (21..=108).zip([44_100.0, 48_000.0, 96_000.0].into_iter().cycle()) {
            let [from, to] = [80.0, 120.0].map(|periods| periods / note_hz(note));
            let heard = Rig::at(patch, rate).note(note, 0.8).run(to).left().between(from, to).pitch_hz();
            assert!(cents(heard, note_hz(note)).abs() < 5.0, "{}, note {note}: {heard} Hz", patch.name);
        }
    }
}

#[test]
fn those_that_glide_or_buzz_are_in_tune_when_played_gently() {
    for name in ["sitar", "gong", "rattle", "sproing"] {
        for note in 21..=108 {
            // From the end of the attack, which is the limiter's delay and the exciter's push.
            let [from, to] = [2.0, 26.0].map(|periods| 0.002 + periods / note_hz(note));
            let heard = Rig::new(&stored(name)).note(note, 0.02).run(to).left();
            let error = cents(heard.between(from, to).pitch_hz(), note_hz(note));
            assert!(error.abs() < 1.0, "{name}, note {note}: {error} cents");
        }
    }
}

#[test]
fn the_gong_and_the_sproing_start_sharp_and_sink_to_their_pitch() {
    for (name, late) in [("gong", 2.5), ("sproing", 1.0)] {
        let heard = Rig::new(&stored(name)).note(57, 1.0).run(late + 0.3).left();
        let [early, late] = [0.0, late].map(|from| cents(heard.between(from, from + 0.15).pitch_hz(), 220.0));
        assert!(early > 50.0 && late.abs() < 2.0, "{name}: {early}, then {late} cents");
    }
}

#[test]
fn all_differ_are_level_matched_and_stay_under_the_limiter() {
    let all = all_stored();
    assert!(all.len() >= 12);
    for patch in &all {
        assert_eq!(analysis::examine(patch).unwrap().1, None, "{}", patch.name);
        // The loudest tenth of a second, which is fair to a drum and to a bow alike.
        let heard = Rig::new(patch).note(60, 1.0).run(0.6).left();
        let tenth = |index| heard.between(f64::from(index) / 10.0, f64::from(index + 1) / 10.0).rms();
        let level = decibels((0..6).map(tenth).fold(0.0, f64::max));
        assert!((level + 15.5).abs() < 2.5, "{}: {level} dBFS", patch.name);
        for note in (21..=108).step_by(3) {
            let mut rig = Rig::new(patch);
            let peak = decibels(
                rig.note(note, 1.0).run(0.1 + 60.0 / note_hz(note)).left().peak().max(rig.channel(1).peak()),
            );
            assert!(
                (-14.0..-3.0).contains(&peak) && rig.snapshot().runaways == 0,
                "{}, note {note}: {peak} dBFS",
                patch.name
            );
        }
    }
}

/// The worklet holds a 16 by 16 net in four voices with 70% to spare: 544 springs at one step a sample.
#[test]
fn even_the_top_note_is_no_more_work_than_a_16_by_16_net() {
    for patch in all_stored() {
        let program = compile(&patch).unwrap();
        // A soundboard's springs are never stepped. Its modes are.
        let stepped =
            Some(analysis::bank_size(&program)).filter(|&modes| modes > 0).unwrap_or(patch.springs.len());
        let work = stepped * analysis::substeps(&program, Some(108), RATE);
        assert!(work <= 544, "{}: {work}", patch.name);
    }
}
