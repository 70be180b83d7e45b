use sproing_core::{analysis, compile, presets};
use sproing_test_audio::{Take, cents, decibels, note_hz};

use super::model::{Bodied, VIOLIN};
use crate::lessons::part_three::test_support::{MIDDLE_C_HZ, Player, middle_c};

const GUITAR: Bodied = Bodied { body: 1, is_steel: false, has_curved_bridge: false };
const SITAR: Bodied = Bodied { body: 3, is_steel: true, has_curved_bridge: true };

#[test]
fn with_every_cause_on_it_is_the_guitar_or_the_sitar() {
    assert_eq!([GUITAR, SITAR].map(|it| Some(it.patch())), ["guitar", "sitar"].map(presets::named));
}

/// The same force moves fifty times the mass a fiftieth as far, which is 34 dB.
#[test]
fn on_a_block_the_string_is_nearly_silent_and_rings_longer() {
    let [block, guitar] = [Bodied::default(), GUITAR].map(|it| middle_c(it.patch(), 0.9, 2.0));
    let quieter = decibels(guitar.between(0.0, 0.05).rms() / block.between(0.0, 0.05).rms());
    assert!((quieter - 34.0).abs() < 1.5, "{quieter} dB");
    let fall = |take: &Take| decibels(take.between(0.05, 0.25).rms() / take.between(1.8, 2.0).rms());
    assert!(fall(&guitar) > fall(&block) + 2.0, "{} against {} dB", fall(&guitar), fall(&block));
}

/// The string pulls alike on every key, so the fundamentals that are heard trace the body's curve.
#[test]
fn the_resonances_stay_put_while_the_notes_move_and_the_drawn_curve_is_theirs() {
    let program = compile(&GUITAR.patch()).unwrap();
    let shortfalls: Vec<f64> = [48, 55, 60, 64, 69]
        .map(|note| {
            let take = Player::of(Bodied::default().patch()).press(note, 1.0).run(0.4).between(0.15, 0.4);
            decibels(
                take.amplitude_at(note_hz(note))
                    / f64::from(analysis::body_gain(&program, note_hz(note) as f32)),
            )
        })
        .into();
    assert!(shortfalls.iter().all(|db| (db - shortfalls[0]).abs() < 2.0), "{shortfalls:?}");
}

/// Real guitars have their lowest resonances near 100 and 200 Hz, and real violins theirs near 275 Hz.
#[test]
fn a_violins_box_rings_higher_than_a_guitars_and_starves_low_notes() {
    let violin = Bodied { body: VIOLIN, ..GUITAR };
    for (instrument, hz) in [(GUITAR, 100.0), (violin, 275.0)] {
        assert!(cents(analysis::body_modes(&instrument.patch(), 1).unwrap()[0].hz, hz).abs() < 60.0);
    }
    let fundamental = |instrument: Bodied, note| {
        Player::of(instrument.patch()).press(note, 1.0).run(0.2).amplitude_at(note_hz(note))
    };
    assert!(decibels(fundamental(GUITAR, 48) / fundamental(violin, 48)) > 10.0);
    let early = |note| Player::of(violin.patch()).press(note, 1.0).run(0.06).amplitude_at(note_hz(note));
    // The task's key is the one on the first tall peak, which real violins have near 470 Hz.
    assert!([67, 68, 69, 71, 72].iter().all(|&note| early(note) < early(70)));
}

#[test]
fn a_curved_bridge_keeps_feeding_the_high_partials() {
    let [flat, curved] = [false, true].map(|has_curved_bridge| {
        let late = middle_c(Bodied { has_curved_bridge, ..SITAR }.patch(), 0.9, 1.5).between(1.0, 1.5);
        decibels(late.rms_within(12.0 * MIDDLE_C_HZ..16_000.0) / late.rms())
    });
    assert!(curved > flat + 10.0, "{curved} against {flat} dB");
}
