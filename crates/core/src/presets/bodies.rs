//! The presets' bodies, to put under other strings.

use super::bowed::{CELLO_BOX, VIOLIN_BOX};
use super::parts::names::{BRIDGE, DOWN, MIDDLE_C_HZ, UP};
use super::parts::soundbox::{Resonator, Soundbox};
use super::piano::SOUNDBOARD;
use crate::patch::{Mass, Patch, Sense};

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
const GOURD: Soundbox = Soundbox {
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

/// The body of one of the presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum ReadyBody {
    Guitar,
    Violin,
    Cello,
    Harp,
    Piano,
    Gourd,
}

impl ReadyBody {
    /// Every one, with its name.
    pub const ALL: [(Self, &str); 6] = [
        (Self::Guitar, "Guitar"),
        (Self::Violin, "Violin"),
        (Self::Cello, "Cello"),
        (Self::Harp, "Harp"),
        (Self::Piano, "Piano"),
        (Self::Gourd, "Gourd"),
    ];

    /// A patch of its masses, springs and microphones, with a `body` whose `bridge` is still to be named.
    ///
    /// It lies under `bridge`. It is made heavier or lighter to suit strings of so many kilograms, so that it drains them as
    /// it does its own.
    pub fn build(self, bridge: [f64; 3], direction: [f64; 3], string_kilograms: f64) -> Patch {
        let own_impedance = match self {
            Self::Guitar => 0.3,
            Self::Violin => 0.04,
            Self::Cello => 0.13,
            Self::Harp => 0.14,
            Self::Piano => 2.5,
            Self::Gourd => 0.15,
        };
        let mut patch = Patch::new("");
        patch.masses.push(Mass::anchor(BRIDGE, bridge));
        self.soundbox().put_under(&mut patch, direction, 1.0);
        patch.masses.remove(0);

        let heaviness = 2.0 * MIDDLE_C_HZ * string_kilograms / own_impedance;
        for kilograms in patch.masses.iter_mut().filter_map(|mass| mass.mass.as_mut()) {
            *kilograms *= heaviness;
        }
        for spring in &mut patch.springs {
            spring.stiffness *= heaviness;
        }
        patch
    }

    pub(super) fn soundbox(self) -> Soundbox {
        match self {
            Self::Guitar => GUITAR_BOX,
            Self::Violin => VIOLIN_BOX,
            Self::Cello => CELLO_BOX,
            Self::Harp => HARP_BOX,
            Self::Piano => SOUNDBOARD,
            Self::Gourd => GOURD,
        }
    }
}
