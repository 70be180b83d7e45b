//! Regular arrangements of equal beads, two metres across and centred on the origin.

use std::f64::consts::{PI, TAU};

use super::names::{MIDDLE_C_HZ, bead_id};
use super::skin::Skin;
use super::wire::SLACK;
use crate::patch::{Mass, Method, Patch, Spring};

const KILOGRAMS: f64 = 0.001;
/// The stiffness that puts one bead at middle C.
const MIDDLE_C_STIFFNESS: f64 = KILOGRAMS * (TAU * MIDDLE_C_HZ) * (TAU * MIDDLE_C_HZ);
/// With none, a string, ring or net has no sideways stiffness at all.
const LEAST_TENSION: f64 = 0.01;
/// A plate owes nearly all its stiffness to bending. The string is as stiff as a thick rod under tension.
const PLATE_BENDING: f64 = 10.0;
const STRING_BENDING: f64 = 0.02;
/// The first zero of the Bessel function J₀, which sets a round skin's lowest mode.
const BESSEL_ZERO: f64 = 2.405;

/// A regular arrangement of beads of one gram, from which to start a patch.
///
/// Each is two metres across, is centred on the origin, and rings at about middle C when it moves up and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A taut row of beads along x, between two anchors.
    String,
    /// A level hoop, held open by a spoke from each bead to an anchor outside it.
    Ring,
    /// A level square net, tied to anchors all round.
    Net,
    /// A braced girder along x, clamped at both ends. It resists bending, and so needs no tension.
    Bar,
    /// A level, round skin: a web of spokes and hoops, tied to anchors all round.
    Skin,
    /// A net that resists bending, and so is played as modes.
    Plate,
    /// A string that resists bending, and so is played as modes.
    StiffString,
}

impl Shape {
    /// The least and the greatest size: beads along a string, round a ring or across a net, bays of a bar, or rings of a skin.
    pub fn sizes(self) -> (usize, usize) {
        match self {
            Self::String | Self::StiffString => (1, 256),
            Self::Ring => (3, 128),
            Self::Net | Self::Plate => (2, 32),
            Self::Skin => (2, 12),
            Self::Bar => (2, 32),
        }
    }

    /// A patch of masses and springs only, whose beads, but for a skin's, are "bead 1" and onwards. `size` is brought within
    /// [`sizes`](Self::sizes).
    ///
    /// `tension` is the share of a spring's length that is stretch, from 0 to 1. The less there is, the more the pitch
    /// rises with loudness, and the more substeps a note needs. All but a bar have at least 0.01.
    pub fn build(self, size: usize, tension: f64) -> Patch {
        let (least, most) = self.sizes();
        let size = size.clamp(least, most);
        let taut = tension.max(LEAST_TENSION);
        match self {
            Self::String => string("String", size, taut),
            Self::Ring => ring("Ring", size, taut),
            Self::Net => net("Net", size, size, taut),
            Self::Bar => girder("Bar", size, tension),
            Self::Skin => skin(size, taut),
            Self::Plate => {
                Patch { engine: Method::Modes, bending: PLATE_BENDING, ..net("Plate", size, size, taut) }
            }
            Self::StiffString => {
                Patch { engine: Method::Modes, bending: STRING_BENDING, ..string("Stiff string", size, taut) }
            }
        }
    }
}

/// A row's lowest squared frequency, over that of one bead on one of its springs.
pub(super) fn lowest_square(beads: usize) -> f64 {
    (2.0 * (PI / (2 * (beads + 1)) as f64).sin()).powi(2)
}

fn string(name: &str, beads: usize, tension: f64) -> Patch {
    let spacing = 2.0 / (beads + 1) as f64;
    let mut patch = Patch::new(name);
    patch.masses.push(Mass::anchor("left", [-1.0, 0.0, 0.0]));
    let place = |number: usize| [number as f64 * spacing - 1.0, 0.0, 0.0];
    patch.masses.extend((1..=beads).map(|number| Mass::free(&bead_id(number), place(number), KILOGRAMS)));
    patch.masses.push(Mass::anchor("right", [1.0, 0.0, 0.0]));
    let stiffness = MIDDLE_C_STIFFNESS / lowest_square(beads) / tension;
    let spring = |pair: &[Mass]| {
        Spring::new(&pair[0].id, &pair[1].id, stiffness).with_rest_length((1.0 - tension) * spacing)
    };
    patch.springs = patch.masses.windows(2).map(spring).collect();
    patch
}

fn ring(name: &str, beads: usize, tension: f64) -> Patch {
    const RADIUS: f64 = 0.7;
    let spoke = 1.0 - RADIUS;
    let side = 2.0 * RADIUS * (PI / beads as f64).sin();
    let spoke_force = MIDDLE_C_STIFFNESS * spoke;
    let hoop_force = spoke_force * RADIUS / side;
    let pulling = |from: &str, to: &str, force: f64, length: f64| {
        Spring::new(from, to, force / (tension * length)).with_rest_length((1.0 - tension) * length)
    };
    let mut patch = Patch::new(name);
    for number in 1..=beads {
        let angle = TAU * number as f64 / beads as f64;
        let peg = format!("peg {number}");
        let place = |radius: f64| [radius * angle.cos(), 0.0, radius * angle.sin()];
        patch.masses.push(Mass::free(&bead_id(number), place(RADIUS), KILOGRAMS));
        patch.masses.push(Mass::anchor(&peg, place(1.0)));
        patch.springs.push(pulling(&bead_id(number), &peg, spoke_force, spoke));
        patch.springs.push(pulling(&bead_id(number), &bead_id(number % beads + 1), hoop_force, side));
    }
    patch
}

fn skin(rings: usize, tension: f64) -> Patch {
    let tautness = ((rings + 1) as f64 / BESSEL_ZERO).powi(2);
    let mut patch = Skin { rings, spokes: (2 * rings + 2).max(8), air: 0.0, tautness }.patch("Skin");
    for spring in &mut patch.springs {
        let rest_length = spring.rest_length.unwrap_or_default();
        let span = rest_length / SLACK;
        spring.stiffness *= (span - rest_length) / (tension * span);
        spring.rest_length = Some((1.0 - tension) * span);
    }
    Patch { engine: Method::Springs, ..patch }
}

/// A level net, numbered row by row, tied to anchors all round.
pub(in crate::presets) fn net(name: &str, columns: usize, rows: usize, tension: f64) -> Patch {
    let spacing = 2.0 / (columns + 1) as f64;
    let stiffness = MIDDLE_C_STIFFNESS / (lowest_square(columns) + lowest_square(rows)) / tension;
    let is_bead = |(column, row)| (1..=columns).contains(&column) && (1..=rows).contains(&row);
    let id = |(column, row): (usize, usize)| {
        if is_bead((column, row)) {
            bead_id((row - 1) * columns + column)
        } else {
            format!("rim {column} {row}")
        }
    };

    let mut patch = Patch::new(name);
    for row in 0..rows + 2 {
        for column in 0..columns + 2 {
            let here = (column, row);
            let position =
                [column as f64 * spacing - 1.0, 0.0, (row as f64 - (rows + 1) as f64 / 2.0) * spacing];
            let is_corner = !(1..=columns).contains(&column) && !(1..=rows).contains(&row);
            if is_bead(here) {
                patch.masses.push(Mass::free(&id(here), position, KILOGRAMS));
            } else if !is_corner {
                patch.masses.push(Mass::anchor(&id(here), position));
            }
            for there in [(column + 1, row), (column, row + 1)] {
                if is_bead(here) || is_bead(there) {
                    let spring = Spring::new(&id(here), &id(there), stiffness);
                    patch.springs.push(spring.with_rest_length((1.0 - tension) * spacing));
                }
            }
        }
    }
    patch
}

/// A girder of triangular section, clamped at both ends, with a cross on every face. The bracing resists
/// bending, so it needs no tension. Only its three rails take any.
fn girder(name: &str, bays: usize, tension: f64) -> Patch {
    let bay = 2.0 / bays as f64;
    let radius = (0.6 * bay).min(0.25);
    // A clamped beam's pitch falls with the square of its length, until shear takes over in a stubby one.
    let stiffness = MIDDLE_C_STIFFNESS * ((bays as f64).powi(4) / 90.0 + (bays as f64).powi(2) / 5.0);
    let id = |slice: usize, corner: usize| match slice {
        0 => format!("left {}", corner % 3 + 1),
        _ if slice == bays => format!("right {}", corner % 3 + 1),
        _ => bead_id(3 * (slice - 1) + corner % 3 + 1),
    };

    let mut patch = Patch::new(name);
    for slice in 0..=bays {
        for corner in 0..3 {
            let here = id(slice, corner);
            let angle = TAU * corner as f64 / 3.0;
            let position = [slice as f64 * bay - 1.0, radius * angle.cos(), radius * angle.sin()];
            if slice == 0 || slice == bays {
                patch.masses.push(Mass::anchor(&here, position));
            } else {
                patch.masses.push(Mass::free(&here, position, KILOGRAMS));
                patch.springs.push(Spring::new(&here, &id(slice, corner + 1), stiffness));
            }
            if slice < bays {
                let mut rail = Spring::new(&here, &id(slice + 1, corner), stiffness);
                if tension > 0.0 {
                    rail = rail.with_rest_length((1.0 - tension) * bay);
                }
                patch.springs.push(rail);
                for turn in [1, 2] {
                    patch.springs.push(Spring::new(&here, &id(slice + 1, corner + turn), stiffness / 2.0));
                }
            }
        }
    }
    patch
}
