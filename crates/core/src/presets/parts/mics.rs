//! Places microphones.

use super::names::beside;
use crate::patch::{Mic, Patch, Sense};

const DISTANCE_METRES: f64 = 0.45;
/// The gain of each side's microphone, against the middle one's.
const SIDE_SHARE: f64 = 0.15;

/// A microphone that hears one mass move along a direction.
pub fn mic(patch: &Patch, id: &str, direction: [f64; 3]) -> Mic {
    Mic::new(id, beside(patch, id, direction, DISTANCE_METRES))
}

/// One microphone for both channels, and a weaker one for each side.
///
/// Two equal microphones would hear some partials in opposite phase, and a single speaker would lose those.
pub fn stereo([middle, left, right]: [Mic; 3], sense: Sense) -> Vec<Mic> {
    vec![
        Mic { sense, ..middle },
        Mic { sense, gain: SIDE_SHARE, ..left.on_channel(0) },
        Mic { sense, gain: SIDE_SHARE, ..right.on_channel(1) },
    ]
}

/// Multiplies the gain of every microphone.
pub fn amplify(mics: &mut [Mic], factor: f64) {
    for mic in mics {
        mic.gain *= factor;
    }
}
