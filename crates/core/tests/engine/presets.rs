//! What every preset must do: be in tune, as loud as the others, brighter when played harder, whole in mono, and clean.

use sproing_core::{Command, Exciter, Patch, Program, analysis, compile, presets};
use sproing_test_audio::{Take, a_weighting, cents, decibels, note_hz};

use crate::rig::{RATE, Rig, steady, stored};

/// The presets that model an instrument and take any key. Sproing glides by design, and the clavichord has tests of its
/// own.
fn instruments() -> impl Iterator<Item = &'static str> {
    presets::names().filter(|name| !["sproing", "clavichord"].contains(name))
}

fn play(program: &Program, note: u8, velocity: f32, seconds: f64) -> [Take; 2] {
    let mut rig = Rig::playing(program, RATE);
    rig.note(note, velocity).run(seconds);
    [rig.channel(0), rig.channel(1)]
}

fn is_bowed(patch: &Patch) -> bool {
    matches!(patch.exciters[0], Exciter::Bow(_))
}

#[test]
fn none_has_anything_to_remark_and_sproing_is_as_it_was() {
    for patch in presets::all() {
        assert_eq!(analysis::examine(&patch).unwrap().1, None, "{}", patch.name);
    }
    assert_eq!(presets::named("sproing"), Some(stored("sproing")));
}

#[test]
fn every_note_is_within_5_cents() {
    for name in instruments() {
        let patch = steady(name);
        let program = compile(&patch).unwrap();
        // A bell's note is half its nominal.
        let multiple = patch.note.ratio.recip();
        for (note, rate) in (21..=108).zip([44_100.0, 48_000.0].into_iter().cycle()) {
            // A bow first settles, and a body's thump first dies away.
            let from = (if is_bowed(&patch) { 40.0 } else { 4.0 } / note_hz(note)).max(0.05);
            let to = from + (40.0 / note_hz(note)).max(0.1);
            let heard = Rig::playing(&program, rate).note(note, 0.8).run(to).left().between(from, to);
            let hz = multiple * note_hz(note);
            let error = heard.partial_near(hz, 0.04).map_or(f64::NAN, |partial| cents(partial.hz, hz));
            assert!(error.abs() < 5.0, "{name}, note {note}: {error} cents");
        }
    }
}

#[test]
fn all_are_within_3_decibels_to_the_ear_and_a_note_stays_under_the_limiter() {
    for patch in presets::all() {
        let program = compile(&patch).unwrap();
        let loudness = |note| {
            let takes = play(&program, note, 0.8, 0.8);
            let level = |from: f64| {
                let [left, right] =
                    takes.each_ref().map(|take| take.between(from, from + 0.4).weighted_rms(a_weighting));
                decibels(left.hypot(right) / 2_f64.sqrt())
            };
            level(0.0).max(level(0.4))
        };
        let level = (48..=72).step_by(3).map(loudness).sum::<f64>() / 9.0;
        assert!((level + 28.0).abs() < 3.0, "{}: {level} dB", patch.name);

        for note in (21..=108).step_by(3) {
            let [left, right] = play(&program, note, 0.8, 0.1 + 30.0 / note_hz(note));
            let peak = decibels(left.peak().max(right.peak()));
            assert!((-24.0..-1.5).contains(&peak), "{}, note {note}: {peak} dBFS", patch.name);
        }
    }
}

#[test]
fn a_hard_note_is_a_quarter_brighter_than_a_soft_one_and_on_the_piano_half() {
    for name in instruments() {
        let patch = presets::named(name).unwrap();
        let least = match name {
            "piano" => 1.5,
            // It is meant to be one pure partial.
            "glass" => continue,
            _ if is_bowed(&patch) => 1.1,
            _ => 1.25,
        };
        let program = compile(&patch).unwrap();
        for note in [48, 60, 72] {
            let [soft, hard] =
                [25.0 / 127.0, 1.0].map(|velocity| play(&program, note, velocity, 0.5)[0].brightness_hz());
            assert!(hard / soft > least, "{name}, note {note}: from {soft} to {hard} Hz");
        }
    }
}

#[test]
fn one_speaker_keeps_the_ten_strongest_partials() {
    for patch in presets::all() {
        // A room's echoes differ between the channels by chance, and are not partials.
        let program = analysis::without_room(compile(&patch).unwrap());
        for note in (36..=96).step_by(6) {
            let [left, right] = play(&program, note, 0.8, 0.5);
            let samples = left.samples.iter().zip(&right.samples).map(|(left, right)| (left + right) / 2.0);
            let mono = Take { samples: samples.collect(), rate: RATE };
            for side in [&left, &right] {
                let mut partials = side.partials(40.0);
                partials.sort_by(|a, b| b.decibels.total_cmp(&a.decibels));
                for partial in partials.iter().take(10) {
                    let loss = decibels(side.amplitude_at(partial.hz) / mono.amplitude_at(partial.hz));
                    assert!(loss < 9.0, "{}, note {note}: {loss} dB at {} Hz", patch.name, partial.hz);
                }
            }
        }
    }
}

/// These are periodic, so whatever lies between their harmonics has been folded back from above.
#[test]
fn bows_and_the_sitars_bridge_alias_under_minus_60_decibels() {
    for (name, from) in [("violin", 0.5), ("cello", 0.5), ("glass", 0.5), ("sitar", 0.1)] {
        let program = compile(&steady(name)).unwrap();
        for note in [84, 91, 96, 103, 108] {
            let heard = play(&program, note, 1.0, from + 0.2)[0].between(from, from + 0.2);
            for partial in heard.partials(60.0) {
                let number = partial.hz / note_hz(note);
                assert!((number - number.round()).abs() < 0.15, "{name}, note {note}: {partial:?}");
            }
        }
    }
}

/// These are noisy, but have nothing of their own so far under the note.
#[test]
fn the_gong_and_the_rattle_fold_nothing_down_under_their_lowest_mode() {
    for name in ["gong", "rattle"] {
        let heard = &play(&compile(&steady(name)).unwrap(), 96, 1.0, 0.15)[0].between(0.02, 0.15);
        let below = heard.partials(60.0).into_iter().filter(|partial| partial.hz < 0.1 * note_hz(96));
        assert_eq!(below.count(), 0, "{name}");
    }
}

#[test]
fn the_wheel_gives_vibrato_breath_gives_level_and_brightness_gives_brightness() {
    for name in instruments() {
        let patch = presets::named(name).unwrap();
        let hz = 440.0 / patch.note.ratio;
        let program = analysis::without_room(compile(&patch).unwrap());
        let with = |number, offset| {
            let mut rig = Rig::playing(&program, RATE);
            rig.send(Command::Controller { channel: 0, number, offset }).note(69, 0.8).run(0.5).left()
        };
        let plain = with(1, 0.0);

        // The wheel's wave of 5.5 Hz has its second crest and its second trough at these times.
        let pitch = |take: &Take, time: f64| {
            take.between(time - 0.04, time + 0.04).partial_near(hz, 0.06).unwrap().hz
        };
        let wheeled = with(1, 1.0);
        let swing = cents(pitch(&wheeled, 1.25 / 5.5), pitch(&wheeled, 1.75 / 5.5));
        assert!((50.0..100.0).contains(&swing), "{name}: {swing} cents");

        let softer = decibels(with(2, -0.5).rms() / plain.rms());
        assert!((softer + 12.0).abs() < 1.0, "{name}: {softer} dB");
        if name != "glass" {
            let treble = |offset| with(74, offset).between(0.0, 0.3).rms_within(3000.0..20_000.0);
            assert!(decibels(treble(1.0) / treble(-1.0)) > 1.5, "{name}");
        }
    }
}

#[test]
fn the_clavichords_last_octave_is_as_loud_as_its_first_and_it_has_a_top() {
    let program = compile(&presets::clavichord()).unwrap();
    let level = |notes: std::ops::Range<u8>| {
        notes.map(|note| decibels(play(&program, note, 0.8, 0.3)[0].rms())).sum::<f64>() / 12.0
    };
    assert!((level(73..85) - level(36..48)).abs() < 3.0);
    let top = |program| {
        let [heard, _] = play(program, 60, 0.8, 0.3);
        decibels(heard.rms_within(4000.0..20_000.0) / heard.rms())
    };
    let old = compile(&stored("clavichord")).unwrap();
    assert!(top(&program) > top(&old) + 8.0, "{} against {} dB", top(&program), top(&old));
}
