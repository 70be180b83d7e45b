use sproing_core::{Command, Engine, compile};
use sproing_test_audio::decibels;

use crate::rig::{RATE, Rig, stored, string};

fn four_held() -> Rig {
    let mut rig = Rig::new(&string(1));
    rig.note(60, 0.5).note(62, 0.5).note(64, 0.5).note(65, 0.5).run(0.01);
    rig
}

#[test]
fn a_repeated_note_reuses_its_voice() {
    let mut rig = Rig::new(&string(1));
    rig.note(60, 0.5).note(62, 0.5).release(60).run(0.1).note(60, 0.5).run(0.1);
    assert_eq!(rig.notes(), [Some(60), Some(62), None, None]);
    assert_eq!(rig.snapshot().voices[0].steals, 0);
}

#[test]
fn a_new_note_takes_the_least_recently_used_voice() {
    assert_eq!(four_held().note(60, 0.5).note(67, 0.5).notes(), [60, 67, 64, 65].map(Some));
}

#[test]
fn released_notes_go_first_then_pedalled_ones_then_held_ones() {
    let mut rig = four_held();
    rig.release(65).send(Command::Sustain { channel: 0, note: 64 });
    assert_eq!(rig.note(70, 0.5).note(71, 0.5).note(72, 0.5).notes(), [72, 62, 71, 70].map(Some));
}

#[test]
fn the_end_of_a_stolen_note_spares_the_new_one() {
    let voice = &four_held().note(67, 0.5).release(60).run(0.1).snapshot().voices[0];
    assert!(voice.held && voice.steals == 1);
}

#[test]
fn equal_notes_on_two_channels_end_separately() {
    let mut rig = Rig::new(&string(1));
    rig.note(60, 0.5).send(Command::NoteOn { channel: 5, note: 60, velocity: 0.5 }).release(60);
    assert_eq!(
        rig.snapshot().voices.iter().map(|voice| voice.held).collect::<Vec<_>>(),
        [false, true, false, false]
    );
}

#[test]
fn a_chord_is_the_sum_of_its_notes() {
    let play = |notes: &[u8]| {
        let mut rig = Rig::new(&string(16));
        for &note in notes {
            rig.note(note, 0.5);
        }
        rig.run(0.2).left().samples
    };
    let notes = [30, 60, 90, 108];
    let alone = notes.map(|note| play(&[note]));
    for (index, sample) in play(&notes).iter().enumerate() {
        assert!((sample - alone.iter().map(|take| take[index]).sum::<f32>()).abs() < 1e-6);
    }
}

#[test]
fn letting_go_damps_gently() {
    let held = Rig::new(&stored("harp")).note(60, 0.8).run(1.5).left();
    let tapped = Rig::new(&stored("harp")).note(60, 0.8).run(0.03).release(60).run(1.47).left();
    let loss =
        |from: f64| decibels(held.between(from, from + 0.1).rms() / tapped.between(from, from + 0.1).rms());
    assert!(loss(0.2) < 12.0, "a short tap should still ring");
    assert!(loss(1.4) > 50.0);
}

#[test]
fn pressure_makes_a_held_note_ring_four_times_as_long() {
    for note in [None, Some(60)] {
        let mut rig = Rig::new(&string(1));
        rig.note(60, 0.5).send(Command::Pressure { channel: 0, note, amount: 1.0 });
        assert!((rig.run(1.0).left().between(0.2, 1.0).decay_seconds() - 8.0).abs() < 0.2);
    }
}

#[test]
fn muting_stops_one_channel() {
    let mut rig = Rig::new(&string(1));
    rig.note(60, 0.5).send(Command::NoteOn { channel: 5, note: 69, velocity: 0.5 });
    let heard = rig.send(Command::Mute { channel: 0 }).run(0.6).left().between(0.1, 0.6).partials(60.0);
    assert!(heard.len() == 1 && (heard[0].hz - 440.0).abs() < 0.5);
}

#[test]
fn sixteen_voices_play_sixteen_notes() {
    let mut rig = Rig::new(&string(1));
    rig.engine = Engine::new(&compile(&string(1)).unwrap(), RATE, 16);
    for note in 60..76 {
        rig.note(note, 0.1);
    }
    assert_eq!(rig.run(1.0).left().partials(20.0).len(), 16);
}

#[test]
fn a_folded_voice_sounds_like_one_in_the_general_kernel() {
    // With one voice this string is folded, and with four it is not.
    let mut rigs = [Rig::new(&string(70)), Rig::new(&string(70))];
    rigs[0].engine = Engine::new(&compile(&string(70)).unwrap(), RATE, 1);
    let [folded, general] = rigs.map(|mut rig| rig.note(50, 1.0).run(0.2).left());
    assert!(folded.peak() > 0.01);
    assert!(folded.samples.iter().zip(&general.samples).all(|(a, b)| (a - b).abs() < 1e-4));
}
