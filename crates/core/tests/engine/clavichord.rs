//! Strings on a soundboard. Pitches come from equal temperament, and the board's from an independent model.

use sproing_core::builders::Soundboard;
use sproing_core::sources::clavichord::{NOTES, move_bridge, try_bridge};
use sproing_core::{Command, Mallet, Patch, Strings, compile, modes, presets};
use sproing_test_audio::{Take, cents, decibels, note_hz};

use crate::rig::{RATE, Rig, one_mass};

/// How many cents the strongest partial near a frequency is from it. A board may all but hide a fundamental.
fn error(take: &Take, hz: f64) -> f64 {
    let near = take.partials(80.0).into_iter().filter(|partial| cents(partial.hz, hz).abs() < 45.0);
    near.max_by(|a, b| a.decibels.total_cmp(&b.decibels)).map_or(f64::NAN, |partial| cents(partial.hz, hz))
}

/// One engine for many notes, since finding the board's modes is slow.
fn each_note(patch: &Patch, rate: f64, notes: impl Iterator<Item = u8>, mut test: impl FnMut(&mut Rig, u8)) {
    let mut rig = Rig::at(patch, rate);
    for note in notes {
        test(&mut rig, note);
        rig.send(Command::Silence).send(Command::Pressure { channel: 0, note: None, amount: 0.0 }).run(0.06);
        rig.interleaved.clear();
    }
}

#[test]
fn every_note_is_within_3_cents_at_any_rate_touch_and_board() {
    let lively = Soundboard { centimetres: 42, tenths_of_a_millimetre: 28, has_rib: false, bridge: [3, 3] };
    let stiff = Soundboard { centimetres: 24, tenths_of_a_millimetre: 60, has_rib: true, bridge: [9, 1] };
    let usual = Soundboard::USUAL;
    for (board, rate, velocity) in [
        (usual, 48_000.0, 1.0),
        (usual, 44_100.0, 0.15),
        (usual, 16_000.0, 0.7),
        (usual, 96_000.0, 0.7),
        (lively, 48_000.0, 0.8),
        (stiff, 48_000.0, 0.8),
    ] {
        each_note(&board.patch(), rate, NOTES, |rig, note| {
            let error = error(&rig.note(note, velocity).run(0.55).left().between(0.1, 0.55), note_hz(note));
            assert!(error.abs() < 3.0, "{note} at {rate} Hz on {board:?}: {error} cents");
        });
    }
}

#[test]
fn the_first_eight_partials_of_a3_are_harmonic() {
    let take = Rig::new(&presets::clavichord()).note(57, 0.8).run(0.6).left().between(0.05, 0.6);
    (1..=8)
        .for_each(|number| assert!(error(&take, 220.0 * f64::from(number)).abs() < 10.0, "partial {number}"));
}

#[test]
fn letting_go_takes_50_decibels_within_200_ms_and_then_all() {
    each_note(&presets::clavichord(), 48_000.0, NOTES, |rig, note| {
        let take = rig.note(note, 0.8).run(0.2).release(note).run(0.2).left();
        let fall = decibels(take.between(0.38, 0.4).rms() / take.between(0.15, 0.2).rms());
        assert!(fall < -50.0, "note {note}: {fall} dB");
        assert!(!rig.run(0.4).engine.is_ringing());
    });
}

#[test]
fn pressing_harder_raises_every_note_by_15_to_25_cents() {
    each_note(&presets::clavichord(), 48_000.0, NOTES, |rig, note| {
        let pressure = Command::Pressure { channel: 0, note: (note % 2 == 0).then_some(note), amount: 1.0 };
        let rise = error(
            &rig.note(note, 0.8).run(0.05).send(pressure).run(0.5).left().between(0.15, 0.55),
            note_hz(note),
        );
        assert!((15.0..25.0).contains(&rise), "note {note}: {rise} cents");
    });
}

#[test]
fn a_chord_sounds_whole_and_notes_off_the_keyboard_move_by_octaves() {
    let mut rig = Rig::new(&presets::clavichord());
    let take = rig.note(60, 0.8).note(64, 0.8).note(103, 0.8).note(11, 0.8).run(0.7).left().between(0.1, 0.7);
    [60, 64, 79, 47]
        .into_iter()
        .for_each(|note| assert!(error(&take, note_hz(note)).abs() < 3.0, "note {note}"));
}

#[test]
fn the_shortest_tap_and_a_repeated_note_both_strike() {
    let mut rig = Rig::new(&presets::clavichord());
    assert!(rig.note(57, 0.8).release(57).run(0.1).left().peak() > 0.1);
    let take = rig.note(57, 0.8).run(1.5).note(57, 0.8).run(0.1).left();
    assert!(take.between(1.6, 1.7).rms() > 4.0 * take.between(1.5, 1.6).rms());
}

/// The expected pitches are from SciPy's sparse eigensolver, on the same five tetrahedra to a cube, assembled apart
/// from this crate. Refined fourfold and made thin, that model comes within 2.3% of the closed form for a clamped
/// sandwich plate.
#[test]
fn the_board_rings_as_an_independent_model_of_it_does() {
    let lowest = |board: Soundboard| modes(&board.patch(), 1).unwrap()[0].hz;
    let usual = Soundboard::USUAL;
    for (board, hz) in [
        (usual, 275.712),
        (Soundboard { tenths_of_a_millimetre: 60, ..usual }, 530.310),
        (Soundboard { centimetres: 24, ..usual }, 610.465),
        // The same shape at two thirds of the size rings half as high again.
        (Soundboard { centimetres: 24, tenths_of_a_millimetre: 20, ..usual }, 1.5 * 275.712),
    ] {
        assert!(cents(lowest(board), hz).abs() < 1.0, "{} Hz for {board:?}", lowest(board));
    }
    assert!(lowest(Soundboard { has_rib: true, ..usual }) > 1.15 * lowest(usual));
}

#[test]
fn a_louder_place_for_the_bridge_is_a_shorter_one() {
    let patch = presets::clavichord();
    let mut program = compile(&patch).unwrap();
    let mut trial = |place| {
        move_bridge(
            &mut program,
            patch.masses.iter().position(|mass| mass.id == Soundboard::id(place)).unwrap(),
        );
        try_bridge(&program).unwrap()
    };
    let (corner, inner) = (trial([1, 1]), trial([3, 3]));
    assert!(inner.level_db > corner.level_db + 4.0, "{inner:?} against {corner:?}");
    assert!(corner.sustain_seconds > 1.8 * inner.sustain_seconds, "{corner:?} against {inner:?}");
}

#[test]
fn a_note_that_lands_on_a_mode_dies_soonest() {
    let patch = presets::clavichord();
    let on_mode = (69.0 + 12.0 * (modes(&patch, 2).unwrap()[1].hz / 440.0).log2()).round() as u8;
    assert_eq!(on_mode, 68, "the lesson names the fourth black key above C4");
    let rings = |note| Rig::new(&patch).note(note, 0.8).run(0.45).left().between(0.05, 0.45).decay_seconds();
    assert!(2.0 * rings(on_mode) < rings(on_mode - 2).min(rings(on_mode + 2)));
}

#[test]
fn any_patch_is_a_stable_soundboard_under_every_key_at_once() {
    let mut light = one_mass();
    (light.masses[1].mass, light.springs[0].stiffness, light.damping) = (Some(1e-6), 2.0, 0.0);
    light.exciters = vec![Strings::new("ball", [1.0, 0.0, 0.0]).into()];
    for patch in [light.clone(), presets::clavichord()] {
        let mut rig = Rig::new(&patch);
        let mut block = vec![0.0; 9600];
        let counted = allocation_counter::measure(|| {
            NOTES.for_each(|note| rig.engine.apply(Command::NoteOn { channel: 0, note, velocity: 1.0 }));
            rig.engine.apply(Command::Pressure { channel: 0, note: None, amount: 1.0 });
            rig.engine.render(&mut block);
        });
        assert_eq!(counted.count_total, 0);
        // With no limiter to hide it, an unstable board would grow.
        let mut unlimited = vec![0.0; 2 * 72_000];
        rig.engine.mix(&mut unlimited, 2);
        let take = Take::channel(&unlimited, 0, 2, RATE);
        let (early, late) = (take.between(0.0, 0.1).rms(), take.between(1.4, 1.5).rms());
        assert!(late > 1e-5 && late < early / 2.0, "from {early} to {late}");
        assert!(rig.engine.is_ringing());
        assert_eq!(rig.snapshot().runaways, 0);
    }
    light.exciters.push(Mallet::new("ball", [1.0, 0.0, 0.0]).into());
    assert!(compile(&light).unwrap_err().to_string().contains("no other exciter"));
}

#[test]
fn a_strike_lets_its_own_key_go_and_a_finger_does_not() {
    let rings = |play: fn(&mut Rig) -> &mut Rig| {
        play(&mut Rig::new(&presets::clavichord())).run(5.0).engine.is_ringing()
    };
    assert!(!rings(|rig| rig.strike()));
    assert!(rings(|rig| rig.strike().run(0.1).note(60, 0.8)));
}

#[test]
fn a_key_stays_down_while_any_octave_that_was_moved_onto_it_is_held() {
    let level = |released: &[u8]| {
        let mut rig = Rig::new(&presets::clavichord());
        rig.note(24, 0.8).note(36, 0.8).run(0.1);
        released.iter().for_each(|&note| _ = rig.release(note));
        rig.run(0.4).left().between(0.4, 0.5).rms()
    };
    assert_eq!(level(&[24]), level(&[]));
    assert!(decibels(level(&[24, 36]) / level(&[])) < -40.0);
}
