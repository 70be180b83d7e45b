use sproing_core::presets;
use sproing_ear::{cents, decibels, note_hz};

use crate::rig::Rig;

#[test]
fn every_note_is_in_tune_soft_and_loud() {
    for patch in presets::all() {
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
    for patch in presets::all() {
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
    for patch in presets::all() {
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
    for (patch, spacing) in [(presets::harp(), 1), (presets::pipe(), 2)] {
        let heard = Rig::new(&patch).note(45, 1.0).run(0.5).left().between(0.02, 0.25).partials(60.0);
        assert!(heard.len() >= 6);
        for (number, partial) in (1..).step_by(spacing).zip(&heard[..6]) {
            assert!(cents(partial.hz, 110.0 * f64::from(number)).abs() < 3.0, "{}: {partial:?}", patch.name);
        }
    }
}
