use sproing_core::{Method, Patch, analysis, compile};
use sproing_test_audio::{Take, cents, decibels};

use super::model::{Instrument, Object};
use crate::lessons::part_two::test_support::struck;

/// The patch on springs, and on modes.
fn synthesis(is_plate: bool, strength: usize, material_step: usize) -> [Patch; 2] {
    let mut instrument = Instrument {
        engine: Method::Springs,
        material_step,
        strength,
        object: Object::new(is_plate),
        ..Instrument::default()
    };
    [Method::Springs, Method::Modes].map(|engine| {
        instrument.engine = engine;
        instrument.patch()
    })
}

#[test]
fn the_engines_agree_when_struck_softly_and_only_the_springs_glide_when_struck_hard() {
    for is_plate in [false, true] {
        let [springs, modes] = synthesis(is_plate, 1, 0).map(|patch| struck(&patch, 0.5).between(0.02, 0.5));
        assert!(
            cents(springs.pitch_hz(), modes.pitch_hz()).abs() < 2.0
                && decibels(springs.rms() / modes.rms()).abs() < 1.0
        );
        let [springs, modes] = synthesis(is_plate, 10, 0).map(|patch| struck(&patch, 3.2));
        let sharpness = |take: &Take, from: f64| cents(take.between(from, from + 0.15).pitch_hz(), 220.0);
        assert!(
            sharpness(&springs, 0.02) > 40.0 && sharpness(&springs, 3.0) < 3.0,
            "plate {is_plate}: {}",
            sharpness(&springs, 0.02)
        );
        assert!(sharpness(&modes, 0.02).abs() < 0.5);
    }
}

#[test]
fn metal_rings_long_glass_short_and_bright_and_wood_short_and_dull() {
    let [metal, glass, wood] = [0, 10, 20].map(|material| struck(&synthesis(false, 1, material)[1], 0.3));
    let seconds = |take: &Take| take.between(0.1, 0.3).decay_seconds();
    let dulling = |take: &Take| take.between(0.1, 0.2).centroid_hz() / take.between(0.0, 0.04).centroid_hz();
    assert!(seconds(&metal) > 5.0 && seconds(&glass) < 1.3 && seconds(&wood) < 0.4);
    assert!(dulling(&glass) > 0.98 && dulling(&wood) < 0.8, "{} and {}", dulling(&glass), dulling(&wood));
}

#[test]
fn every_strike_is_at_a_sensible_level_and_takes_one_step_a_sample_on_the_plate() {
    for (is_plate, strength, material) in [false, true]
        .into_iter()
        .flat_map(|plate| [(plate, 1, 0), (plate, 10, 0), (plate, 1, 20), (plate, 10, 20)])
    {
        for patch in synthesis(is_plate, strength, material) {
            let peak = decibels(struck(&patch, 0.3).peak());
            assert!(
                (-18.0..-3.0).contains(&peak),
                "plate {is_plate}, strength {strength}, material {material}: {peak} dBFS"
            );
            assert!(!is_plate || analysis::substeps(&compile(&patch).unwrap(), None, 44_100.0) == 1);
        }
    }
}

/// The string's partials are at sin(nπ / 48) / sin(π / 48) times its pitch.
#[test]
fn taking_modes_away_leaves_only_the_lowest_partials_and_the_springs_keep_theirs() {
    let partials = |engine, kept_modes| {
        struck(&Instrument { engine, kept_modes, ..Instrument::default() }.patch(), 0.5)
            .between(0.05, 0.5)
            .partials(50.0)
    };
    for kept in [1, 2, 4] {
        let heard = partials(Method::Modes, kept);
        assert_eq!(heard.len(), kept);
        for (number, partial) in (1..).zip(heard) {
            let turn = std::f64::consts::PI / 48.0;
            assert!(cents(partial.hz, 220.0 * (f64::from(number) * turn).sin() / turn.sin()).abs() < 1.0);
        }
    }
    assert!(partials(Method::Springs, 1).len() > 6);
}
