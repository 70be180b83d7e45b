//! Things that hang free and ring: a church bell, a tubular bell and a wine glass.

use super::parts::expression::{by_key, by_velocity, play_by_bow, play_by_hand};
use super::parts::mics::{amplify, mic, stereo};
use super::parts::names::MIDDLE_C_HZ;
use super::parts::shell::{Ring, Shell};
use super::parts::truss::Tube;
use crate::acoustics::Room;
use crate::exciter::{Bow, Hammer};
use crate::patch::{Mic, Note, Patch, Sense};
use crate::route::Target;

/// The ear takes a bell's note to be an octave under this mode, whether or not anything rings there.
const HALF_THE_NOMINAL: Note = Note { near_hz: Some(2.0 * MIDDLE_C_HZ), ratio: 0.5 };

/// A founder tunes a bell by thinning its wall. Here the masses and stiffnesses are tuned, to put the hum, the prime, the
/// tierce, the quint and the nominal at 0.5, 1, 1.2, 1.5 and 2 times the note.
const BELL: Shell = Shell {
    beads: 20,
    rings: &[
        Ring {
            radius: 1.0,
            height: -0.6,
            mass: 1.0,
            hoop: 354.25,
            chord: 261.93,
            band: 420.44,
            stay: 497.78,
        },
        Ring {
            radius: 0.78,
            height: -0.3,
            mass: 2.2096,
            hoop: 288.49,
            chord: 359.01,
            band: 731.45,
            stay: 28.337,
        },
        Ring { radius: 0.6, height: 0.2, mass: 0.3998, hoop: 295.26, chord: 447.75, band: 79.354, stay: 0.0 },
        Ring { radius: 0.5, height: 0.75, mass: 0.194, hoop: 3127.2, chord: 1507.6, band: 0.0, stay: 0.0 },
    ],
    flaw: 0.04,
};

const GLASS: Shell = Shell {
    beads: 12,
    rings: &[
        Ring { radius: 0.8, height: 0.6, mass: 1.0, hoop: 28.01, chord: 218.18, band: 139.21, stay: 39.17 },
        Ring { radius: 0.9, height: 0.0, mass: 0.27, hoop: 471.26, chord: 180.88, band: 129.73, stay: 0.0 },
        Ring { radius: 0.6, height: -0.6, mass: 0.2, hoop: 487.59, chord: 212.71, band: 0.0, stay: 0.0 },
    ],
    flaw: 0.0,
};

/// The plugs are weighted to put the fourth, fifth and sixth modes near 2 : 3 : 4.
const CHIME: Tube = Tube { radius: 0.016, stiffness: 4.614_89e7, plug_kilograms: 0.02, ovality: 0.002 };

/// A church bell, struck on the lip by its clapper. The nominal is loud and short, and the hum rings longest.
pub fn bell() -> Patch {
    let clapper = Hammer { hardness: 0.8, exponent: 1.5, ..Hammer::new(&BELL.id(0, 0), BELL.outward(0, 0)) };
    let mut patch = Patch {
        damping: 0.3,
        internal_friction: 7e-8,
        decay_tracking: 0.6,
        note: HALF_THE_NOMINAL,
        release: None,
        strikes_add: true,
        exciters: vec![clapper.into()],
        room: Some(Room { amount: 0.2, seconds: 2.2 }),
        routes: vec![
            by_key(Target::Hardness, -0.15),
            by_key(Target::Gain, 0.5),
            by_velocity(Target::Hardness, 0.45),
        ],
        ..BELL.patch("Bell")
    };
    let mics = [[0, 0], [0, 1], [1, 17]]
        .map(|[ring, bead]| mic(&patch, &BELL.id(ring, bead), BELL.outward(ring, bead)));
    patch.mics = stereo(mics, Sense::Velocity);
    play_by_hand(&mut patch);
    amplify(&mut patch.mics, 1.4);
    patch
}

/// A tubular bell, struck on its cap. The ear hears a note that none of its modes plays.
pub fn pipe() -> Patch {
    let [head, foot] = Tube::PLUGS;
    let mut patch = Patch {
        damping: 1.4,
        internal_friction: 1e-8,
        decay_tracking: 0.5,
        note: HALF_THE_NOMINAL,
        release: None,
        strikes_add: true,
        exciters: vec![
            Hammer { hardness: 0.69, exponent: 1.1, ..Hammer::new(head, [1.0, -1.0, -0.6]) }.into(),
        ],
        room: Some(Room { amount: 0.2, seconds: 2.0 }),
        routes: vec![
            by_key(Target::Friction, 1.0),
            by_key(Target::Hardness, -0.08),
            by_key(Target::Gain, 2.5),
            by_velocity(Target::Hardness, 0.3),
        ],
        ..CHIME.patch("Pipe")
    };
    // Neighbouring parts of a thin tube push the air opposite ways, so its low modes are hardly heard. Two microphones
    // that face each other hear just that difference.
    let hear =
        |id: &str, direction, gain| Mic { gain, sense: Sense::Acceleration, ..mic(&patch, id, direction) };
    patch.mics = vec![
        hear(foot, [0.3, 1.0, 0.6], 1.0),
        hear(&Tube::corner(23, 0), [0.0, -1.0, -0.6], 0.9),
        hear(&Tube::corner(20, 1), [0.0, 1.0, 0.0], 0.1).on_channel(0),
        hear(&Tube::corner(17, 2), [0.0, 0.0, 1.0], 0.1).on_channel(1),
    ];
    play_by_hand(&mut patch);
    amplify(&mut patch.mics, 0.97);
    patch
}

/// A wine glass, with a wet finger going round its rim: pure, and slow to speak.
pub(super) fn glass() -> Patch {
    let [x, _, z] = GLASS.outward(0, 0);
    let finger = Bow { noise: 0.05, guided: true, ..Bow::new(&GLASS.id(0, 0), [-z, 0.0, x]) };
    let mut patch = Patch {
        damping: 0.7,
        internal_friction: 1.5e-6,
        // A finger feeds only the lowest few, and each mode is stepped many times in a sample.
        most_modes: Some(48),
        release: None,
        exciters: vec![finger.into()],
        room: Some(Room::new(0.2)),
        routes: vec![by_key(Target::Pan, 0.15), by_key(Target::Gain, -2.0)],
        ..GLASS.patch("Glass")
    };
    patch.mics = vec![mic(&patch, &GLASS.id(0, 1), GLASS.outward(0, 1))];
    play_by_bow(&mut patch);
    amplify(&mut patch.mics, 1.0);
    patch
}
