use std::f64::consts::PI;

use sproing_core::{Command, Mic, Patch};
use sproing_test_audio::{decibels, note_hz};

use crate::rig::{ALONG, RATE, Rig, chain, mallet, one_mass, string};

/// Every line in the spectrum must be one of the chain's own modes, at whatever substep count is in use.
#[test]
fn aliasing_is_below_60_decibels() {
    for (masses, rate) in [(16, 44_100.0), (16, 48_000.0), (64, 44_100.0), (64, 48_000.0)] {
        let mut patch = chain(&vec![0.001; masses], 4000.0, 1.0, ALONG);
        mallet(&mut patch).hardness = 1.0;
        let ratio = |mode: usize| {
            let angle = PI / (2 * (masses + 1)) as f64;
            (mode as f64 * angle).sin() / angle.sin()
        };
        let bound = 1.0 / (PI / (2 * (masses + 1)) as f64).sin();
        for note in 66..=108 {
            let hz = note_hz(note);
            let step_rate = rate * (PI * hz / rate / (0.7 / bound).asin()).ceil();
            let mode_hz = |mode| step_rate / PI * (ratio(mode) * (PI * hz / step_rate).sin()).asin();
            let heard =
                Rig::at(&patch, rate).note(note, 1.0).run(0.4).left().between(0.2, 0.4).partials(60.0);
            assert!(heard.len() >= 4);
            for partial in heard.iter().filter(|partial| partial.hz < 20_000.0) {
                let is_mode = (1..=masses).any(|mode| (mode_hz(mode) - partial.hz).abs() < 10.0);
                assert!(is_mode, "{masses} masses, note {note} at {rate}: a stray {partial:?}");
            }
        }
    }
}

#[test]
fn level_and_brightness_are_even_across_the_keyboard() {
    let mut patch = string(16);
    patch.damping = 0.0;
    mallet(&mut patch).mass = "3".into();
    // A push of a quarter of a period.
    mallet(&mut patch).hardness = 0.25_f64.ln() / 0.05_f64.ln();
    let measure = |note: u8| {
        let period = 1.0 / note_hz(note);
        let take = Rig::new(&patch).note(note, 1.0).run(0.2 + 100.0 * period).left();
        let take = take.between(0.2, 0.2 + 100.0 * period);
        (take.rms(), take.centroid_hz() * period)
    };
    let (level, brightness) = measure(60);
    for note in 21..=108 {
        let heard = measure(note);
        assert!(decibels(heard.0 / level).abs() < 0.5, "note {note}: {} dB", decibels(heard.0 / level));
        assert!((heard.1 / brightness - 1.0).abs() < 0.02, "note {note}: {} against {brightness}", heard.1);
    }
}

#[test]
fn a_strike_swings_a_mass_as_far_as_its_impulse_says() {
    let mut patch = one_mass();
    (patch.damping, patch.full_scale) = (0.0, Some(1.0));
    let mallet = mallet(&mut patch);
    (mallet.impulse, mallet.hardness) = (Some(0.5), 1.0);
    let expected = 0.5 / (0.001_f64 * 1910.7554).sqrt();
    let heard = Rig::new(&patch).strike().run(0.5).left().between(0.3, 0.5).peak();
    assert!((heard / expected - 1.0).abs() < 0.005, "{heard} against {expected}");
}

#[test]
fn velocity_sets_force_and_hardness() {
    let [soft, loud] = [0.25, 1.0].map(|velocity| Rig::new(&string(16)).note(57, velocity).run(0.5).left());
    assert!(decibels(loud.rms() / soft.rms()) > 12.0);
    assert!(loud.centroid_hz() > 1.2 * soft.centroid_hz());
}

#[test]
fn internal_friction_takes_high_partials_first() {
    let mut patch = chain(&[0.001; 2], 1910.7554, 1.0, ALONG);
    // 2 per second at 220 Hz, and so 6 at the second mode.
    patch.internal_friction = 4.0 / (2.0 * PI * 220.0).powi(2);
    let take = Rig::new(&patch).strike().run(1.0).left();
    let gap = |from: f64| take.between(from, from + 0.2).partials(70.0)[1].decibels;
    assert!((gap(0.1) - gap(0.6) - decibels(2_f64.exp())).abs() < 0.2);
}

#[test]
fn noise_is_seeded_and_differs_from_strike_to_strike() {
    let mut patch = string(16);
    mallet(&mut patch).noise = 1.0;
    let play = |patch: &Patch| {
        Rig::new(patch).strike().run(0.1).send(Command::Silence).run(0.1).strike().run(0.1).left()
    };
    let take = play(&patch);
    assert_eq!(take, play(&patch));
    assert!((take.between(0.0, 0.1).centroid_hz() / take.between(0.2, 0.3).centroid_hz() - 1.0).abs() > 0.01);
}

#[test]
fn eight_microphones_feed_eight_channels() {
    let mut patch = one_mass();
    let angle = |channel: u8| f64::from(channel) * PI / 14.0;
    let mic = |channel| {
        Mic::new("ball", [1.0 + angle(channel).cos(), angle(channel).sin(), 0.0]).on_channel(channel)
    };
    patch.mics = (0..8).map(mic).collect();
    let mut rig = Rig::new(&patch);
    assert_eq!(rig.strike().run(0.2).engine.channels(), 8);
    for channel in 0..8 {
        assert!((rig.channel(channel.into()).rms() / rig.left().rms() - angle(channel).cos()).abs() < 1e-4);
    }
}

#[test]
fn a_microphone_with_no_channel_feeds_both_sides() {
    let mut patch = one_mass();
    assert_eq!(Rig::new(&patch).strike().run(0.1).channel(1).peak(), 0.0);
    patch.mics[0].channel = None;
    let mut rig = Rig::new(&patch);
    assert!(rig.strike().run(0.1).left().peak() > 0.1);
    assert_eq!(rig.left(), rig.channel(1));
}

#[test]
fn the_bass_is_as_loud_at_any_sample_rate() {
    let level = |rate| Rig::at(&string(1), rate).note(21, 1.0).run(1.0).left().rms();
    for rate in [16_000.0, 96_000.0, 192_000.0] {
        assert!(decibels(level(rate) / level(RATE)).abs() < 0.05);
    }
}
