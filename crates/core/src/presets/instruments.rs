//! The presets themselves.

use super::beads::{beaded_rod, beaded_string};
use super::shapes::{Shape, girder, net};
use super::voicing::{ALONG, DOWN, MIDDLE_C_HZ, Voicing, position_of};
use crate::exciter::{Bow, Mallet, Plectrum};
use crate::patch::{Mass, Patch, Spring};

/// Every preset.
pub fn all() -> Vec<Patch> {
    vec![
        harp(),
        marimba(),
        bell(),
        pipe(),
        drum(),
        guitar(),
        sitar(),
        violin(),
        glass(),
        bar(),
        gong(),
        rattle(),
        sproing(),
        clavichord(),
    ]
}

/// The preset with this name, in any case.
pub fn named(name: &str) -> Option<Patch> {
    all().into_iter().find(|patch| patch.name.eq_ignore_ascii_case(name))
}

fn harmonic_string(name: &str, beads: u32) -> Patch {
    let partials: Vec<f64> = (1..=beads).map(f64::from).collect();
    beaded_string(name, MIDDLE_C_HZ, &partials)
}

/// A string with eight harmonic partials: bright at first, then mellow.
pub fn harp() -> Patch {
    let voicing = Voicing {
        decay_seconds: 6.0,
        friction_share: 0.05,
        exciter: Mallet { hardness: 0.88, noise: 0.03, ..Mallet::new("bead 1", DOWN) }.into(),
        mics: [(2, 1.95), (3, 1.95)],
    };
    voicing.apply_to(harmonic_string("Harp", 8))
}

/// Four beads with the widely spaced partials of a carved wooden bar: round and short.
pub fn marimba() -> Patch {
    let voicing = Voicing {
        decay_seconds: 1.8,
        friction_share: 0.06,
        exciter: Mallet { hardness: 1.0, noise: 0.03, ..Mallet::new("bead 1", ALONG) }.into(),
        mics: [(1, 1.6), (4, 1.6)],
    };
    voicing.apply_to(beaded_rod("Marimba", MIDDLE_C_HZ, &[1.0, 4.0, 6.3, 9.8]))
}

/// Beads with partials like a bell's, a minor third among them: long and clangorous.
pub fn bell() -> Patch {
    let voicing = Voicing {
        decay_seconds: 9.0,
        friction_share: 0.03,
        exciter: Mallet { hardness: 0.9, noise: 0.03, ..Mallet::new("bead 1", DOWN) }.into(),
        mics: [(2, 1.9), (1, 1.8)],
    };
    voicing.apply_to(beaded_string("Bell", MIDDLE_C_HZ, &[1.0, 2.0, 2.4, 3.0, 4.0, 5.33, 6.7]))
}

/// Beads with only the odd partials, as a tube closed at one end has: hollow and nasal.
pub fn pipe() -> Patch {
    let voicing = Voicing {
        decay_seconds: 3.0,
        friction_share: 0.015,
        exciter: Mallet { hardness: 0.95, noise: 0.0, ..Mallet::new("bead 1", ALONG) }.into(),
        mics: [(1, 2.0), (3, 2.1)],
    };
    voicing.apply_to(beaded_rod("Pipe", MIDDLE_C_HZ, &[1.0, 3.0, 5.0, 7.0, 9.0, 11.0]))
}

/// A taut net, struck from above, whose partials are crowded and unrelated: a tuned thump.
pub fn drum() -> Patch {
    let voicing = Voicing {
        decay_seconds: 1.4,
        friction_share: 0.5,
        exciter: Mallet { hardness: 0.45, noise: 0.1, ..Mallet::new("bead 1", DOWN) }.into(),
        mics: [(2, 5.0), (5, 4.9)],
    };
    voicing.apply_to(net("Drum", 4, 3, 0.6))
}

/// Twelve harmonic beads, plucked near one end.
fn guitar() -> Patch {
    let voicing = Voicing {
        decay_seconds: 5.0,
        friction_share: 0.04,
        exciter: Plectrum { hardness: 0.9, ..Plectrum::new("bead 2", DOWN) }.into(),
        mics: [(1, 2.1), (12, 2.1)],
    };
    voicing.apply_to(harmonic_string("Guitar", 12))
}

/// A plucked string that slaps a bridge just under its end, which keeps feeding its upper partials.
fn sitar() -> Patch {
    const BRIDGE_DEPTH_METRES: f64 = 0.15;
    const GAP_METRES: f64 = 0.0003;
    let voicing = Voicing {
        decay_seconds: 7.0,
        friction_share: 0.015,
        exciter: Plectrum { hardness: 0.9, ..Plectrum::new("bead 3", DOWN) }.into(),
        mics: [(2, 1.95), (11, 1.95)],
    };
    let mut patch = voicing.apply_to(harmonic_string("Sitar", 12));
    let [x, ..] = position_of(&patch, "bead 12");
    let stiffness = 0.1 * patch.springs[12].stiffness;
    patch.masses.push(Mass::anchor("bridge", [x, -BRIDGE_DEPTH_METRES, 0.0]));
    patch.springs.push(Spring::contact("bridge", "bead 12", stiffness, BRIDGE_DEPTH_METRES - GAP_METRES));
    patch
}

/// A bowed string. One kink runs round it, so near the end it moves as a sawtooth.
fn violin() -> Patch {
    let voicing = Voicing {
        decay_seconds: 0.7,
        friction_share: 0.3,
        exciter: Bow { pressure: 0.5, ..Bow::new("bead 2", DOWN) }.into(),
        mics: [(1, 2.3), (14, 2.3)],
    };
    voicing.apply_to(harmonic_string("Violin", 14))
}

/// Beads with a wine glass's partials, rubbed so lightly that only the lowest sounds: pure, and slow to speak.
fn glass() -> Patch {
    let voicing = Voicing {
        decay_seconds: 1.5,
        friction_share: 0.95,
        exciter: Bow { pressure: 0.19, ..Bow::new("bead 3", DOWN) }.into(),
        mics: [(2, 3.6), (4, 3.6)],
    };
    voicing.apply_to(beaded_string("Glass", MIDDLE_C_HZ, &[1.0, 2.3, 4.2, 6.6, 9.4]))
}

/// A braced girder, which resists bending with no tension at all: a bright, metallic ping.
fn bar() -> Patch {
    let voicing = Voicing {
        decay_seconds: 4.0,
        friction_share: 0.1,
        exciter: Mallet { hardness: 0.9, noise: 0.02, ..Mallet::new("bead 1", DOWN) }.into(),
        mics: [(4, 3.1), (13, 3.6)],
    };
    voicing.apply_to(girder("Bar", 6, 0.0))
}

/// A slack net struck so hard that it stretches. It starts sharp, and sinks to its pitch as it fades.
fn gong() -> Patch {
    let voicing = Voicing {
        decay_seconds: 5.0,
        friction_share: 0.2,
        exciter: Mallet { impulse: Some(2.0), hardness: 0.5, noise: 0.05, ..Mallet::new("bead 2", DOWN) }
            .into(),
        mics: [(6, 5.7), (7, 6.3)],
    };
    voicing.apply_to(net("Gong", 3, 3, 0.08))
}

/// A small drum with a loose seed caught between its skin and a lid. Two slack guides keep the seed in line.
fn rattle() -> Patch {
    const SEED_HEIGHT_METRES: f64 = 0.25;
    const SEED_KILOGRAMS: f64 = 0.000_15;
    const GAP_METRES: f64 = 0.000_15;
    let voicing = Voicing {
        decay_seconds: 1.6,
        friction_share: 0.05,
        exciter: Mallet { hardness: 0.3, noise: 0.0, ..Mallet::new("bead 1", DOWN) }.into(),
        mics: [(2, 7.0), (4, 7.0)],
    };
    let mut patch = voicing.apply_to(net("Rattle", 4, 3, 0.6));
    let [x, _, z] = position_of(&patch, "bead 11");
    patch.masses.extend([
        Mass::free("seed", [x, SEED_HEIGHT_METRES, z], SEED_KILOGRAMS),
        Mass::anchor("lid", [x, 2.0 * SEED_HEIGHT_METRES, z]),
        Mass::anchor("guide 1", [x + 0.3, SEED_HEIGHT_METRES, z]),
        Mass::anchor("guide 2", [x, SEED_HEIGHT_METRES, z - 0.3]),
    ]);
    let skin_stiffness = patch.springs[0].stiffness;
    for guide in ["guide 1", "guide 2"] {
        patch.springs.push(Spring::new(guide, "seed", skin_stiffness / 4.0));
    }
    for stop in ["lid", "bead 11"] {
        patch.springs.push(Spring::contact(
            stop,
            "seed",
            3.0 * skin_stiffness,
            SEED_HEIGHT_METRES - GAP_METRES,
        ));
    }
    patch
}

/// One bead between two barely taut springs, hit hard: a cartoon spring's falling twang.
fn sproing() -> Patch {
    let voicing = Voicing {
        decay_seconds: 1.6,
        friction_share: 0.0,
        exciter: Mallet { impulse: Some(0.8), hardness: 0.5, noise: 0.0, ..Mallet::new("bead 1", DOWN) }
            .into(),
        mics: [(1, 1.7), (1, 1.7)],
    };
    let mut patch = voicing.apply_to(Shape::String.build(1, 0.05));
    patch.name = "Sproing".into();
    // With only one bead to hear, one microphone feeds both sides.
    patch.mics.truncate(1);
    patch.mics[0].channel = None;
    patch
}

/// A spruce soundboard under 49 strings. Aftertouch bends a note up.
pub fn clavichord() -> Patch {
    super::soundboard::Soundboard::USUAL.patch()
}
