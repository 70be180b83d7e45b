//! What makes each instrument itself. The figures are from Fletcher and Rossing, *The Physics of Musical Instruments*.

use sproing_core::{Exciter, Mic, Patch, analysis, presets};
use sproing_test_audio::{Take, cents, decibels, note_hz};

use crate::rig::{play, steady};

/// Checks that a partial is heard within 2% of each ratio.
fn assert_partials(heard: &Take, note: u8, ratios: &[f64]) {
    for ratio in ratios {
        let level = heard.partial_near(ratio * note_hz(note), 0.02).map(|partial| partial.decibels);
        assert!(level.is_some_and(|level| level > -45.0), "{level:?} dB at {ratio} times note {note}");
    }
}

fn assert_body_starts(patch: &Patch, resonances: &[f64]) {
    // The lowest of all modes are those that move the plate up and down, which are the ones that count.
    let modes = analysis::body_modes(patch, 32).unwrap();
    let foot = patch.masses.iter().position(|mass| mass.id == patch.body.as_ref().unwrap().mass).unwrap();
    let driven = modes.iter().filter(|mode| mode.shape[foot][1] != 0.0);
    for (mode, hz) in driven.zip(resonances) {
        assert!((mode.hz / hz - 1.0).abs() < 0.02, "{} Hz, not {hz}", mode.hz);
    }
}

/// A string without its body's colour. The force on the bridge follows the first bead.
fn heard_by_the_bridge(name: &str) -> Patch {
    let mut patch = steady(name);
    patch.mics = vec![Mic::new("bead 1", [patch.masses[1].position[0], 1.0, 0.0])];
    patch
}

/// One partial's level in decibels, in each of a row of stretches.
fn levels(heard: &Take, hz: f64, seconds: f64) -> Vec<f64> {
    let count = (heard.samples.len() as f64 / heard.rate / seconds) as u32;
    let level = |from: f64| decibels(heard.between(from, from + seconds).amplitude_at(hz));
    (0..count).map(|index| level(f64::from(index) * seconds)).collect()
}

/// The most by which a level climbs again after a dip.
fn greatest_rise(levels: &[f64]) -> f64 {
    let rise_to = |end: usize| levels[end] - levels[..=end].iter().copied().fold(f64::MAX, f64::min);
    (0..levels.len()).map(rise_to).fold(0.0, f64::max)
}

/// The decibels that a band loses each second, between two times.
fn fall_rate(heard: &Take, band: std::ops::Range<f64>, from: f64, to: f64) -> f64 {
    let level = |time: f64| heard.between(time, time + 0.2).rms_within(band.clone());
    decibels(level(from) / level(to)) / (to - from)
}

#[test]
fn a_guitar_has_dozens_of_harmonics_with_gaps_where_it_is_plucked() {
    // They are plucked a fifth and a seventh of the way along.
    for (name, dozens, gap) in [("guitar", 2, 5), ("steel-guitar", 4, 7)] {
        let count = play(&steady(name), 45, 1.0, 0.3).partials(60.0).len();
        assert!(count >= 12 * dozens, "{name}: {count}");
        let pull = play(&heard_by_the_bridge(name), 45, 1.0, 0.3);
        let level = |number: u32| pull.partial_near(110.0 * f64::from(number), 0.01).unwrap().decibels;
        assert!(level(gap) < (level(gap - 1) + level(gap + 1)) / 2.0 - 10.0, "{name}");
    }
}

#[test]
fn a_guitars_body_rings_at_100_and_200_hz_under_every_note() {
    for name in ["guitar", "steel-guitar"] {
        let patch = steady(name);
        assert_body_starts(&patch, &[100.0, 200.0]);
        assert!(analysis::body_size(&sproing_core::compile(&patch).unwrap()) > 100);
        for note in [72, 77, 83] {
            let thump = play(&patch, note, 1.0, 0.06).partial_near(200.0, 0.05);
            assert!(thump.is_some_and(|thump| thump.decibels > -40.0), "{name}, note {note}: {thump:?}");
        }
    }
}

#[test]
fn a_guitar_decays_quickly_and_then_slowly() {
    // This note lies near the top's resonance, which drains the swing toward it.
    let heard = play(&steady("guitar"), 55, 0.8, 4.0);
    let [early, late] =
        [(0.05, 0.45), (2.5, 3.7)].map(|(from, to)| fall_rate(&heard, 150.0..250.0, from, to));
    assert!(early > 2.0 * late, "{early}, then {late} dB a second");
}

#[test]
fn a_pianos_partials_are_stretched_by_bending() {
    let heard = play(&steady("piano"), 60, 1.0, 0.4);
    for number in (1..=20).filter(|number| number % 8 != 0).map(f64::from) {
        let expected = note_hz(60) * number * ((1.0 + 3e-4 * number * number) / (1.0 + 3e-4)).sqrt();
        let found = heard.partial_near(expected, 0.02).unwrap().hz;
        assert!(cents(found, expected).abs() < 5.0, "partial {number}: {found} Hz");
    }
}

#[test]
fn a_pianos_two_strings_beat_and_decay_in_two_stages() {
    let patch = steady("piano");
    let modes = sproing_core::modes(&patch, 8).unwrap();
    let upright: Vec<f64> =
        modes.iter().filter(|mode| mode.shape[10][1] != 0.0).map(|mode| mode.hz).collect();
    assert!((0.5..2.5).contains(&cents(upright[1], upright[0])), "{upright:?}");

    let heard = play(&patch, 60, 0.8, 9.0);
    let [early, late] =
        [(0.05, 1.05), (5.0, 8.7)].map(|(from, to)| fall_rate(&heard, 200.0..3000.0, from, to));
    assert!(early > 2.0 * late, "{early}, then {late} dB a second");
    let beats = |number: &u32| {
        let hz = heard.between(0.0, 1.0).partial_near(f64::from(*number) * note_hz(60), 0.02).unwrap().hz;
        greatest_rise(&levels(&heard.between(0.0, 5.0), hz, 0.1)) > 3.0
    };
    assert!((1..=7).filter(beats).count() >= 3);
}

#[test]
fn a_pianos_felt_hits_an_eighth_of_the_way_along_and_its_board_thumps() {
    let patch = steady("piano");
    let Exciter::Hammer(hammer) = &patch.exciters[0] else { panic!("not a hammer") };
    assert!((2.2..3.5).contains(&hammer.exponent));
    let heard = play(&patch, 48, 1.0, 0.5);
    let level = |number: f64| heard.partial_near(number * note_hz(48), 0.025).unwrap().decibels;
    assert!(level(8.0) < (level(7.0) + level(9.0)) / 2.0 - 10.0);

    let high = play(&patch, 88, 0.8, 0.6);
    let under = |from: f64| {
        decibels(high.between(from, from + 0.1).rms_within(50.0..400.0) / high.between(0.0, 0.1).rms())
    };
    assert!(under(0.0) > -30.0 && under(0.4) < -50.0, "{}, then {} dB", under(0.0), under(0.4));
}

#[test]
fn a_bowed_string_pulls_on_its_bridge_as_a_sawtooth() {
    for (name, note) in [("violin", 62), ("cello", 50)] {
        let heard = play(&heard_by_the_bridge(name), note, 1.0, 1.2).between(1.0, 1.2);
        let level = |number: f64| heard.partial_near(number * note_hz(note), 0.01).unwrap().decibels;
        for number in (2..=6).map(f64::from) {
            assert!((level(number) - level(1.0) + decibels(number)).abs() < 2.0, "{name}, partial {number}");
        }
    }
}

#[test]
fn a_violin_and_a_cello_have_their_bodies_resonances() {
    assert_body_starts(&steady("violin"), &[275.0, 470.0, 540.0]);
    assert_body_starts(&steady("cello"), &[100.0, 190.0]);

    // A sawtooth's power in each hertz falls as the square of the frequency, so this is the body's own gain.
    let heard = play(&steady("violin"), 43, 1.0, 1.5).between(1.0, 1.5);
    let gain = |from: f64| heard.rms_within(from..from + 1000.0) * (from * (from + 1000.0)).sqrt();
    assert!(gain(2000.0) > 1.5 * gain(300.0) && gain(2000.0) > 2.0 * gain(4000.0));
}

#[test]
fn vibrato_makes_a_violins_partials_flicker_and_its_stroke_starts_with_a_scratch() {
    let flicker = |patch: &Patch| {
        let heard = play(patch, 69, 0.8, 1.5).between(1.0, 1.5);
        let range = |number: u32| greatest_rise(&levels(&heard, 440.0 * f64::from(number), 0.02));
        (2..=8).map(range).fold(0.0, f64::max)
    };
    let mut dry = presets::named("violin").unwrap();
    dry.room = None;
    assert!(flicker(&dry) > 2.0 && flicker(&steady("violin")) < 0.5, "{} dB", flicker(&dry));

    let heard = play(&dry, 69, 0.8, 1.1);
    let between_harmonics = |from: f64| {
        let take = heard.between(from, from + 0.06);
        let stray = (1..12).map(|number| take.amplitude_at(440.0 * (f64::from(number) + 0.5)));
        stray.sum::<f64>() / take.rms()
    };
    assert!(between_harmonics(0.0) > 2.0 * between_harmonics(1.0));
}

#[test]
fn a_sitars_bridge_feeds_high_partials_in_a_band_that_sweeps_down() {
    let sitar = steady("sitar");
    let mut without_curve = sitar.clone();
    without_curve.springs.retain(|spring| !spring.contact);
    let [heard, plain] = [sitar, without_curve].map(|patch| play(&patch, 55, 0.8, 1.6));
    let high = |take: &Take| take.between(0.5, 0.8).rms_within(3000.0..10_000.0);
    assert!(decibels(high(&heard) / high(&plain)) > 6.0);

    let middle_of_band = |from: f64| {
        let take = heard.between(from, from + 0.2);
        let above = |hz: f64| f64::from(u8::from(hz > 2000.0));
        take.weighted_rms(|hz| hz * above(hz)) / take.weighted_rms(above)
    };
    let [first, second, third] = [0.1, 0.7, 1.3].map(middle_of_band);
    assert!(first > second && second > third && first > 1.25 * third, "{first}, {second}, {third} Hz");
}

#[test]
fn undercut_bars_stand_at_1_4_and_10_with_a_tube_under_the_first_and_a_knock() {
    for name in ["marimba", "vibraphone"] {
        let patch = steady(name);
        let heard = play(&patch, 48, 1.0, 0.15);
        assert_partials(&heard, 48, &[1.0, 4.0, 10.0]);

        let mut without_tube = patch.clone();
        without_tube.mics.retain(|mic| !mic.mass.contains("tube"));
        let bare = play(&without_tube, 48, 1.0, 0.15);
        let gain = |ratio: f64| {
            decibels(heard.amplitude_at(ratio * note_hz(48)) / bare.amplitude_at(ratio * note_hz(48)))
        };
        assert!(gain(1.0) > 4.0 && gain(4.0).abs() < 1.0, "{name}: {} and {} dB", gain(1.0), gain(4.0));

        // The frame's lowest mode is the same under every note, and soon gone.
        for note in [81, 86] {
            let heard = play(&patch, note, 1.0, 0.3);
            let knock = heard.between(0.0, 0.04).partial_near(570.0, 0.05);
            assert!(knock.is_some_and(|knock| knock.decibels > -45.0), "{name}, note {note}: {knock:?}");
            assert!(
                heard.between(0.2, 0.24).amplitude_at(570.0)
                    < 0.01 * heard.between(0.0, 0.04).amplitude_at(570.0)
            );
        }
    }
}

#[test]
fn a_tubular_bells_note_is_missing_under_modes_near_2_3_and_4() {
    let heard = play(&steady("pipe"), 60, 0.8, 0.5);
    assert_partials(&heard, 60, &[2.0, 3.0, 4.0]);
    assert!(decibels(heard.amplitude_at(note_hz(60)) / heard.amplitude_at(2.0 * note_hz(60))) < -50.0);
    // They are its fourth, fifth and sixth.
    let lower = heard.partials(40.0).into_iter().filter(|partial| partial.hz < 1.9 * note_hz(60));
    assert_eq!(lower.count(), 3);
}

#[test]
fn a_church_bell_has_its_partials_and_its_hum_outlasts_its_nominal() {
    let patch = steady("bell");
    let heard = play(&patch, 60, 0.8, 8.0);
    let ratios = [0.5, 1.0, 1.2, 1.5, 2.0, 3.0, 4.1];
    let start = heard.between(0.0, 0.3);
    assert_partials(&start, 60, &ratios);
    assert!(start.partial_near(2.0 * note_hz(60), 0.02).unwrap().decibels > -6.0);
    let rate =
        |ratio: f64| fall_rate(&heard, 0.95 * ratio * note_hz(60)..1.05 * ratio * note_hz(60), 0.0, 7.5);
    assert!(ratios[1..].iter().all(|&ratio| rate(ratio) > rate(0.5)) && rate(2.0) > 1.5 * rate(0.5));

    let modes = sproing_core::modes(&patch, 24).unwrap();
    for ratio in ratios {
        let near =
            modes.iter().map(|mode| mode.hz).filter(|hz| (hz / note_hz(60) / ratio - 1.0).abs() < 0.02);
        let pair: Vec<f64> = near.collect();
        assert!(pair.len() == 2 && (0.05..3.0).contains(&(pair[1] - pair[0])), "{ratio}: {pair:?}");
    }
    assert!(greatest_rise(&levels(&heard.between(0.0, 3.0), 2.0 * note_hz(60), 0.1)) > 3.0);
}

#[test]
fn a_kettledrum_stands_near_whole_halves_and_its_lowest_mode_dies_at_once() {
    let heard = play(&steady("drum"), 48, 0.8, 0.8);
    assert_partials(&heard.between(0.2, 0.8), 48, &[1.0, 1.5, 2.0, 2.5]);
    let under_note = |from: f64| {
        let take = heard.between(from, from + 0.15);
        decibels(take.amplitude_at(0.57 * note_hz(48)) / take.amplitude_at(note_hz(48)))
    };
    assert!(
        under_note(0.0) > -30.0 && under_note(0.3) < -60.0,
        "{}, then {} dB",
        under_note(0.0),
        under_note(0.3)
    );
}

#[test]
fn a_gongs_energy_climbs_after_a_hard_blow_and_not_after_a_soft_one() {
    let [hard, soft] = [1.0, 0.05].map(|velocity| play(&steady("gong"), 48, velocity, 0.6));
    let high = |heard: &Take, from: f64| {
        let take = heard.between(from, from + 0.08);
        decibels(take.rms_within(1500.0..8000.0) / take.rms())
    };
    assert!(high(&hard, 0.4) > high(&hard, 0.02) + 6.0 && high(&hard, 0.4) > high(&soft, 0.4) + 20.0);
}
