//! The presets' bodies, to put under other strings.

use super::bowed::{CELLO_BOX, VIOLIN_BOX};
use super::parts::names::{BRIDGE, MIDDLE_C_HZ};
use super::piano::SOUNDBOARD;
use super::plucked::{GOURD, GUITAR_BOX, HARP_BOX};
use crate::patch::{Mass, Patch};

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
        let (soundbox, own_impedance) = match self {
            Self::Guitar => (GUITAR_BOX, 0.3),
            Self::Violin => (VIOLIN_BOX, 0.04),
            Self::Cello => (CELLO_BOX, 0.13),
            Self::Harp => (HARP_BOX, 0.14),
            Self::Piano => (SOUNDBOARD, 2.5),
            Self::Gourd => (GOURD, 0.15),
        };
        let mut patch = Patch::new("");
        patch.masses.push(Mass::anchor(BRIDGE, bridge));
        soundbox.put_under(&mut patch, direction, 1.0);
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
}
