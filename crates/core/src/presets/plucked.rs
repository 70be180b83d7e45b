//! Plucked strings.

use super::parts::expression::{by_key, by_velocity, play_by_hand};
use super::parts::names::{DOWN, UP, bead_id, beside};
use super::parts::soundbox::{Resonator, Soundbox};
use super::parts::wire::Wire;
use crate::acoustics::Room;
use crate::exciter::{Exciter, Plectrum};
use crate::patch::{Mass, Patch, Sense, Spring};
use crate::route::Target;

/// A finger sets a string swinging both toward the plate and across it.
const SLANTED_PLUCK: [f64; 3] = [0.0, -1.0, -1.0];
/// A bridge gives way far more to the first of those, which therefore is loud and short. The second lingers.
const SLANTED_BRIDGE: [f64; 3] = [0.0, 1.0, 0.35];

/// The air in the sound hole and the top push each other apart, to 100 and 200 Hz.
pub(super) const GUITAR_BOX: Soundbox = Soundbox {
    beads: [17, 12],
    kilograms: 0.45,
    hz: 158.0,
    bending: 0.25,
    damping: 62.0,
    internal_friction: 1e-6,
    foot: [6, 5],
    rocker: None,
    resonators: &[(Resonator { id: "air", hz: 122.0, kilograms: 0.028, damping: 0.0 }, [9, 7])],
    sides: [[13, 4], [2, 5]],
    sides_heard_from: UP,
    sense: Sense::Velocity,
};

pub(super) const HARP_BOX: Soundbox = Soundbox {
    beads: [17, 8],
    kilograms: 1.0,
    hz: 150.0,
    bending: 0.35,
    damping: 130.0,
    internal_friction: 3e-6,
    foot: [14, 4],
    rocker: None,
    resonators: &[],
    sides: [[6, 4], [11, 6]],
    sides_heard_from: DOWN,
    sense: Sense::Velocity,
};

/// Small and stiff, so it passes little of a low string's fundamental.
pub(super) const GOURD: Soundbox = Soundbox {
    beads: [12, 11],
    kilograms: 0.6,
    hz: 480.0,
    bending: 0.05,
    damping: 90.0,
    internal_friction: 1.2e-6,
    foot: [4, 7],
    rocker: None,
    resonators: &[],
    sides: [[2, 10], [10, 5]],
    sides_heard_from: UP,
    sense: Sense::Velocity,
};

fn pluck(wire: Wire, share_of_length: f64, direction: [f64; 3], hardness: f64) -> Vec<Exciter> {
    vec![Plectrum { hardness, ..Plectrum::new(&bead_id(wire.bead_near(share_of_length)), direction) }.into()]
}

/// A gut string that a fingertip plucks near its middle, on a long and narrow soundboard.
pub fn harp() -> Patch {
    let wire = Wire { beads: 64, impedance: 0.14 };
    let mut patch = Patch {
        damping: 1.75,
        internal_friction: 1.2e-7,
        decay_tracking: 0.35,
        bending: 4e-5,
        release: Some(3.0),
        exciters: pluck(wire, 0.37, SLANTED_PLUCK, 0.75),
        room: Some(Room { amount: 0.14, seconds: 1.6 }),
        routes: vec![
            by_key(Target::Bridge, -1.0),
            by_key(Target::Friction, 0.8),
            by_key(Target::Hardness, -0.2),
            by_key(Target::Pan, 0.12),
            by_velocity(Target::Hardness, 0.48),
        ],
        ..wire.patch("Harp")
    };
    HARP_BOX.put_under(&mut patch, SLANTED_BRIDGE, 2.0);
    play_by_hand(&mut patch);
    patch
}

/// A nylon string, plucked over the sound hole.
pub(super) fn guitar() -> Patch {
    let wire = Wire { beads: 64, impedance: 0.3 };
    let mut patch = Patch {
        damping: 1.0,
        internal_friction: 3e-8,
        decay_tracking: 0.5,
        bending: 3e-5,
        release: Some(0.5),
        exciters: pluck(wire, 0.2, SLANTED_PLUCK, 0.92),
        room: Some(Room { amount: 0.12, seconds: 1.1 }),
        routes: vec![by_key(Target::Friction, 0.6), by_velocity(Target::Hardness, 0.38)],
        ..wire.patch("Guitar")
    };
    GUITAR_BOX.put_under(&mut patch, SLANTED_BRIDGE, 1.5);
    play_by_hand(&mut patch);
    patch
}

/// A steel string and a hard pick. Steel has far less friction than nylon, so its high partials last.
pub(super) fn steel_guitar() -> Patch {
    let wire = Wire { beads: 96, impedance: 0.35 };
    let mut patch = Patch {
        damping: 0.9,
        internal_friction: 4.5e-9,
        decay_tracking: 0.5,
        bending: 5e-5,
        release: Some(0.5),
        exciters: pluck(wire, 0.14, SLANTED_PLUCK, 1.0),
        room: Some(Room { amount: 0.12, seconds: 1.1 }),
        routes: vec![
            by_key(Target::Friction, 0.9),
            by_key(Target::Hardness, -0.15),
            by_velocity(Target::Hardness, 0.08),
        ],
        ..wire.patch("Steel-guitar")
    };
    Soundbox { internal_friction: 7e-7, ..GUITAR_BOX }.put_under(&mut patch, SLANTED_BRIDGE, 1.5);
    play_by_hand(&mut patch);
    patch
}

/// A steel string that lands on a wide, curved bridge in every swing, which keeps feeding its high partials.
pub(super) fn sitar() -> Patch {
    const CURVE: &str = "curve of the bridge";
    const DEPTH_METRES: f64 = 0.1;
    const GAP_METRES: f64 = 7e-7;
    let wire = Wire { beads: 96, impedance: 0.15 };
    let mut patch = Patch {
        damping: 0.9,
        internal_friction: 3.5e-9,
        decay_tracking: 0.2,
        bending: 3e-6,
        release: Some(1.2),
        exciters: pluck(wire, 0.13, UP, 0.85),
        room: Some(Room::new(0.15)),
        routes: vec![
            by_velocity(Target::Friction, -1.0),
            by_key(Target::Bridge, -1.0),
            by_key(Target::Friction, 1.0),
            by_key(Target::Hardness, -0.1),
            by_velocity(Target::Hardness, 0.2),
        ],
        ..wire.patch("Sitar")
    };
    let landing = bead_id(2);
    patch.masses.push(Mass::anchor(CURVE, beside(&patch, &landing, UP, -DEPTH_METRES)));
    let stiffness = 0.3 * patch.springs[0].stiffness;
    let contact = Spring::contact(CURVE, &landing, stiffness, DEPTH_METRES - GAP_METRES);
    patch.springs.push(Spring { stepped: true, ..contact });
    GOURD.put_under(&mut patch, UP, 1.0);
    play_by_hand(&mut patch);
    patch
}
