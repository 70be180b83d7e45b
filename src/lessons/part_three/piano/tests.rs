use sproing_core::{Command, presets};
use sproing_test_audio::{Take, cents, decibels};

use super::model::Piano;
use crate::lessons::part_three::test_support::{MIDDLE_C_HZ, Player, middle_c};

const WHOLE: Piano = Piano { has_felt: true, is_stiff: true, has_second_string: true, pin: 12.0 };

#[test]
fn with_every_cause_on_and_a_notch_out_of_tune_it_is_the_piano() {
    assert_eq!(Some(WHOLE.patch()), presets::named("piano"));
}

#[test]
fn a_plain_spring_only_grows_louder_with_the_blow_and_felt_grows_brighter() {
    let [spring, felt] = [false, true].map(|has_felt| {
        let [soft, hard] =
            [0.2, 1.0].map(|blow| middle_c(Piano { has_felt, ..Piano::default() }.patch(), blow, 0.2));
        assert!(hard.rms() > 3.0 * soft.rms());
        hard.brightness_hz() / soft.brightness_hz()
    });
    assert!((spring - 1.0).abs() < 0.02 && felt > 1.25, "{spring}, {felt}");
}

#[test]
fn stiff_wire_stretches_each_partial_by_fletchers_formula() {
    for (is_stiff, stiffness) in [(false, 0.0), (true, 3e-4)] {
        let take = middle_c(Piano { is_stiff, has_felt: true, ..Piano::default() }.patch(), 1.0, 0.5);
        for number in [3.0_f64, 6.0, 10.0, 14.0] {
            let expected = number * MIDDLE_C_HZ * (1.0 + stiffness * number * number).sqrt();
            let found = take.partial_near(expected, 0.02).unwrap().hz;
            assert!(cents(found, expected).abs() < 3.0, "{number}: {found} Hz");
        }
    }
}

/// The times at which the fundamental is at its weakest.
fn dips(take: &Take) -> Vec<f64> {
    let level = |from: f64| take.between(from, from + 0.04).amplitude_at(MIDDLE_C_HZ);
    let times = (10..290).map(|index| 0.01 * f64::from(index));
    times
        .filter(|&time| {
            level(time) < level(time - 0.01).min(level(time + 0.01)) && 2.0 * level(time) < level(time + 0.1)
        })
        .collect()
}

#[test]
fn two_strings_beat_at_the_difference_of_their_pitches_and_in_tune_they_do_not() {
    for (pin, cents) in [(23.0, 14.4), (3.0, 9.6)] {
        let dips = dips(&middle_c(Piano { pin, ..WHOLE }.patch(), 0.8, 3.1));
        let beats = (dips.len() - 1) as f64 / (dips[dips.len() - 1] - dips[0]);
        let expected = MIDDLE_C_HZ * (f64::exp2(cents / 1200.0) - 1.0);
        assert!((beats / expected - 1.0).abs() < 0.04, "{beats} for {expected}");
    }
    assert_eq!(dips(&middle_c(Piano { pin: 11.0, ..WHOLE }.patch(), 0.8, 3.1)), [0.0; 0]);
}

#[test]
fn under_the_pedal_the_strings_that_share_a_partial_ring_on_and_the_others_do_not() {
    let after_damping = |neighbour: Option<u8>| {
        let mut player = Player::of(WHOLE.patch());
        if let Some(note) = neighbour {
            // It has fallen asleep by the time of the strike.
            player.press(note, 0.0).run(0.5);
        }
        let struck = player.press(60, 0.8).run(1.0);
        let left = player.send(Command::NoteOff { channel: 0, note: 60 }).run(1.2).between(0.7, 1.2);
        (decibels(left.rms() / struck.rms()), left)
    };
    let [none, tritone, fifth, octave] = [None, Some(66), Some(67), Some(72)].map(after_damping);
    assert!(none.0 < -80.0 && octave.0 > -35.0 && fifth.0.min(octave.0) > tritone.0 + 12.0);
    assert!(cents(octave.1.partials(0.01)[0].hz, 2.0 * MIDDLE_C_HZ).abs() < 10.0);
    assert!(cents(fifth.1.partials(0.01)[0].hz, 3.0 * MIDDLE_C_HZ).abs() < 10.0);
}
