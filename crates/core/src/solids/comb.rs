//! Modes as a patch: a row of lone masses on springs, like the tines of a musical box.

use std::f64::consts::TAU;

use crate::exciter::Mallet;
use crate::patch::{Mass, Method, Mic, Note, Patch, Sense, Spring};

/// Each tine has a mallet and a microphone, and a patch may have so many of those.
const MOST_TINES: usize = 64;
/// So many of the lowest modes are kept even if they are silent, so that the patch tells the solid's frequencies.
const LOWEST_KEPT: usize = 24;
const KILOGRAMS: f64 = 0.001;
/// How far a full blow swings the note's own tine, in metres.
const SWING: f64 = 0.02;
/// Between tines, in metres.
const SPACING: f64 = 0.1;
/// A blow at a hardness of 1 lasts this share of the note's period.
const HARDEST_PERIODS: f64 = 0.05;

pub struct Tine {
    pub hz: f64,
    /// What is heard of it after an instant blow.
    pub amplitude: f64,
    /// Its claim to a place.
    pub loudness: f32,
}

/// The tines are lowest first.
pub fn comb(name: &str, mut tines: Vec<Tine>, note_hz: f64, blow_seconds: f64) -> Patch {
    while tines.len() > MOST_TINES {
        // Of those that are equally faint, the highest goes.
        let faintest =
            (LOWEST_KEPT..tines.len()).rev().min_by(|&a, &b| tines[a].loudness.total_cmp(&tines[b].loudness));
        tines.remove(faintest.unwrap_or(LOWEST_KEPT));
    }
    let mut patch = Patch {
        engine: Method::Modes,
        strikes_add: true,
        full_scale: Some(SWING),
        note: Note { near_hz: Some(rounded(note_hz, 7)), ..Note::default() },
        ..Patch::new(name)
    };
    let hardness = rounded((blow_seconds * note_hz).log(HARDEST_PERIODS).clamp(0.0, 1.0), 2);
    let impulse = Some(rounded(KILOGRAMS * TAU * note_hz * SWING, 3));
    for (index, tine) in tines.iter().enumerate() {
        let [anchor, mass] = ["foot", "mode"].map(|word| format!("{word} {}", index + 1));
        let top = 0.2 + 1.2 * (tines[0].hz / tine.hz).sqrt();
        let at = |y: f64| [rounded(index as f64 * SPACING, 3), rounded(y, 3), 0.0];
        patch.masses.extend([Mass::anchor(&anchor, at(0.0)), Mass::free(&mass, at(top), KILOGRAMS)]);
        patch.springs.push(Spring::new(&anchor, &mass, rounded(KILOGRAMS * (TAU * tine.hz).powi(2), 7)));
        patch.exciters.push(Mallet { hardness, impulse, ..Mallet::new(&mass, [0.0, -1.0, 0.0]) }.into());
        patch.mics.push(Mic {
            gain: rounded(tine.amplitude, 3),
            sense: Sense::Velocity,
            ..Mic::new(&mass, at(top + 0.6))
        });
    }
    patch
}

/// To so many digits, which keeps the file readable and its link short.
fn rounded(value: f64, digits: i32) -> f64 {
    if value == 0.0 {
        return 0.0;
    }
    let places = digits - 1 - value.abs().log10().floor() as i32;
    let scale = 10_f64.powi(places.abs());
    if places >= 0 { (value * scale).round() / scale } else { (value / scale).round() * scale }
}
