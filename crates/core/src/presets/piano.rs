//! Two stiff strings for each key, which one hammer strikes together.

use super::parts::expression::{by_key, by_velocity, play_by_hand};
use super::parts::names::{BRIDGE, DOWN, MIDDLE_C_HZ, UP, bead_id};
use super::parts::soundbox::Soundbox;
use super::parts::wire::{LENGTH_METRES, Wire, taut};
use crate::acoustics::Room;
use crate::exciter::Hammer;
use crate::patch::{Mass, Method, Patch, Sense};
use crate::route::Target;

const WIRE: Wire = Wire { beads: 96, impedance: 2.5 };
/// How far apart the two strings are tuned.
const DETUNING_CENTS: f64 = 1.2;
/// Both strings end on a saddle, this far from the bridge, whose give lets each feel the other. Swinging together they
/// move the board and soon fade. Swinging against each other they hardly move it, and linger.
const SADDLE_METRES: f64 = 0.0014;
/// How far each nut is from the middle.
const SPREAD_METRES: f64 = 0.08;
/// The hammer's mass over the strings'.
const HAMMER_SHARE: f64 = 0.3;

pub(super) const SOUNDBOARD: Soundbox = Soundbox {
    beads: [18, 14],
    kilograms: 11.0,
    hz: 80.0,
    bending: 2.0,
    damping: 80.0,
    internal_friction: 1.2e-6,
    foot: [7, 6],
    rocker: None,
    resonators: &[],
    sides: [[14, 9], [2, 3]],
    sides_heard_from: UP,
    sense: Sense::Velocity,
};

pub(super) fn piano() -> Patch {
    piano_with_strings(Some(DETUNING_CENTS))
}

/// The piano, with two strings for each key that are so many cents apart, or else with one.
pub fn piano_with_strings(cents_apart: Option<f64>) -> Patch {
    let mut patch = Patch {
        damping: 0.3,
        internal_friction: 5e-9,
        decay_tracking: 0.7,
        bending: 3e-4,
        release: Some(0.35),
        strikes_add: true,
        room: Some(Room::new(0.22)),
        routes: vec![
            by_key(Target::Bridge, -0.6),
            by_key(Target::Bending, 1.3),
            by_key(Target::Friction, 1.0),
            by_key(Target::Hardness, -0.19),
            by_key(Target::Release, -0.3),
            by_key(Target::Pan, 0.15),
            by_velocity(Target::Hardness, 0.05),
        ],
        ..cents_apart.map_or_else(|| WIRE.patch("Piano"), pair_of_strings)
    };
    // A hammer acts on one mass, so this one has a part for each string.
    let struck = WIRE.bead_near(1.0 / 8.0);
    let strings = if cents_apart.is_some() { 2 } else { 1 };
    for bead in (0..strings).map(|string| string * WIRE.beads + struck) {
        let weight = Some(HAMMER_SHARE * WIRE.impedance / (2.0 * MIDDLE_C_HZ));
        let hammer = Hammer { hardness: 0.76, exponent: 2.8, weight, ..Hammer::new(&bead_id(bead), DOWN) };
        patch.exciters.push(hammer.into());
    }
    SOUNDBOARD.put_under(&mut patch, UP, 6.8);
    play_by_hand(&mut patch);
    patch
}

fn pair_of_strings(cents_apart: f64) -> Patch {
    let mut patch = Patch { engine: Method::Modes, ..Patch::new("Piano") };
    let half = LENGTH_METRES / 2.0;
    let reach = (LENGTH_METRES.powi(2) - SPREAD_METRES.powi(2)).sqrt();
    let saddle_kilograms = WIRE.impedance / (2.0 * MIDDLE_C_HZ) / WIRE.beads as f64;
    patch.masses.push(Mass::anchor(BRIDGE, [-half - SADDLE_METRES, 0.0, 0.0]));
    patch.masses.push(Mass::free("saddle", [-half, 0.0, 0.0], saddle_kilograms));
    patch.springs.push(taut(BRIDGE, "saddle", 2.0 * WIRE.tension() * reach / LENGTH_METRES, SADDLE_METRES));
    for (nut, side, first_bead) in [("near nut", 1.0, 1), ("far nut", -1.0, WIRE.beads + 1)] {
        let end = Mass::anchor(nut, [reach - half, 0.0, side * SPREAD_METRES]);
        WIRE.string(&mut patch, 1, end, (side * cents_apart / 1200.0).exp2(), first_bead);
    }
    patch
}
