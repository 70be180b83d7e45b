use std::f64::consts::PI;

use sproing_core::{Command, compile, presets};
use sproing_test_audio::{Take, cents, decibels};

use super::model::{Plucked, lowest_harmonic, pull_and_weight};
use crate::lessons::part_three::hearing::Note;
use crate::lessons::part_three::string::corners;
use crate::lessons::part_three::test_support::{MIDDLE_C_HZ, Player, RATE, middle_c};

fn harmonic(take: &Take, number: usize) -> f64 {
    take.amplitude_at(number as f64 * MIDDLE_C_HZ)
}

#[test]
fn the_pitch_is_mersennes_and_four_times_the_tension_raises_it_an_octave() {
    for (tension, hz) in [(0.25, 130.81), (1.0, 261.63), (4.0, 523.25)] {
        let patch = Plucked { tension, ..Plucked::default() }.patch();
        let [newtons, grams] = pull_and_weight(&patch);
        assert!(cents((1000.0 * newtons / grams).sqrt() / 4.0, hz).abs() < 10.0);
        assert!(cents(compile(&patch).unwrap().pitch_hz(), hz).abs() < 1.0);
        assert!(cents(middle_c(patch, 1.0, 0.5).pitch_hz(), hz).abs() < 1.0);
    }
}

/// By d'Alembert's solution, each runs the length of the string in half a period.
#[test]
fn two_kinks_run_apart_turn_over_at_the_ends_and_meet_again_after_a_period() {
    let mut player = Player::of(Plucked::default().patch());
    // The plectrum draws the string aside for one period, and slips off in a fortieth of one.
    let period = MIDDLE_C_HZ.recip();
    player.send(Command::Strike { velocity: 1.0 }).run(1.0125 * period);
    let mut elapsed = 0.0;
    for (periods, places, side) in
        [(0.05, &[0.1, 0.3][..], 1.0), (0.3, &[0.4, 0.8], 0.0), (0.5, &[0.8], -1.0), (1.0, &[0.2], 1.0)]
    {
        player.run((periods - elapsed) * period);
        elapsed = periods;
        let mut found = corners(&player.shape(), 2);
        found.sort_by(|a, b| a.x.total_cmp(&b.x));
        assert_eq!(found.len(), places.len(), "{periods}: {found:?}");
        for (corner, place) in found.iter().zip(places) {
            assert!((corner.x - place).abs() < 0.025 && corner.y * side >= 0.0, "{periods}: {found:?}");
        }
    }
}

#[test]
fn the_harmonics_follow_the_sine_of_the_plucking_point_and_those_with_a_node_there_are_missing() {
    for parts in [2, 3, 5] {
        let take = middle_c(Plucked { place: 1.0 / parts as f32, ..Plucked::default() }.patch(), 1.0, 0.5)
            .between(0.05, 0.5);
        let theory = |number: usize| (PI * number as f64 / parts as f64).sin().abs() / number as f64;
        for number in 2..=8 {
            let found = decibels(harmonic(&take, number) / harmonic(&take, 1));
            if number % parts == 0 {
                assert!(found < -60.0, "{number} at 1/{parts}: {found} dB");
            } else {
                assert!(
                    (found - decibels(theory(number) / theory(1))).abs() < 1.0,
                    "{number} at 1/{parts}: {found} dB"
                );
            }
        }
    }
}

#[test]
fn a_finger_on_a_node_leaves_only_the_harmonics_that_have_it_and_the_figure_names_the_lowest() {
    for parts in [2, 3, 4] {
        let open = Plucked { place: 7.0 / 60.0, ..Plucked::default() };
        let touched = Plucked { finger_place: 1.0 / parts as f32, is_touched: true, ..open };
        let [open, touched] =
            [open, touched].map(|string| middle_c(string.patch(), 1.0, 0.6).between(0.3, 0.6));
        for number in 1..=8 {
            let loss = decibels(harmonic(&open, number) / harmonic(&touched, number));
            assert!(
                if number % parts == 0 { loss.abs() < 0.5 } else { loss > 40.0 },
                "{number} at 1/{parts}: {loss} dB"
            );
        }
        let note =
            Note { samples: &touched.samples, period: (RATE / MIDDLE_C_HZ) as f32, hz: 0.0, seconds: 0.0 };
        assert_eq!(lowest_harmonic(&note.harmonics(12)), Some(parts));
    }
}

#[test]
fn friction_takes_each_harmonic_as_the_square_of_its_number() {
    let take = middle_c(Plucked { place: 0.05, friction: 6e-8, ..Plucked::default() }.patch(), 1.0, 0.6);
    for number in [1, 4, 8] {
        let [early, late] = [0.1, 0.4].map(|from| harmonic(&take.between(from, from + 0.2), number));
        let expected = 1.2 + 6e-8 * (2.0 * PI * number as f64 * MIDDLE_C_HZ).powi(2) / 2.0;
        assert!(((early / late).ln() / 0.3 / expected - 1.0).abs() < 0.03, "{number}");
    }
}

#[test]
fn the_other_strings_are_the_presets_and_go_from_soft_to_bright() {
    let strings = [(1, "harp"), (2, "guitar"), (3, "steel-guitar")].map(|(kind, name)| {
        let mut string = Plucked::default();
        string.choose(kind);
        assert_eq!(Some(string.patch()), presets::named(name));
        string
    });
    assert!(strings.is_sorted_by(|a, b| a.place > b.place && a.friction > b.friction));
    assert!(strings.map(|string| middle_c(string.patch(), 1.0, 0.5).centroid_hz()).is_sorted());
}
