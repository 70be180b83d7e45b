//! A body: a plate, the air and the back that swing under it, and perhaps a bridge that rocks on it.

use std::f64::consts::TAU;

use super::mics::mic;
use super::names::{BRIDGE, UP, beside, position_of};
use super::shapes::lowest_square;
use super::wire::taut;
use crate::acoustics::Body;
use crate::patch::{Mass, Mic, Patch, Sense, Spring};

/// The plate is this long, and this far below the bridge, in metres.
const LENGTH: f64 = 1.1;
const DEPTH: f64 = 0.3;
/// How far a resonator is from the plate, in metres.
const RESONATOR_GAP: f64 = 0.15;
/// Each side is heard in both channels, which fills the gaps between the bridge's resonances, and a little more in its
/// own. With a greater difference, a single speaker would lose some partials.
const SIDE_IN_BOTH: f64 = 0.3;
const SIDE_IN_ITS_OWN: f64 = 0.12;

/// A bead of the plate: its column and its row, both from 1.
pub type Place = [usize; 2];

/// The plate is a taut net, which `bending` stiffens into a plate. Every frequency here is as it would be with no
/// bending.
pub struct Soundbox {
    pub beads: [usize; 2],
    pub kilograms: f64,
    /// Of the bare plate's lowest mode.
    pub hz: f64,
    pub bending: f64,
    pub damping: f64,
    pub internal_friction: f64,
    /// Where the strings' force arrives.
    pub foot: Place,
    /// A bridge that stands on the foot, if it is springy enough to matter.
    pub rocker: Option<Resonator>,
    /// What hangs under the plate, and where.
    pub resonators: &'static [(Resonator, Place)],
    /// What the left and the right microphone listen to.
    pub sides: [Place; 2],
    /// From below, the sides partly cancel the lowest modes, as the back of a narrow box does.
    pub sides_heard_from: [f64; 3],
    pub sense: Sense,
}

/// One mass on one spring.
#[derive(Clone, Copy)]
pub struct Resonator {
    pub id: &'static str,
    /// With the spring's other end held still.
    pub hz: f64,
    pub kilograms: f64,
    pub damping: f64,
}

impl Soundbox {
    /// Gives a patch this body, with microphones on it. The bridge passes force on along `direction`.
    pub fn put_under(&self, patch: &mut Patch, direction: [f64; 3], gain: f64) {
        self.add_plate(patch);
        for (resonator, place) in self.resonators {
            resonator.attach(patch, &plate_id(*place), -RESONATOR_GAP);
        }
        let mut driven = plate_id(self.foot);
        if let Some(rocker) = self.rocker {
            rocker.attach(patch, &driven, RESONATOR_GAP);
            driven = rocker.id.into();
        }
        let Self { damping, internal_friction, bending, .. } = *self;
        patch.body =
            Some(Body { damping, internal_friction, bending, ..Body::new(BRIDGE, &driven, direction) });
        let hear = |id: &str, from, share: f64| Mic {
            gain: share * gain,
            sense: self.sense,
            ..mic(patch, id, from)
        };
        let mut mics = vec![hear(&driven, UP, 1.0)];
        for (channel, side) in (0..).zip(self.sides.map(plate_id)) {
            mics.push(hear(&side, self.sides_heard_from, SIDE_IN_BOTH));
            mics.push(hear(&side, self.sides_heard_from, SIDE_IN_ITS_OWN).on_channel(channel));
        }
        patch.mics.extend(mics);
    }

    /// A level net with its rim fixed, and its foot straight under the bridge.
    fn add_plate(&self, patch: &mut Patch) {
        let [columns, rows] = self.beads;
        let spacing = LENGTH / (columns + 1) as f64;
        let bead_kilograms = self.kilograms / (columns * rows) as f64;
        let sideways_stiffness =
            bead_kilograms * (TAU * self.hz).powi(2) / (lowest_square(columns) + lowest_square(rows));
        let [x, y, z] = position_of(patch, BRIDGE);
        let is_bead = |[column, row]: Place| (1..=columns).contains(&column) && (1..=rows).contains(&row);

        for row in 0..rows + 2 {
            for column in 0..columns + 2 {
                let here = [column, row];
                let from_foot = |axis: usize| (here[axis] as f64 - self.foot[axis] as f64) * spacing;
                let position = [x + from_foot(0), y - DEPTH, z + from_foot(1)];
                if is_bead(here) {
                    patch.masses.push(Mass::free(&plate_id(here), position, bead_kilograms));
                } else if is_bead([column, 1]) || is_bead([1, row]) {
                    patch.masses.push(Mass::anchor(&plate_id(here), position));
                }
                for there in [[column + 1, row], [column, row + 1]] {
                    if is_bead(here) || is_bead(there) {
                        let tension = sideways_stiffness * spacing;
                        patch.springs.push(taut(&plate_id(here), &plate_id(there), tension, spacing));
                    }
                }
            }
        }
    }
}

impl Resonator {
    /// Joins it to a mass, this many metres above that.
    pub fn attach(self, patch: &mut Patch, to: &str, metres: f64) {
        let mass = Mass::free(self.id, beside(patch, to, UP, metres), self.kilograms);
        patch.masses.push(Mass { damping: [self.damping; 3], ..mass });
        patch.springs.push(Spring::new(to, self.id, self.kilograms * (TAU * self.hz).powi(2)));
    }
}

fn plate_id([column, row]: Place) -> String {
    format!("plate {column} {row}")
}
