//! Bowed strings. One kink runs round the string, so its force on the bridge is a sawtooth.

use super::parts::expression::{by_key, by_velocity, play_by_bow, toward_the_ends};
use super::parts::names::{UP, bead_id};
use super::parts::soundbox::{Resonator, Soundbox};
use super::parts::wire::Wire;
use crate::acoustics::Room;
use crate::exciter::Bow;
use crate::patch::{Patch, Sense};
use crate::route::{Route, Signal, Target};

/// The air rings at 275 Hz, the top and the back at 470 and 540, and the bridge makes a hump between 2 and 3 kHz.
pub(super) const VIOLIN_BOX: Soundbox = Soundbox {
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
    sides_heard_from: UP,
    sense: Sense::Velocity,
};

/// The air rings at 100 Hz, and the top at 190.
pub(super) const CELLO_BOX: Soundbox = Soundbox {
    beads: [16, 11],
    kilograms: 1.2,
    hz: 140.0,
    bending: 0.3,
    damping: 32.0,
    internal_friction: 1e-6,
    foot: [12, 4],
    rocker: Some(Resonator { id: "rocker", hz: 630.0, kilograms: 0.003, damping: 1500.0 }),
    resonators: &[(Resonator { id: "air", hz: 147.5, kilograms: 0.09, damping: 0.0 }, [9, 6])],
    sides: [[3, 8], [11, 9]],
    sides_heard_from: UP,
    sense: Sense::Velocity,
};

/// What a player does unasked.
fn players_habits(vibrato_hz: f64) -> [Route; 10] {
    [
        // Vibrato grows once the note has begun. A second, slower wave keeps it from being as even as a machine's.
        Route::new(Signal::Lfo(vibrato_hz), Target::Pitch, 0.11).times(Signal::Rise(0.6)),
        Route::new(Signal::Lfo(0.73 * vibrato_hz), Target::Pitch, 0.03).times(Signal::Rise(0.9)),
        // No arm is quite steady.
        Route::new(Signal::Lfo(0.9), Target::Pitch, 0.02).times(Signal::Random),
        Route::new(Signal::Lfo(1.3), Target::Strength, 0.15).times(Signal::Random),
        // The hair scratches as it first bites.
        Route::new(Signal::Fall(0.12), Target::Noise, 0.3),
        // A short string is easily upset into slipping twice in a swing, so it is bowed more smoothly, and damped by the
        // fingertip more than by the body.
        by_key(Target::Noise, -0.12),
        by_key(Target::Friction, 0.8),
        by_key(Target::Bridge, -1.0),
        // A soft note is bowed lightly, with a rounder kink.
        by_velocity(Target::Pressure, 0.06),
        by_velocity(Target::Friction, -3.0),
    ]
}

pub(super) fn violin() -> Patch {
    let wire = Wire { beads: 64, impedance: 0.04 };
    let bow =
        Bow { pressure: 0.56, noise: 0.45, guided: true, ..Bow::new(&bead_id(wire.bead_near(0.12)), UP) };
    let mut patch = Patch {
        damping: 8.0,
        internal_friction: 5e-8,
        release: Some(0.6),
        exciters: vec![bow.into()],
        // The box answers weakly far from its resonances, so the furthest keys are bowed louder.
        routes: vec![by_key(Target::Gain, -1.0), toward_the_ends(Target::Gain, 0.5)],
        room: Some(Room::new(0.2)),
        ..wire.patch("Violin")
    };
    patch.routes.extend(players_habits(5.9));
    VIOLIN_BOX.put_under(&mut patch, UP, 0.59);
    play_by_bow(&mut patch);
    patch
}

pub(super) fn cello() -> Patch {
    let wire = Wire { beads: 96, impedance: 0.13 };
    let bow =
        Bow { pressure: 0.56, noise: 0.45, guided: true, ..Bow::new(&bead_id(wire.bead_near(0.12)), UP) };
    let mut patch = Patch {
        damping: 10.0,
        internal_friction: 6e-8,
        release: Some(0.8),
        exciters: vec![bow.into()],
        routes: vec![
            by_key(Target::Gain, -1.0),
            toward_the_ends(Target::Gain, 0.6),
            // Far above a real cello's range, the stroke would wander without more loss.
            toward_the_ends(Target::Friction, 0.08),
            // A thick, slow string takes a lighter bow than its pitch alone would suggest.
            by_key(Target::Pressure, 0.05),
            toward_the_ends(Target::Pressure, -0.012),
        ],
        room: Some(Room::new(0.2)),
        ..wire.patch("Cello")
    };
    patch.routes.extend(players_habits(5.2));
    CELLO_BOX.put_under(&mut patch, UP, 0.59);
    play_by_bow(&mut patch);
    patch
}
