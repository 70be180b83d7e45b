//! What a MIDI file's messages mean, by the sound that they make. Levels are from the General MIDI recommendations.

use sproing_core::{Patch, compile, presets};
use sproing_files::render::Rendering;
use sproing_files::{midi, patch};
use sproing_test_audio::{Take, cents, decibels};

use crate::case;
use crate::midi::{C, END, file, outline, track, warnings};

const A4: &[u8] = &[0, 0x90, 69, 100, 96, 0x80, 69, 0];

fn ring() -> Patch {
    patch::read(&case("ring.json")).unwrap().patch
}

fn play_on(patch: &Patch, file: &[u8]) -> [Take; 2] {
    let mut rendering =
        Rendering::new(&compile(patch).unwrap(), midi::read(file).unwrap().score, 48_000, false);
    let samples: Vec<f32> =
        std::iter::from_fn(|| rendering.next_block().map(<[f32]>::to_vec)).flatten().collect();
    [0, 1].map(|channel| Take::channel(&samples, channel, 2, 48_000.0))
}

fn play(file: &[u8]) -> Take {
    let [left, _] = play_on(&ring(), file);
    left
}

fn controls(pairs: &[[u8; 2]]) -> Vec<u8> {
    pairs.iter().flat_map(|&[number, value]| [0, 0xB0, number, value]).collect()
}

fn exclusive(data: &[u8]) -> Vec<u8> {
    [&[0, 0xF0, data.len() as u8 + 1], data, &[0xF7]].concat()
}

#[test]
fn volume_and_expression_follow_the_square_law_on_springs_and_on_the_clavichord() {
    let soft_a4: &[u8] = &[0, 0x90, 69, 50, 96, 0x80, 69, 0];
    for patch in [ring(), presets::clavichord()] {
        let level = |setup: &[u8]| play_on(&patch, &track(&[setup, soft_a4, END]))[0].between(0.1, 0.4).rms();
        let usual = level(&[]);
        for (setup, ratio) in [
            (controls(&[[7, 100]]), 1.0),
            (controls(&[[7, 50]]), 0.5),
            (controls(&[[7, 127]]), 1.27),
            (controls(&[[11, 64]]), 64.0 / 127.0),
            (controls(&[[7, 50], [11, 64], [121, 0]]), 0.5),
            (exclusive(&[0x7F, 0x7F, 4, 1, 0, 64]), 64.0 / 127.0),
            ([controls(&[[7, 50]]), exclusive(&[0x7E, 0x7F, 9, 1])].concat(), 1.0),
        ] {
            let error = decibels(level(&setup) / usual) - 2.0 * decibels(ratio);
            assert!(error.abs() < 0.1, "{}: {error} dB after {setup:x?}", patch.name);
        }
        assert_eq!(level(&controls(&[[7, 0]])), 0.0);
    }
}

#[test]
fn a_channel_at_volume_zero_is_silent_beside_one_that_plays() {
    let partials = play(&case("muted.mid")).between(0.2, 1.5).partials(80.0);
    assert_eq!(partials.len(), 1);
    assert!(cents(partials[0].hz, 440.0).abs() < 1.0);
}

#[test]
fn a_fader_moves_a_ringing_note_without_a_click() {
    let held = |change: &[u8]| play(&track(&[&[0, 0x90, 69, 100, 47], change, &[49, 0x80, 69, 0], END]));
    let (steady, faded) = (held(&[0xB0, 11, 127]), held(&[0xB0, 11, 0]));
    assert!(faded.between(0.2, 0.3).largest_step() <= steady.between(0.2, 0.3).largest_step());
    assert!(faded.between(0.45, 0.49).rms() < 1e-3 * steady.between(0.45, 0.49).rms());
}

#[test]
fn pan_moves_the_power_between_the_sides_and_keeps_its_sum() {
    let mut centred = ring();
    centred.mics[0].channel = None;
    let powers = |pan| {
        play_on(&centred, &track(&[&controls(&[[10, pan]]), A4, END]))
            .map(|side| side.between(0.1, 0.4).rms().powi(2))
    };
    let [middle, _] = powers(64);
    for (pan, degrees) in [(0, 0.0), (1, 0.0), (22, 15.0), (64, 45.0), (127, 90.0_f64)] {
        let left_share = degrees.to_radians().cos().powi(2);
        let [left, right] = powers(pan).map(|power| power / (2.0 * middle));
        assert!(
            (left - left_share).abs() < 0.002 && (left + right - 1.0).abs() < 0.002,
            "{pan}: {left}, {right}"
        );
    }
}

#[test]
fn a_patch_with_one_microphone_on_the_left_is_still_heard_when_panned_right() {
    let [left, right] = play_on(&ring(), &track(&[&controls(&[[10, 127]]), A4, END]));
    assert!(left.peak() == 0.0 && right.peak() > 0.5 * play(&track(&[A4, END])).peak());
}

#[test]
fn coarse_fine_and_master_tuning_move_the_pitch() {
    assert!(cents(play(&case("coarse.mid")).between(0.2, 1.5).pitch_hz(), 440.0).abs() < 1.0);
    for (setup, expected) in [
        (controls(&[[101, 0], [100, 1], [6, 96], [38, 0]]), 50.0),
        (controls(&[[101, 0], [100, 1], [6, 32]]), -50.0),
        (controls(&[[101, 0], [100, 2], [6, 61], [38, 0], [121, 0]]), -300.0),
        (exclusive(&[0x7F, 0x7F, 4, 3, 0, 80]), 25.0),
        (exclusive(&[0x7F, 0x7F, 4, 4, 0, 66]), 200.0),
    ] {
        let heard = cents(play(&track(&[&setup, A4, END])).between(0.1, 0.45).pitch_hz(), 440.0);
        assert!((heard - expected).abs() < 1.0, "{heard} cents after {setup:x?}");
    }
}

#[test]
fn each_port_has_channels_of_its_own_by_number_or_by_name() {
    assert!(cents(play(&case("two-ports.mid")).between(0.2, 1.5).pitch_hz(), 440.0).abs() < 1.0);
    let named = |name: u8| [0, 0xFF, 9, 1, name];
    let pitch = |other: u8| {
        let bent: &[&[u8]] = &[&named(other), &[0, 0xE0, 127, 127], END];
        play(&file(1, [0, 96], &[bent, &[&named(b'A'), A4, END]])).between(0.1, 0.45).pitch_hz()
    };
    assert!(cents(pitch(b'B'), 440.0).abs() < 1.0);
    assert!((cents(pitch(b'A'), 440.0) - 200.0).abs() < 1.0);
}

#[test]
fn drums_are_left_out_on_whichever_channel_the_file_declares() {
    let gs_reset = exclusive(&[0x41, 0x10, 0x42, 0x12, 0x40, 0, 0x7F, 0, 0x41]);
    let gs_part = |part: u8, map: u8| exclusive(&[0x41, 0x10, 0x42, 0x12, 0x40, part, 0x15, map, 0]);
    let xg_on = exclusive(&[0x43, 0x10, 0x4C, 0, 0, 0x7E, 0]);
    let bank = |channel: u8, bank: u8| vec![0, 0xB0 | channel, 0, bank, 0, 0xC0 | channel, 0];
    let mpe_zone = controls(&[[101, 0], [100, 6], [6, 15]]);
    // Each note's number is its channel, as people count.
    let notes: Vec<u8> = [2, 10, 11].into_iter().flat_map(|number| [0, 0x8F + number, number, 100]).collect();
    for (setup, played, words) in [
        (Vec::new(), [2, 11].as_slice(), "Channel 10 is for drums, and is left out: 1 note."),
        (gs_part(0x12, 1), &[11], "Channels 2 and 10 are for drums, and are left out: 2 notes."),
        ([gs_part(0x10, 0), gs_part(0x1A, 2)].concat(), &[2, 10], "Channel 11 is"),
        ([gs_reset, bank(1, 127)].concat(), &[2, 11], "Channel 10 is"),
        (bank(9, 0), &[2, 11], "Channel 10 is"),
        ([xg_on.clone(), bank(10, 127), bank(9, 0)].concat(), &[2, 10], "Channel 11 is"),
        ([xg_on, exclusive(&[0x43, 0x10, 0x4C, 8, 1, 7, 2])].concat(), &[11], "Channels 2 and 10"),
        ([bank(1, 120), bank(9, 121)].concat(), &[10, 11], "Channel 2 is"),
        (mpe_zone, &[2, 10, 11], ""),
    ] {
        let reading = midi::read(&track(&[&setup, &notes, C, END])).unwrap();
        let heard: Vec<u8> =
            (1..=16).filter(|note| outline(&reading).contains(&format!("+{note}@"))).collect();
        assert_eq!(heard, played, "{setup:x?}");
        assert!(warnings(&reading).starts_with(words) && warnings(&reading).is_empty() == words.is_empty());
    }
}

#[test]
fn silence_long_after_the_last_note_is_left_out_with_a_warning() {
    let reading = midi::read(&case("late-end.mid")).unwrap();
    assert_eq!((reading.score.notes(), reading.score.seconds), (4, 2.0));
    assert!(warnings(&reading).contains("runs on for 81 minutes"), "{}", warnings(&reading));

    // Three bytes of time: 576,000 ticks, which is 50 minutes.
    let late = |event: &[u8]| [&[0xA3, 0x94, 0x00], event].concat();
    let late_end = late(&END[1..]);
    for (bytes, expected) in [
        (track(&[C, &late_end]), "+60@0 -60@500 end@500"),
        (track(&[C, &late(&[0xB0, 7, 0]), END]), "+60@0 -60@500 end@500"),
        (track(&[C, &late(&[0x80, 61, 0]), END]), "+60@0 -60@500 end@500"),
        (track(&[&[0, 0xB0, 64, 127], C, &[96, 0xB0, 64, 0], &late_end]), "+60@0 -60@1000 end@1000"),
        (track(&[&[0, 0x90, 60, 9], &late_end]), "+60@0 -60@4000 end@4000"),
        (file(1, [0, 96], &[&[&late_end], &[C, END]]), "+60@0 -60@500 end@500"),
        (file(2, [0, 96], &[&[C, &late_end], &[C, END]]), "+60@0 -60@500 +60@500 -60@1000 end@1000"),
    ] {
        let reading = midi::read(&bytes).unwrap();
        assert_eq!(outline(&reading), expected);
        assert!(warnings(&reading).contains("runs on for 50 minutes"), "{}", warnings(&reading));
    }
}

#[test]
fn an_unmatched_message_changes_no_note_elsewhere() {
    let level = |name| decibels(play(&case(name)).between(1.85, 1.95).rms());
    assert!((level("repeat-on-first-last-open.mid") - level("repeat-last-open-ref.mid")).abs() < 0.1);

    // A tick is 100 ms. A capital is a start, a small letter a release, and a number the ticks that pass.
    let outline_of = |music: &str| {
        let mut events = Vec::new();
        let mut ticks = 0;
        for word in music.split(' ') {
            match word.parse() {
                Ok(passed) => ticks = passed,
                Err(_) => {
                    events.extend([std::mem::take(&mut ticks), 0x90, 60, if word == "C" { 9 } else { 0 }])
                }
            }
        }
        outline(&midi::read(&file(0, [0, 5], &[&[&events, END]])).unwrap()).replace("60@", "")
    };
    for (music, expected) in [
        // Each note overlaps the next, and a last one is left open.
        ("C 5 C 1 c 4 C 1 c 5 c 90 C", "+0 +500 +1000 -1600 +10600 -10600 end@10600"),
        // An early note is never released.
        ("C 90 C 5 c 5 C 1 c", "+0 +9000 -9500 +10000 -10100 end@10100"),
        // A note is started twice, and a stray release comes in a later phrase.
        ("C C 5 c 90 C 5 c 5 c", "+0 +0 -500 +9500 -10000 end@10500"),
    ] {
        assert_eq!(outline_of(music), expected, "{music}");
    }
}
