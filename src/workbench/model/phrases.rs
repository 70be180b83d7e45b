//! A few bars to hear an instrument by.

use sproing_core::{Command, Exciter, Patch};
use sproing_host::Score;

/// The first of those that a MIDI file has, so that the player's wheels leave a phrase alone.
const CHANNEL: u8 = 16;
/// A loop stops after this long.
const LOOP_SECONDS: f64 = 1800.0;
/// A key comes up this much before its time is over, so that a repeated note is a new one.
const BREATH_SECONDS: f64 = 0.02;

struct Phrase {
    beat_seconds: f64,
    beats: u8,
    /// Each has the beat on which it starts, how many it lasts, its key, and its MIDI velocity.
    notes: &'static [[u8; 4]],
}

#[rustfmt::skip]
const BROKEN_CHORDS: Phrase = Phrase { beat_seconds: 0.21, beats: 20, notes: &[
    [0, 8, 45, 100], [1, 7, 52, 76], [2, 6, 59, 80], [3, 5, 60, 84], [4, 2, 64, 100], [6, 2, 62, 84],
    [8, 10, 41, 96], [9, 9, 53, 72], [10, 8, 57, 78], [11, 2, 67, 104], [13, 1, 65, 80], [14, 5, 64, 90],
] };
#[rustfmt::skip]
const MELODY: Phrase = Phrase { beat_seconds: 0.26, beats: 18, notes: &[
    [0, 3, 62, 84], [3, 1, 66, 80], [4, 4, 69, 100], [8, 1, 71, 92], [9, 1, 69, 84], [10, 2, 64, 80], [12, 5, 66, 90],
] };
#[rustfmt::skip]
const DANCE: Phrase = Phrase { beat_seconds: 0.16, beats: 24, notes: &[
    [0, 4, 48, 104], [0, 2, 67, 96], [2, 1, 72, 80], [3, 3, 76, 108], [6, 2, 55, 84], [6, 2, 74, 88], [8, 2, 72, 80],
    [10, 2, 69, 92], [12, 4, 53, 100], [12, 3, 65, 84], [15, 1, 69, 72], [16, 6, 55, 96], [16, 6, 71, 88], [16, 6, 74, 96],
] };
#[rustfmt::skip]
const PEAL: Phrase = Phrase { beat_seconds: 0.55, beats: 9, notes: &[
    [0, 3, 67, 100], [1, 3, 64, 88], [2, 3, 65, 92], [3, 3, 62, 84], [4, 4, 60, 110],
] };
#[rustfmt::skip]
const BEAT: Phrase = Phrase { beat_seconds: 0.15, beats: 24, notes: &[
    [0, 4, 43, 116], [4, 2, 50, 76], [6, 2, 50, 88], [8, 4, 43, 104], [12, 1, 50, 56], [13, 1, 50, 68], [14, 1, 50, 84],
    [15, 1, 50, 100], [16, 7, 43, 127],
] };

/// The phrase that suits a patch, and the semitones by which to move it.
fn phrase_for(patch: &Patch) -> (&'static Phrase, i8) {
    match patch.name.to_ascii_lowercase().as_str() {
        "cello" => (&MELODY, -19),
        "sitar" => (&MELODY, -7),
        "glass" => (&PEAL, 12),
        "bell" | "pipe" => (&PEAL, 0),
        "gong" => (&PEAL, -12),
        "drum" => (&BEAT, 0),
        "rattle" => (&BEAT, 12),
        "bar" => (&DANCE, 19),
        "marimba" | "vibraphone" | "sproing" => (&DANCE, 0),
        _ if patch.exciters.iter().any(|exciter| matches!(exciter, Exciter::Bow(_))) => (&MELODY, 7),
        "guitar" | "steel-guitar" => (&BROKEN_CHORDS, 0),
        _ => (&BROKEN_CHORDS, 7),
    }
}

pub fn score(patch: &Patch, loops: bool) -> Score {
    let (phrase, semitones) = phrase_for(patch);
    let seconds = f64::from(phrase.beats) * phrase.beat_seconds;
    let rounds = if loops { (LOOP_SECONDS / seconds) as u32 } else { 1 };
    let mut events = Vec::new();
    for round in 0..rounds {
        for &[beat, beats, key, velocity] in phrase.notes {
            let time = |beat: u8| f64::from(round) * seconds + f64::from(beat) * phrase.beat_seconds;
            let note = key.saturating_add_signed(semitones);
            events.push((
                time(beat),
                Command::NoteOn { channel: CHANNEL, note, velocity: f32::from(velocity) / 127.0 },
            ));
            events.push((time(beat + beats) - BREATH_SECONDS, Command::NoteOff { channel: CHANNEL, note }));
        }
    }
    events.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    Score { events, seconds: f64::from(rounds) * seconds }
}
