//! Ready-made instruments. Each is at middle C at its own speed, and all are about equally loud.

pub(crate) mod beads;

use std::f64::consts::{PI, TAU};

use self::beads::{beaded_rod, beaded_string};
use crate::{Mallet, Mass, Mic, Patch, Spring};

const MIDDLE_C_HZ: f64 = 261.625_565_300_598_6;
const DOWN: [f64; 3] = [0.0, -1.0, 0.0];
const ALONG: [f64; 3] = [1.0, 0.0, 0.0];

/// Every preset.
pub fn all() -> Vec<Patch> {
    vec![harp(), marimba(), bell(), pipe(), drum()]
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
    let heard = [(2, 4.4), (5, 4.3)];
    let voicing = Voicing { seconds: 1.4, friction: 0.5, hardness: 0.45, noise: 0.1, direction: DOWN, heard };
    voicing.fit(net("Drum", 4, 3))
}

/// How an object is damped, struck and heard.
struct Voicing {
    /// The time in which middle C's fundamental falls by 60 dB.
    seconds: f64,
    /// The share of that decay owed to friction inside the springs. It grows as a partial's number squared.
    friction: f64,
    hardness: f64,
    noise: f64,
    /// The way the first bead is struck, and the microphones face.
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
            let rest = patch.masses.iter().find(|mass| mass.id == id).map_or([0.0; 3], |mass| mass.position);
            let position = [0, 1, 2].map(|axis| rest[axis] - 0.5 * self.direction[axis]);
            patch.mics.push(Mic { gain, ..Mic::new(&id, position).on_channel(channel) });
        }
        patch
    }
}

/// A level net of equal beads, numbered row by row, tied to anchors all round.
fn net(name: &str, columns: usize, rows: usize) -> Patch {
    const KILOGRAMS: f64 = 0.001;
    const SLACK: f64 = 0.4;
    let spacing = 2.0 / (columns + 1) as f64;
    let lowest = |beads: usize| (2.0 * (PI / (2 * (beads + 1)) as f64).sin()).powi(2);
    let sideways = KILOGRAMS * (TAU * MIDDLE_C_HZ).powi(2) / (lowest(columns) + lowest(rows));
    let is_bead = |(column, row)| (1..=columns).contains(&column) && (1..=rows).contains(&row);
    let id = |(column, row): (usize, usize)| match is_bead((column, row)) {
        true => format!("bead {}", (row - 1) * columns + column),
        false => format!("rim {column} {row}"),
    };

    let mut patch = Patch::new(name);
    for here @ (column, row) in
        (0..rows + 2).flat_map(|row| (0..columns + 2).map(move |column| (column, row)))
    {
        let position = [column as f64 * spacing - 1.0, 0.0, (row as f64 - (rows + 1) as f64 / 2.0) * spacing];
        if is_bead(here) {
            patch.masses.push(Mass::free(&id(here), position, KILOGRAMS));
        } else if is_bead((column, 1)) || is_bead((1, row)) {
            patch.masses.push(Mass::anchor(&id(here), position));
        }
        for there in [(column + 1, row), (column, row + 1)] {
            if is_bead(here) || is_bead(there) {
                let spring = Spring::new(&id(here), &id(there), sideways / (1.0 - SLACK));
                patch.springs.push(spring.with_rest_length(SLACK * spacing));
            }
        }
    }
    patch
}
