//! Round skins and plates: a kettledrum, a gong and a rattle.

use super::parts::expression::{by_key, by_velocity, play_by_hand};
use super::parts::mics::{mic, stereo};
use super::parts::names::{DOWN, MIDDLE_C_HZ, UP, beside};
use super::parts::skin::Skin;
use crate::acoustics::Room;
use crate::exciter::{Hammer, Mallet};
use crate::patch::{Mass, Mic, Note, Patch, Sense, Spring};
use crate::route::Target;

/// The mode with one still diameter is the note. The one under it, in which the whole skin moves together, is not.
const SECOND_MODE: Note = Note { near_hz: Some(MIDDLE_C_HZ), ratio: 1.0 };

/// A microphone over each of three places, which are a ring and a spoke.
fn mics_over(skin: &Skin, patch: &Patch, places: [[usize; 2]; 3]) -> [Mic; 3] {
    places.map(|[ring, spoke]| mic(patch, &skin.id(ring, spoke), UP))
}

/// A kettledrum. The air's weight and the skin's stiffness pull the modes with only still diameters to 1 : 1.5 : 2 : 2.5.
pub fn drum() -> Patch {
    let skin = Skin { rings: 11, spokes: 20, air: 1.0, tautness: 14.7227 };
    let mut patch = Patch {
        damping: 3.0,
        internal_friction: 1.5e-7,
        decay_tracking: 0.6,
        bending: 0.21,
        note: SECOND_MODE,
        release: None,
        strikes_add: true,
        exciters: vec![Hammer { hardness: 0.6, ..Hammer::new(&skin.id(8, 0), DOWN) }.into()],
        room: Some(Room { amount: 0.25, seconds: 1.8 }),
        routes: vec![
            by_key(Target::Hardness, -0.15),
            by_key(Target::Gain, 0.0),
            by_velocity(Target::Hardness, 0.2),
        ],
        ..skin.patch("Drum")
    };
    // A mode that moves the middle pumps air, and so gives up its energy at once as a thud.
    patch.masses[0].damping = [9000.0; 3];
    patch.mics = stereo(mics_over(&skin, &patch, [[9, 0], [7, 1], [10, 18]]), Sense::Velocity, 1.0);
    play_by_hand(&mut patch);
    patch
}

/// A thin plate. A hard blow stretches it, and that hands energy from the low modes to higher ones.
pub(super) fn gong() -> Patch {
    let skin = Skin { rings: 6, spokes: 16, air: 0.0, tautness: 3.3863 };
    let mut patch = Patch {
        damping: 0.8,
        internal_friction: 1e-8,
        decay_tracking: 0.4,
        bending: 1000.0,
        note: SECOND_MODE,
        release: None,
        strikes_add: true,
        exciters: vec![Mallet { hardness: 0.1, impulse: Some(0.5), ..Mallet::new(&skin.id(2, 0), DOWN) }.into()],
        room: Some(Room { amount: 0.25, seconds: 2.2 }),
        routes: vec![by_key(Target::Gain, 0.0), by_velocity(Target::Hardness, 0.2)],
        ..skin.patch("Gong")
    };
    for spoke in [1, 4, 6, 11, 14] {
        let rim = skin.id(skin.rings + 1, spoke);
        for spring in patch.springs.iter_mut().filter(|spring| spring.to == rim) {
            spring.stepped = true;
        }
    }
    patch.mics = stereo(mics_over(&skin, &patch, [[4, 1], [5, 3], [5, 14]]), Sense::Velocity, 1.0);
    play_by_hand(&mut patch);
    patch
}

/// A small drum with seeds lying on its skin, which jump and land again in every swing.
pub(super) fn rattle() -> Patch {
    const HEIGHT_METRES: f64 = 0.12;
    const SEED_KILOGRAMS: f64 = 2e-5;
    let skin = Skin { rings: 3, spokes: 10, air: 0.0, tautness: 2.865 };
    let mut patch = Patch {
        damping: 6.0,
        internal_friction: 5e-8,
        decay_tracking: 0.4,
        bending: 0.3,
        note: Note { near_hz: Some(MIDDLE_C_HZ), ratio: 1.0 },
        strikes_add: true,
        exciters: vec![Mallet { hardness: 0.3, ..Mallet::new(&skin.id(1, 0), DOWN) }.into()],
        room: Some(Room::new(0.12)),
        routes: vec![by_key(Target::Gain, 0.0), by_velocity(Target::Hardness, 0.2)],
        ..skin.patch("Rattle")
    };
    for (number, [ring, spoke]) in [(1, [2, 3]), (2, [1, 7])] {
        let (seed, lid, under) = (format!("seed {number}"), format!("lid {number}"), skin.id(ring, spoke));
        patch.masses.push(Mass::free(&seed, beside(&patch, &under, UP, HEIGHT_METRES), SEED_KILOGRAMS));
        patch.masses.push(Mass::anchor(&lid, beside(&patch, &seed, UP, HEIGHT_METRES)));
        patch.springs.push(Spring::new(&lid, &seed, 5.0));
        patch.springs.push(Spring { stepped: true, ..Spring::contact(&under, &seed, 5000.0, HEIGHT_METRES - 1e-5) });
    }
    patch.mics = stereo(mics_over(&skin, &patch, [[2, 3], [1, 7], [2, 0]]), Sense::Velocity, 1.0);
    play_by_hand(&mut patch);
    patch
}
