use glam::Vec2;
use sproing_core::{Command, analysis, compile, presets};
use sproing_test_audio::{Take, cents, decibels};

use super::model::{BAR, MARIMBA_DEPTH, Struck, bar_partials, shake};
use super::sand::{Sand, widest_pose};
use crate::lessons::part_three::test_support::Player;

const TIMPANI: Struck = Struck { object: 1, ring: 8, depth: 0.0, has_tube: false };
const MARIMBA: Struck = Struck { object: BAR, ring: 8, depth: MARIMBA_DEPTH, has_tube: true };

fn struck(object: Struck) -> Take {
    Player::of(object.patch()).send(Command::Strike { velocity: 0.9 }).run(0.8)
}

#[test]
fn with_every_cause_on_they_are_the_drum_and_the_marimba() {
    assert_eq!([TIMPANI.patch(), MARIMBA.patch()], [presets::drum(), presets::marimba()]);
}

/// By Bessel's functions, the second mode is still along one diameter, the third along two, and the fourth on a circle at
/// 2.405 / 5.520 of the radius. The shaker is on the x axis.
#[test]
fn sand_gathers_on_the_still_lines() {
    type Distance = fn(Vec2) -> f32;
    let distances: [(usize, Distance); 3] = [
        (1, |grain| grain.x.abs()),
        (2, |grain| (grain.x.abs() - grain.y.abs()).abs() / std::f32::consts::SQRT_2),
        (3, |grain| (grain.length() - 0.4357).abs()),
    ];
    let patch = Struck::default().patch();
    let program = compile(&patch).unwrap();
    for (mode, distance) in distances {
        let mut player = Player::of(patch.clone());
        let metres = 0.03 * player.full_scale;
        player.send(shake(&analysis::bank_modes(&program, 20), mode, metres, program.pitch_hz()).unwrap());
        let mut sand = Sand::default();
        sand.sprinkle();
        for _ in 0..240 {
            player.run(1.0 / 60.0);
            let snapshot = player.snapshot();
            sand.shake(
                widest_pose(snapshot.voices[0].poses.chunks_exact(patch.masses.len())).unwrap(),
                0.3 * metres,
                1.0 / 60.0,
            );
        }
        let inside: Vec<Vec2> = sand.grains.iter().copied().filter(|grain| grain.length() < 0.85).collect();
        let on_line = inside.iter().filter(|&&grain| distance(grain) < 0.04).count();
        assert!(
            inside.len() > 500 && on_line > 9 * inside.len() / 10,
            "mode {mode}: {on_line} of {}",
            inside.len()
        );
    }
}

#[test]
fn a_toms_partials_are_the_zeros_of_bessels_functions_and_fit_no_series() {
    let take = struck(Struck::default());
    let note = compile(&Struck::default().patch()).unwrap().pitch_hz();
    for zero in [2.4048, 3.8317, 5.1356, 5.5201, 7.0156] {
        let found = take.partial_near(note * zero / 3.8317, 0.025).unwrap();
        assert!(
            found.decibels > -30.0 && cents(found.hz, note * zero / 3.8317).abs() < 35.0,
            "{zero}: {found:?}"
        );
    }
}

/// Rossing measured 1 : 1.50 : 1.97 : 2.44 on real timpani.
#[test]
fn a_timpanis_lasting_partials_are_two_to_three_to_four_to_five_and_fade_toward_its_middle() {
    let take = struck(TIMPANI).between(0.2, 0.8);
    let note = compile(&TIMPANI.patch()).unwrap().pitch_hz();
    for ratio in [1.0, 1.5, 2.0, 2.5] {
        assert!(take.partial_near(ratio * note, 0.025).unwrap().decibels > -25.0, "{ratio}");
    }
    assert!(decibels(take.rms_within(0.0..0.8 * note) / take.rms()) < -25.0);
    let middle = struck(Struck { ring: 1, ..TIMPANI }).between(0.2, 0.8);
    for ratio in [1.5, 2.0, 2.5] {
        let share = |take: &Take| take.rms_within((ratio - 0.04) * note..(ratio + 0.04) * note) / take.rms();
        assert!(
            decibels(share(&take) / share(&middle)) > 10.0,
            "{ratio}: {} and {}",
            share(&take),
            share(&middle)
        );
    }
}

/// A thin, free bar has its second partial at 2.756 times its first, and a thick one a little under that.
#[test]
fn carving_lowers_the_note_faster_than_the_second_partial_until_they_are_two_octaves_apart() {
    let partials = [0.0, 0.3, 0.55, MARIMBA_DEPTH].map(|depth| {
        let bar = Struck { depth, has_tube: false, ..MARIMBA };
        let program = compile(&bar.patch()).unwrap();
        let shown = bar_partials(&bar.patch(), &analysis::bank_modes(&program, 20)).unwrap().map(f64::from);
        assert!(cents(program.pitch_hz(), shown[0]).abs() < 1.0, "{depth}: {shown:?}");
        let take = struck(bar).between(0.0, 0.15);
        for hz in shown {
            let found = take.partial_near(hz, 0.02).unwrap();
            assert!(cents(found.hz, hz).abs() < 5.0 && found.decibels > -45.0, "{depth}: {found:?}");
        }
        shown
    });
    let ratios = partials.map(|[first, second]| second / first);
    assert!(partials.is_sorted_by(|a, b| a[0] > b[0]) && ratios.is_sorted(), "{partials:?}");
    assert!((2.55..2.76).contains(&ratios[0]) && (ratios[3] - 4.0).abs() < 0.03, "{ratios:?}");
}

#[test]
fn the_tube_makes_the_note_louder_and_shorter_but_only_at_its_own_pitch() {
    let gains = [0.3, MARIMBA_DEPTH].map(|depth| {
        let [bare, tubed] = [false, true].map(|has_tube| struck(Struck { depth, has_tube, ..MARIMBA }));
        let level = |take: &Take, from: f64| {
            let hz = take.between(0.2, 0.8).partials(0.01)[0].hz;
            take.between(from, from + 0.15).amplitude_at(hz)
        };
        [0.0, 0.6].map(|from| decibels(level(&tubed, from) / level(&bare, from)))
    });
    let [[off_pitch, _], [early, late]] = gains;
    assert!(off_pitch.abs() < 1.5 && early > 3.0 && late < early - 3.0, "{gains:?}");
}

#[test]
fn every_object_is_loud_enough_to_hear_and_none_reaches_the_limiter() {
    let plain_bar = Struck { depth: 0.0, has_tube: false, ..MARIMBA };
    let peaks =
        [Struck::default(), TIMPANI, plain_bar, MARIMBA].map(|object| decibels(struck(object).peak()));
    assert!(peaks.iter().all(|peak| (-22.0..-3.0).contains(peak)), "{peaks:?}");
}
