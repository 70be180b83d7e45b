use sproing_core::presets;
use sproing_test_audio::{cents, decibels};

use super::model::Bowed;
use super::verdict::Verdict;
use crate::lessons::part_three::hearing::Note;
use crate::lessons::part_three::string::{corners, played_bead};
use crate::lessons::part_three::test_support::{MIDDLE_C_HZ, Player, RATE, middle_c};

/// The string's shape at each sample of some periods, once the stroke has settled, and the bowed point's place among them.
fn settled_shapes(bowed: Bowed, periods: f64) -> (Vec<Vec<glam::Vec2>>, usize) {
    let mut player = Player::of(bowed.patch());
    player.press(60, 1.0).run(0.8);
    let shapes = (0..(periods * RATE / MIDDLE_C_HZ) as usize).map(|_| {
        player.run(RATE.recip());
        player.shape()
    });
    (shapes.collect(), played_bead(&bowed.patch()).mass)
}

fn verdict(position: f64, pressure: f64) -> Verdict {
    let take = middle_c(Bowed { position, pressure, ..Bowed::default() }.patch(), 1.0, 0.8);
    Verdict::of(&Note { samples: &take.samples, period: (RATE / MIDDLE_C_HZ) as f32, hz: 0.0, seconds: 0.0 })
}

/// Helmholtz found that the string slips for the same share of a period as the bow is of the way along.
#[test]
fn the_string_rides_with_the_bow_for_most_of_a_period_and_slips_back_once() {
    let (shapes, bead) = settled_shapes(Bowed::default(), 10.0);
    let rises: Vec<f32> = shapes.windows(2).map(|pair| pair[1][bead].y - pair[0][bead].y).collect();
    let slips = rises.windows(2).filter(|pair| pair[0] >= 0.0 && pair[1] < 0.0).count();
    let slipping = rises.iter().filter(|&&rise| rise < 0.0).count() as f32 / rises.len() as f32;
    assert!(slips == 10 && (slipping - 0.12).abs() < 0.03, "{slips} slips, for {slipping}");
    // The figure moves the hair by two usual swings in a period.
    let mut sorted = rises.clone();
    sorted.sort_by(f32::total_cmp);
    let travel = sorted[sorted.len() / 2] * (RATE / MIDDLE_C_HZ) as f32;
    assert!((travel - 2.0).abs() < 0.1, "{travel}");
}

#[test]
fn one_corner_goes_out_along_one_side_and_back_along_the_other() {
    let (shapes, _) = settled_shapes(Bowed::default(), 1.0);
    let path: Vec<_> = shapes.iter().step_by(6).map(|shape| corners(shape, 1).first().copied()).collect();
    let mut sides = [0, 0];
    for pair in path.windows(2) {
        if let [Some(from), Some(to)] = *pair
            && [from, to].iter().all(|corner| (0.25..0.7).contains(&corner.x))
        {
            // It runs the length in half a period, which is 92 samples.
            assert!(((to.x - from.x).abs() - 6.0 / 91.7).abs() < 0.025, "{from} to {to}");
            assert_eq!(to.x > from.x, to.y < 0.0, "{from} to {to}");
            sides[usize::from(to.y > 0.0)] += 1;
        }
    }
    assert!(sides[0] >= 4 && sides[1] >= 4, "{sides:?}");
}

#[test]
fn the_pull_on_the_bridge_is_a_sawtooth() {
    let take = middle_c(Bowed::default().patch(), 1.0, 1.0).between(0.5, 1.0);
    let hz = take.pitch_hz();
    assert!(cents(hz, MIDDLE_C_HZ).abs() < 6.0, "{hz}");
    for number in 2..=6 {
        let level =
            decibels(f64::from(number) * take.amplitude_at(f64::from(number) * hz) / take.amplitude_at(hz));
        assert!(level.abs() < 2.0, "{number}: {level} dB");
    }
}

/// These are the shapes of Schelleng's limits: both rise toward the bridge, and the lower one rises faster.
#[test]
fn light_whistles_and_heavy_crunches_and_near_the_bridge_the_tone_needs_more_and_has_less_room() {
    let [near, far] = [5.0, 12.0].map(|position| {
        let verdicts: Vec<Verdict> = (0..=20).map(|step| verdict(position, 5.0 * f64::from(step))).collect();
        assert_eq!([verdicts[2], verdicts[20]], [Verdict::Whistle, Verdict::Crunch], "{position}");
        let tones = (0..verdicts.len()).filter(|&step| verdicts[step] == Verdict::Tone);
        tones.collect::<Vec<_>>()
    });
    assert!(!near.is_empty() && near[0] > far[0] && near.len() < far.len(), "{near:?} and {far:?}");
}

#[test]
fn vibrato_rocks_the_pitch_about_six_times_a_second_and_the_body_turns_that_into_a_flicker() {
    let [steady, bare, bodied] =
        [(false, true), (true, false), (true, true)].map(|(has_vibrato, has_body)| {
            let take = middle_c(Bowed { has_vibrato, has_body, ..Bowed::default() }.patch(), 1.0, 3.0);
            (0..50)
                .map(|index| 1.0 + 0.04 * f64::from(index))
                .map(|from| take.between(from, from + 0.04))
                .collect::<Vec<_>>()
        });
    let pitches: Vec<f64> =
        bare.iter().map(|take| take.partial_near(4.0 * MIDDLE_C_HZ, 0.05).unwrap().hz).collect();
    let mean = pitches.iter().sum::<f64>() / 50.0;
    let rockings = pitches.windows(2).filter(|pair| pair[0] < mean && pair[1] >= mean).count();
    assert!((11..=13).contains(&rockings), "{rockings} in two seconds");
    let flicker = |takes: &[sproing_test_audio::Take]| {
        let of_harmonic = |number: u8| {
            let hz = f64::from(number) * MIDDLE_C_HZ;
            let levels = || {
                takes.iter().map(|take| {
                    decibels(take.amplitude_at(take.partial_near(hz, 0.03).map_or(hz, |it| it.hz)))
                })
            };
            levels().fold(f64::MIN, f64::max) - levels().fold(f64::MAX, f64::min)
        };
        (2..=7).map(of_harmonic).sum::<f64>() / 6.0
    };
    assert!(
        flicker(&bodied) > 2.0 * flicker(&bare).max(flicker(&steady)),
        "{:?}",
        [&bodied, &bare, &steady].map(|it| flicker(it))
    );
}

#[test]
fn with_every_cause_on_it_is_the_violin() {
    assert_eq!(Some(Bowed::VIOLIN.patch()), presets::named("violin"));
}
