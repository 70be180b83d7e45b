//! Patches of a few beads, which are simple enough to look at.

use std::f64::consts::TAU;

use super::parts::mics::mic;
use super::parts::names::{DOWN, MIDDLE_C_HZ, UP};
use super::parts::shapes::{Shape, net};
use crate::exciter::Mallet;
use crate::patch::{Mic, Patch};

/// With pure time dilation, which is 1, the top note would die 152 times as fast as the bottom one.
const DECAY_TRACKING: f64 = 0.4;

/// The decay rate of a swing that falls by 60 dB in this time.
fn decay_rate(seconds: f64) -> f64 {
    1000_f64.ln() / seconds
}

/// One bead between two barely taut springs, hit hard: a cartoon spring's falling twang.
pub(super) fn sproing() -> Patch {
    let string = Shape::String.build(1, 0.05);
    Patch {
        name: "Sproing".into(),
        damping: decay_rate(1.6),
        decay_tracking: DECAY_TRACKING,
        exciters: vec![Mallet { impulse: Some(0.8), ..Mallet::new("bead 1", DOWN) }.into()],
        mics: vec![Mic { gain: 1.7, ..mic(&string, "bead 1", UP) }],
        ..string
    }
}

/// A taut net of twelve beads, struck from above. Its partials are crowded and unrelated, which makes a tuned thump.
pub fn small_drum() -> Patch {
    let net = net("Drum", 4, 3, 0.6);
    // Damping and friction each cause half of the fundamental's decay.
    let half_rate = decay_rate(1.4) / 2.0;
    Patch {
        damping: half_rate,
        internal_friction: 2.0 * half_rate / (TAU * MIDDLE_C_HZ).powi(2),
        decay_tracking: DECAY_TRACKING,
        exciters: vec![Mallet { hardness: 0.45, noise: 0.1, ..Mallet::new("bead 1", DOWN) }.into()],
        mics: vec![
            Mic { gain: 5.0, ..mic(&net, "bead 2", UP).on_channel(0) },
            Mic { gain: 4.9, ..mic(&net, "bead 5", UP).on_channel(1) },
        ],
        ..net
    }
}
