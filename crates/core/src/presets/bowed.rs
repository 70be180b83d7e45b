//! Bowed strings. One kink runs round the string, so its force on the bridge is a sawtooth.

use super::parts::expression::{by_key, play_by_bow};
use super::parts::names::{UP, bead_id};
use super::parts::soundbox::{Resonator, Soundbox};
use super::parts::wire::Wire;
use crate::acoustics::Room;
use crate::exciter::Bow;
use crate::patch::{Patch, Sense};
use crate::route::{Route, Signal, Target};

/// The air rings at 275 Hz, the top and the back at 470 and 540, and the bridge makes a hump between 2 and 3 kHz.
const VIOLIN_BOX: Soundbox = Soundbox {
    beads: [14, 9],
    kilograms: 0.25,
    hz: 425.0,
    bending: 0.09,
    damping: 55.0,
    internal_friction: 7e-7,
    foot: [5, 7],
    rocker: Some(Resonator { id: "rocker", hz: 1750.0, kilograms: 0.0018, damping: 1500.0 }),
    resonators: &[
(Resonator { id: "air", hz: 362.0, kilograms: 0.02, damping: 0.0 }, [8, 5]),
(Resonator { id: "back", hz: 483.0, kilograms: 0.0016, damping: 0.0 }, [7, 6]),
],
    sides: [[4, 2], [10, 3]],
    sense: Sense::Velocity,
};

/// The air rings at 100 Hz, and the top at 190.
const CELLO_BOX: Soundbox = Soundbox {
    beads: [16, 11],
    kilograms: 1.2,
    hz: 140.0,
    bending: 0.3,
    damping: 32.0,
    internal_friction: 1e-6,
    foot: [12, 4],
    rocker: Some(Resonator { id: "rocker", hz: 780.0, kilograms: 0.003, damping: 1500.0 }),
    resonators: &[(Resonator { id: "air", hz: 147.5, kilograms: 0.09, damping: 0.0 }, [9, 6])],
    sides: [[3, 8], [11, 9]],
    sense: Sense::Velocity,
};

/// The player's own vibrato, which grows once the note has begun, and the scratch of the hair as it first bites.
fn players_habits(vibrato_hz: f64) -> [Route; 2] {
    [
        Route::new(Signal::Lfo(vibrato_hz), Target::Pitch, 0.11).times(Signal::Rise(0.6)),
        Route::new(Signal::Fall(0.12), Target::Noise, 0.5),
    ]
}

pub(super) fn violin() -> Patch {
    let wire = Wire { beads: 64, impedance: 0.15 };
    let bow = Bow { noise: 0.12, ..Bow::new(&bead_id(wire.bead_near(0.11)), UP) };
    let mut patch = Patch {
        damping: 6.0,
        internal_friction: 6e-8,
        release: Some(0.6),
        exciters: vec![bow.into()],
        room: Some(Room::new(0.2)),
        routes: vec![by_key(Target::Gain, 0.0)],
        ..wire.patch("Violin")
    };
    patch.routes.extend(players_habits(5.9));
    VIOLIN_BOX.put_under(&mut patch, UP, 1.0);
    play_by_bow(&mut patch);
    patch
}

pub(super) fn cello() -> Patch {
    let wire = Wire { beads: 96, impedance: 0.5 };
    let bow = Bow { noise: 0.12, ..Bow::new(&bead_id(wire.bead_near(0.11)), UP) };
    let mut patch = Patch {
        damping: 6.0,
        internal_friction: 4e-8,
        release: Some(0.8),
        exciters: vec![bow.into()],
        room: Some(Room::new(0.2)),
        routes: vec![by_key(Target::Gain, 0.0)],
        ..wire.patch("Cello")
    };
    patch.routes.extend(players_habits(5.2));
    CELLO_BOX.put_under(&mut patch, UP, 1.0);
    play_by_bow(&mut patch);
    patch
}
