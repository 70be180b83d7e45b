//! Round skins and plates: a kettledrum, a gong and a rattle.

use glam::DVec3;

use super::parts::expression::{by_key, by_velocity, play_by_hand};
use super::parts::mics::{amplify, mic, stereo};
use super::parts::names::{DOWN, MIDDLE_C_HZ, UP, beside, position_of};
use super::parts::skin::Skin;
use crate::acoustics::Room;
use crate::exciter::{Hammer, Mallet};
use crate::patch::{Mass, Mic, Note, Patch, Sense, Spring};
use crate::route::Target;

/// The mode with one still diameter is the note. The one under it, in which the whole skin moves together, is not.
const SECOND_MODE: Note = Note { near_hz: Some(MIDDLE_C_HZ), ratio: 1.0 };
const KETTLE_SKIN: Skin = Skin { rings: 11, spokes: 20, air: 1.0, tautness: 14.7227 };

/// A kettledrum. The air's weight and the skin's stiffness pull the modes with only still diameters to 1 : 1.5 : 2 : 2.5.
pub fn drum() -> Patch {
    let skin = KETTLE_SKIN;
    let mut patch = Patch {
        damping: 3.0,
        internal_friction: 4.5e-8,
        decay_tracking: 0.6,
        bending: 0.21,
        note: SECOND_MODE,
        release: None,
        strikes_add: true,
        exciters: vec![Hammer { hardness: 0.8, exponent: 2.0, ..Hammer::new(&skin.id(8, 0), DOWN) }.into()],
        room: Some(Room { amount: 0.25, seconds: 1.8 }),
        routes: vec![by_key(Target::Hardness, -0.05), by_velocity(Target::Hardness, 0.25)],
        ..skin.patch("Drum")
    };
    // A mode that moves the middle pumps air, and so gives up its energy at once as a thud.
    patch.masses[0].damping = [5000.0; 3];
    let mics = [[9, 0], [5, 1], [6, 18]].map(|[ring, spoke]| mic(&patch, &skin.id(ring, spoke), UP));
    patch.mics = stereo(mics, Sense::Velocity);
    play_by_hand(&mut patch);
    amplify(&mut patch.mics, 5.0);
    patch
}

/// The same drum with no kettle, and so with the modes of a skin alone: 1 : 1.59 : 2.14 : 2.30 and so on.
pub fn tom() -> Patch {
    /// The first zero of the Bessel function J₁, which sets the second mode.
    const BESSEL_ZERO: f64 = 3.8317;
    let tautness = ((KETTLE_SKIN.rings + 1) as f64 / BESSEL_ZERO).powi(2);
    let Patch { name, masses, springs, .. } = Skin { air: 0.0, tautness, ..KETTLE_SKIN }.patch("Tom");
    Patch { name, masses, springs, bending: 0.0, ..drum() }
}

/// A thin plate. A hard blow stretches it, and that hands energy from the low modes to higher ones.
pub(super) fn gong() -> Patch {
    let skin = Skin { rings: 6, spokes: 16, air: 0.0, tautness: 3.3863 };
    let mut patch = Patch {
        damping: 0.8,
        internal_friction: 3e-9,
        decay_tracking: 0.4,
        bending: 1000.0,
        note: SECOND_MODE,
        release: None,
        strikes_add: true,
        exciters: vec![
            Mallet { hardness: 0.15, impulse: Some(2.0), ..Mallet::new(&skin.id(2, 0), DOWN) }.into(),
        ],
        room: Some(Room { amount: 0.25, seconds: 2.2 }),
        routes: vec![by_key(Target::Pan, 0.15)],
        ..skin.patch("Gong")
    };
    // Stepping every spring would cost too much, so three do the stretching for all. They lie where the note's own mode
    // hardly stretches them, so that it keeps its pitch.
    for ends in [[[3, 1], [4, 1]], [[2, 4], [3, 4]], [[6, 12], [7, 12]]] {
        let [from, to] = ends.map(|[ring, spoke]| skin.id(ring, spoke));
        let span = DVec3::from(position_of(&patch, &from)).distance(position_of(&patch, &to).into());
        for spring in patch.springs.iter_mut().filter(|spring| spring.from == from && spring.to == to) {
            make_hard_to_stretch(spring, span);
        }
    }
    patch.mics = vec![Mic { sense: Sense::Acceleration, ..mic(&patch, &skin.id(4, 1), UP) }];
    play_by_hand(&mut patch);
    amplify(&mut patch.mics, 8.4);
    patch
}

/// Keeps the spring's tension, so that gentle motion is as it was.
fn make_hard_to_stretch(spring: &mut Spring, span: f64) {
    const HARDENING: f64 = 30_000.0;
    spring.stepped = true;
    spring.stiffness *= HARDENING;
    spring.rest_length = spring.rest_length.map(|rest_length| span - (span - rest_length) / HARDENING);
}

/// A small drum with seeds lying on its skin, which jump and land again in every swing.
pub(super) fn rattle() -> Patch {
    const HEIGHT_METRES: f64 = 0.12;
    const SEED_KILOGRAMS: f64 = 4e-5;
    let skin = Skin { rings: 3, spokes: 10, air: 0.0, tautness: 2.865 };
    let mut patch = Patch {
        damping: 8.0,
        internal_friction: 2e-8,
        decay_tracking: 0.4,
        bending: 2.0,
        note: SECOND_MODE,
        strikes_add: true,
        exciters: vec![Mallet { hardness: 0.3, ..Mallet::new(&skin.id(1, 0), DOWN) }.into()],
        room: Some(Room::new(0.12)),
        routes: vec![by_key(Target::Pan, 0.15), by_velocity(Target::Hardness, 0.2)],
        ..skin.patch("Rattle")
    };
    // Each seed is pressed back by a weak spring of its own, so that they do not keep time.
    for (number, [ring, spoke], newtons_per_metre) in [(1, [2, 3], 5.0), (2, [1, 7], 13.0)] {
        let (seed, lid, under) = (format!("seed {number}"), format!("lid {number}"), skin.id(ring, spoke));
        patch.masses.push(Mass::free(&seed, beside(&patch, &under, UP, HEIGHT_METRES), SEED_KILOGRAMS));
        patch.masses.push(Mass::anchor(&lid, beside(&patch, &seed, UP, HEIGHT_METRES)));
        patch.springs.push(Spring::new(&lid, &seed, newtons_per_metre));
        patch
            .springs
            .push(Spring { stepped: true, ..Spring::contact(&under, &seed, 50_000.0, HEIGHT_METRES - 1e-4) });
    }
    patch.mics = vec![Mic { sense: Sense::Acceleration, ..mic(&patch, &skin.id(2, 3), UP) }];
    play_by_hand(&mut patch);
    amplify(&mut patch.mics, 6.4);
    patch
}
