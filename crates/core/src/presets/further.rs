//! The presets that the first lessons do without: plucked, bowed, braced, gliding and rattling.

use super::beads::beaded_string;
use super::shapes::{Shape, bar as girder, net};
use super::{DOWN, MIDDLE_C_HZ, Voicing, position_of};
use crate::{Bow, Exciter, Mass, Patch, Plectrum, Spring};

pub(super) fn all() -> Vec<Patch> {
    vec![guitar(), sitar(), violin(), glass(), bar(), gong(), rattle(), sproing()]
}

fn harmonic_string(name: &str, beads: u32) -> Patch {
    beaded_string(name, MIDDLE_C_HZ, &(1..=beads).map(f64::from).collect::<Vec<_>>())
}

fn plucked(mut patch: Patch, bead: &str, hardness: f64) -> Patch {
    patch.exciters = vec![Plectrum { hardness, ..Plectrum::new(bead, DOWN) }.into()];
    patch
}

fn bowed(mut patch: Patch, bead: &str, pressure: f64) -> Patch {
    patch.exciters = vec![Bow { pressure, ..Bow::new(bead, DOWN) }.into()];
    // The balance of grip and loss decides the tone, and this keeps it the same on every note.
    patch.decay_tracking = 1.0;
    patch
}

fn struck_hard(mut patch: Patch, bead: &str, impulse: f64) -> Patch {
    if let Exciter::Mallet(mallet) = &mut patch.exciters[0] {
        (mallet.mass, mallet.impulse) = (bead.into(), Some(impulse));
    }
    patch
}

/// Twelve harmonic beads, plucked near one end.
fn guitar() -> Patch {
    let heard = [(1, 2.1), (12, 2.1)];
    let voicing = Voicing { seconds: 5.0, friction: 0.04, hardness: 0.0, noise: 0.0, direction: DOWN, heard };
    plucked(voicing.fit(harmonic_string("Guitar", 12)), "bead 2", 0.9)
}

/// A plucked string that slaps a bridge just under its end, which keeps feeding its upper partials.
fn sitar() -> Patch {
    let heard = [(2, 1.95), (11, 1.95)];
    let voicing =
        Voicing { seconds: 7.0, friction: 0.015, hardness: 0.0, noise: 0.0, direction: DOWN, heard };
    let mut patch = plucked(voicing.fit(harmonic_string("Sitar", 12)), "bead 3", 0.9);
    let [x, ..] = position_of(&patch, "bead 12");
    let stiffness = 0.1 * patch.springs[12].stiffness;
    patch.masses.push(Mass::anchor("bridge", [x, -0.15, 0.0]));
    patch.springs.push(Spring::contact("bridge", "bead 12", stiffness, 0.15 - 0.0003));
    patch
}

/// A bowed string. One kink runs round it, so near the end it moves as a sawtooth.
fn violin() -> Patch {
    let heard = [(1, 2.3), (14, 2.3)];
    let voicing = Voicing { seconds: 0.7, friction: 0.3, hardness: 0.0, noise: 0.0, direction: DOWN, heard };
    bowed(voicing.fit(harmonic_string("Violin", 14)), "bead 2", 0.5)
}

/// Beads with a wine glass's partials, rubbed so lightly that only the lowest sounds: pure, and slow to speak.
fn glass() -> Patch {
    let heard = [(2, 3.6), (4, 3.6)];
    let voicing = Voicing { seconds: 1.5, friction: 0.95, hardness: 0.0, noise: 0.0, direction: DOWN, heard };
    bowed(voicing.fit(beaded_string("Glass", MIDDLE_C_HZ, &[1.0, 2.3, 4.2, 6.6, 9.4])), "bead 3", 0.19)
}

/// A braced girder, which resists bending with no tension at all: a bright, metallic ping.
fn bar() -> Patch {
    let heard = [(4, 3.1), (13, 3.6)];
    let voicing = Voicing { seconds: 4.0, friction: 0.1, hardness: 0.9, noise: 0.02, direction: DOWN, heard };
    voicing.fit(girder("Bar", 6, 0.0))
}

/// A slack net struck so hard that it stretches. It starts sharp, and sinks to its pitch as it fades.
fn gong() -> Patch {
    let heard = [(6, 5.7), (7, 6.3)];
    let voicing = Voicing { seconds: 5.0, friction: 0.2, hardness: 0.5, noise: 0.05, direction: DOWN, heard };
    struck_hard(voicing.fit(net("Gong", 3, 3, 0.08)), "bead 2", 2.0)
}

/// A small drum with a loose seed caught between its skin and a lid. Two slack guides keep the seed in line.
fn rattle() -> Patch {
    const GAP: f64 = 0.000_15;
    let heard = [(2, 7.0), (4, 7.0)];
    let voicing = Voicing { seconds: 1.6, friction: 0.05, hardness: 0.3, noise: 0.0, direction: DOWN, heard };
    let mut patch = voicing.fit(net("Rattle", 4, 3, 0.6));
    let ([x, _, z], skin) = (position_of(&patch, "bead 11"), patch.springs[0].stiffness);
    patch.masses.push(Mass::free("seed", [x, 0.25, z], 0.000_15));
    for (id, position) in
        [("lid", [x, 0.5, z]), ("guide 1", [x + 0.3, 0.25, z]), ("guide 2", [x, 0.25, z - 0.3])]
    {
        patch.masses.push(Mass::anchor(id, position));
    }
    patch.springs.extend(["guide 1", "guide 2"].map(|guide| Spring::new(guide, "seed", skin / 4.0)));
    patch
        .springs
        .extend(["lid", "bead 11"].map(|other| Spring::contact(other, "seed", 3.0 * skin, 0.25 - GAP)));
    patch
}

/// One bead between two barely taut springs, hit hard: a cartoon spring's falling twang.
fn sproing() -> Patch {
    let heard = [(1, 1.7), (1, 1.7)];
    let voicing = Voicing { seconds: 1.6, friction: 0.0, hardness: 0.5, noise: 0.0, direction: DOWN, heard };
    let mut patch = Shape::String.build(1, 0.05);
    patch.name = "Sproing".into();
    let mut patch = voicing.fit(patch);
    patch.mics.truncate(1);
    patch.mics[0].channel = None;
    struck_hard(patch, "bead 1", 0.8)
}
