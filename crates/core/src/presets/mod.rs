//! Ready-made instruments. All are about equally loud.

pub(crate) mod beads;
mod further;
pub(crate) mod shapes;
pub(crate) mod soundboard;

use std::f64::consts::{SQRT_2, TAU};

use self::beads::{beaded_rod, beaded_string};
use self::shapes::net;
use crate::{FULL, Mallet, Mic, Patch};

const MIDDLE_C_HZ: f64 = 261.625_565_300_598_6;
const DOWN: [f64; 3] = [0.0, -1.0, 0.0];
const ALONG: [f64; 3] = [1.0, 0.0, 0.0];

/// Every preset.
pub fn all() -> Vec<Patch> {
    let mut all = vec![harp(), marimba(), bell(), pipe(), drum()];
    if FULL {
        all.extend(further::all());
    }
    all.push(clavichord());
    all
}

/// The preset with this name, in any case.
pub fn named(name: &str) -> Option<Patch> {
    all().into_iter().find(|patch| patch.name.eq_ignore_ascii_case(name))
}

/// A string with eight harmonic partials: bright at first, then mellow.
pub fn harp() -> Patch {
    let partials: Vec<f64> = (1..=8).map(f64::from).collect();
    let heard = [(2, 1.95), (3, 1.95)];
    let voicing =
        Voicing { seconds: 6.0, friction: 0.05, hardness: 0.88, noise: 0.03, direction: DOWN, heard };
    voicing.fit(beaded_string("Harp", MIDDLE_C_HZ, &partials))
}

/// Four beads with the widely spaced partials of a carved wooden bar: round and short.
pub fn marimba() -> Patch {
    let heard = [(1, 1.6), (4, 1.6)];
    let voicing =
        Voicing { seconds: 1.8, friction: 0.06, hardness: 1.0, noise: 0.03, direction: ALONG, heard };
    voicing.fit(beaded_rod("Marimba", MIDDLE_C_HZ, &[1.0, 4.0, 6.3, 9.8]))
}

/// Beads with partials like a bell's, a minor third among them: long and clangorous.
pub fn bell() -> Patch {
    let heard = [(2, 1.9), (1, 1.8)];
    let voicing =
        Voicing { seconds: 9.0, friction: 0.03, hardness: 0.9, noise: 0.03, direction: DOWN, heard };
    voicing.fit(beaded_string("Bell", MIDDLE_C_HZ, &[1.0, 2.0, 2.4, 3.0, 4.0, 5.33, 6.7]))
}

/// Beads with only the odd partials, as a tube closed at one end has: hollow and nasal.
pub fn pipe() -> Patch {
    let heard = [(1, 2.0), (3, 2.1)];
    let voicing =
        Voicing { seconds: 3.0, friction: 0.015, hardness: 0.95, noise: 0.0, direction: ALONG, heard };
    voicing.fit(beaded_rod("Pipe", MIDDLE_C_HZ, &[1.0, 3.0, 5.0, 7.0, 9.0, 11.0]))
}

/// A taut net, struck from above, whose partials are crowded and unrelated: a tuned thump.
pub fn drum() -> Patch {
    let heard = [(2, 5.0), (5, 4.9)];
    let voicing = Voicing { seconds: 1.4, friction: 0.5, hardness: 0.45, noise: 0.1, direction: DOWN, heard };
    voicing.fit(net("Drum", 4, 3, 0.6))
}

/// A spruce soundboard under 49 strings. Aftertouch bends a note up.
pub fn clavichord() -> Patch {
    soundboard::Soundboard::USUAL.patch()
}

/// How an object is damped, struck and heard.
struct Voicing {
    /// The time in which middle C's fundamental falls by 60 dB.
    seconds: f64,
    /// The share of that decay owed to friction inside the springs. It grows as a partial's number squared.
    friction: f64,
    hardness: f64,
    noise: f64,
    /// The way the first bead is struck: `DOWN` or `ALONG`.
    direction: [f64; 3],
    /// The bead and the gain of the left and the right microphone.
    heard: [(usize, f64); 2],
}

impl Voicing {
    fn fit(self, mut patch: Patch) -> Patch {
        let decay = 1000_f64.ln() / self.seconds;
        patch.damping = decay * (1.0 - self.friction);
        patch.internal_friction = 2.0 * decay * self.friction / (TAU * MIDDLE_C_HZ).powi(2);
        // With pure time dilation the top note would die 152 times as fast as the bottom one.
        patch.decay_tracking = 0.4;
        let mallet = Mallet::new("bead 1", self.direction);
        patch.exciters.push(Mallet { hardness: self.hardness, noise: self.noise, ..mallet }.into());
        for (channel, (bead, gain)) in (0..).zip(self.heard) {
            let id = format!("bead {bead}");
            let rest = position_of(&patch, &id);
            // Motion along the springs is heard from a slant, or the microphone would stand among them.
            let (offset, gain) = if self.direction == ALONG {
                ([-0.3, 0.3, 0.0], gain * SQRT_2)
            } else {
                ([0.0, 0.45, 0.0], gain)
            };
            let position = [0, 1, 2].map(|axis| rest[axis] + offset[axis]);
            patch.mics.push(Mic { gain, ..Mic::new(&id, position).on_channel(channel) });
        }
        patch
    }
}

fn position_of(patch: &Patch, id: &str) -> [f64; 3] {
    patch.masses.iter().find(|mass| mass.id == id).map_or([0.0; 3], |mass| mass.position)
}
