//! The first half of Greensleeves, an English tune of the sixteenth century, over broken chords.

use sproing_core::Command;
use sproing_host::Score;

/// The piece has a channel of its own, so that it never lifts one of the reader's keys.
const CHANNEL: u8 = 14;
const SIXTEENTH_SECONDS: f64 = 0.14;
/// The sixteenths before the first bar, and in half a bar.
const UPBEAT: u8 = 2;
const HALF_BAR: u8 = 6;

/// Each note, and how many sixteenths it lasts.
#[rustfmt::skip]
const MELODY: [(u8, u8); 37] = [
    (69, 2),
    (72, 4), (74, 2), (76, 3), (77, 1), (76, 2),   (74, 4), (71, 2), (67, 3), (69, 1), (71, 2),
    (72, 4), (69, 2), (69, 3), (68, 1), (69, 2),   (71, 4), (68, 2), (64, 4), (69, 2),
    (72, 4), (74, 2), (76, 3), (77, 1), (76, 2),   (74, 4), (71, 2), (67, 3), (69, 1), (71, 2),
    (72, 3), (71, 1), (69, 2), (68, 3), (66, 1), (68, 2),   (69, 12),
];

const A_MINOR: [u8; 3] = [57, 60, 64];
const C_MAJOR: [u8; 3] = [48, 55, 60];
const E_MAJOR: [u8; 3] = [52, 56, 59];
const E_MINOR: [u8; 3] = [52, 55, 59];
const F_MAJOR: [u8; 3] = [53, 57, 60];
const G_MAJOR: [u8; 3] = [55, 59, 62];
/// One for each half bar.
const CHORDS: [[u8; 3]; 16] = [
    A_MINOR,
    C_MAJOR,
    G_MAJOR,
    E_MINOR,
    A_MINOR,
    F_MAJOR,
    E_MAJOR,
    E_MAJOR,
    A_MINOR,
    C_MAJOR,
    G_MAJOR,
    E_MINOR,
    F_MAJOR,
    E_MAJOR,
    A_MINOR,
    [72, 76, 81],
];

pub fn greensleeves() -> Score {
    let mut score = Score::default();
    let mut melody = MELODY.iter();
    let mut next_note = 0;
    for sixteenth in 0..UPBEAT + HALF_BAR * CHORDS.len() as u8 {
        score.seconds = SIXTEENTH_SECONDS * f64::from(sixteenth);
        let mut pluck = |note, velocity| {
            score.events.push((score.seconds, Command::NoteOn { channel: CHANNEL, note, velocity }));
        };
        if let Some(in_bars) = sixteenth.checked_sub(UPBEAT).filter(|count| count % 2 == 0) {
            let place = usize::from(in_bars % HALF_BAR / 2);
            pluck(CHORDS[usize::from(in_bars / HALF_BAR)][place], if place == 0 { 0.58 } else { 0.42 });
        }
        if sixteenth == next_note
            && let Some(&(note, length)) = melody.next()
        {
            pluck(note, if length > 2 { 0.8 } else { 0.68 });
            next_note += length;
        }
    }
    score
}
