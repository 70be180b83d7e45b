//! Plucked strings.

use super::bodies::{GUITAR_BOX, HARP_BOX, ReadyBody};
use super::parts::expression::{by_key, by_velocity, play_by_hand};
use super::parts::names::{UP, bead_id, beside};
use super::parts::soundbox::Soundbox;
use super::parts::wire::Wire;
use crate::acoustics::Room;
use crate::exciter::{Exciter, Plectrum};
use crate::patch::{Mass, Patch, Spring};
use crate::route::Target;

/// A finger sets a string swinging both toward the plate and across it.
const SLANTED_PLUCK: [f64; 3] = [0.0, -1.0, -1.0];
/// A bridge gives way far more to the first of those, which therefore is loud and short. The second lingers.
const SLANTED_BRIDGE: [f64; 3] = [0.0, 1.0, 0.35];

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

/// The guitar's string or the sitar's, on any body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lute {
    /// Whether it is the sitar's steel string, and not the guitar's nylon one.
    pub is_steel: bool,
    /// What the bridge stands on.
    pub body: ReadyBody,
    /// Whether the string lands on a wide, curved bridge in every swing, which keeps feeding its high partials.
    pub has_curved_bridge: bool,
}

impl Lute {
    /// The instrument, ready to play.
    pub fn patch(self) -> Patch {
        let (mut patch, direction, gain) =
            if self.is_steel { (sitar_string(), UP, 1.0) } else { (nylon_string(), SLANTED_BRIDGE, 1.5) };
        if self.has_curved_bridge {
            add_curved_bridge(&mut patch);
        }
        self.body.soundbox().put_under(&mut patch, direction, gain);
        play_by_hand(&mut patch);
        patch
    }
}

pub(super) fn guitar() -> Patch {
    Lute { is_steel: false, body: ReadyBody::Guitar, has_curved_bridge: false }.patch()
}

pub(super) fn sitar() -> Patch {
    Lute { is_steel: true, body: ReadyBody::Gourd, has_curved_bridge: true }.patch()
}

/// It is plucked over the sound hole.
fn nylon_string() -> Patch {
    let wire = Wire { beads: 64, impedance: 0.3 };
    Patch {
        damping: 1.0,
        internal_friction: 3e-8,
        decay_tracking: 0.5,
        bending: 3e-5,
        release: Some(0.5),
        exciters: pluck(wire, 0.2, SLANTED_PLUCK, 0.92),
        room: Some(Room { amount: 0.12, seconds: 1.1 }),
        routes: vec![by_key(Target::Friction, 0.6), by_velocity(Target::Hardness, 0.38)],
        ..wire.patch("Guitar")
    }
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

fn sitar_string() -> Patch {
    let wire = Wire { beads: 96, impedance: 0.15 };
    Patch {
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
    }
}

fn add_curved_bridge(patch: &mut Patch) {
    const CURVE: &str = "curve of the bridge";
    const DEPTH_METRES: f64 = 0.1;
    const GAP_METRES: f64 = 7e-7;
    let landing = bead_id(2);
    patch.masses.push(Mass::anchor(CURVE, beside(patch, &landing, UP, -DEPTH_METRES)));
    let stiffness = 0.3 * patch.springs[0].stiffness;
    let contact = Spring::contact(CURVE, &landing, stiffness, DEPTH_METRES - GAP_METRES);
    patch.springs.push(Spring { stepped: true, ..contact });
}
