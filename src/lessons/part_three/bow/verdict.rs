//! Tells a clear tone from a whistle and a crunch, by the string's pull on the bridge.

use crate::lessons::part_three::hearing::Note;

/// So many periods are compared with those before them.
const PERIODS: f32 = 6.0;
/// A wave repeats if, a period later, it differs by under this share of its power.
const MOST_DIFFERENCE: f32 = 0.08;
/// The period is looked for this far to each side of the string's own, which is a quarter of a semitone.
const MOST_DETUNING: f32 = 0.015;
/// In a sawtooth the second harmonic is half of the first. A string that slips twice in a period has far more.
const MOST_OVERTONE: f32 = 0.8;
/// A sawtooth's second harmonic is also no weaker than this. With less, the bow never catches the string.
const LEAST_OVERTONE: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Whistle,
    Tone,
    Crunch,
}

impl Verdict {
    pub fn of(note: &Note) -> Self {
        if !repeats(note) {
            return Self::Crunch;
        }
        let harmonics = note.harmonics(12);
        let strongest_overtone = harmonics[1..].iter().copied().fold(0.0, f32::max);
        if (LEAST_OVERTONE..MOST_OVERTONE).contains(&(strongest_overtone / harmonics[0])) {
            Self::Tone
        } else {
            Self::Whistle
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Whistle => "Whistle",
            Self::Tone => "Tone",
            Self::Crunch => "Crunch",
        }
    }
}

fn repeats(note: &Note) -> bool {
    let frames = ((PERIODS * note.period) as usize).min(note.samples.len() / 2);
    let latest = |lag: usize| note.samples.iter().rev().skip(lag).take(frames);
    let mean = latest(0).sum::<f32>() / frames as f32;
    let power: f32 = latest(0).map(|sample| (sample - mean).powi(2)).sum();
    let [shortest, longest] =
        [1.0 - MOST_DETUNING, 1.0 + MOST_DETUNING].map(|share| (share * note.period).round() as usize);
    (shortest..=longest).any(|lag| {
        latest(0).zip(latest(lag)).map(|(now, then)| (now - then).powi(2)).sum::<f32>()
            <= MOST_DIFFERENCE * power
    })
}
