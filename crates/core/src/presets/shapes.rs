//! Regular arrangements of equal beads, two metres across and centred on the origin.
//!
//! Beads are "bead 1" and onwards. `tension` is the share of a spring's length that is stretch. The less
//! there is, the more the pitch rises with loudness, and the more substeps a note needs.
#![allow(missing_docs)]

use std::f64::consts::{PI, TAU};

use super::MIDDLE_C_HZ;
use crate::{Mass, Patch, Spring};

const KILOGRAMS: f64 = 0.001;
/// The stiffness that puts one bead at middle C.
const MIDDLE_C_STIFFNESS: f64 = KILOGRAMS * (TAU * MIDDLE_C_HZ) * (TAU * MIDDLE_C_HZ);
/// With none, a string, ring or net has no sideways stiffness at all.
const LEAST_TENSION: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    String,
    Ring,
    Net,
    Bar,
}

impl Shape {
    /// The least and the greatest size: beads along a string, round a ring or across a net, or bays of a bar.
    pub fn sizes(self) -> (usize, usize) {
        match self {
            Self::String => (1, 256),
            Self::Ring => (3, 128),
            Self::Net => (2, 32),
            Self::Bar => (2, 32),
        }
    }

    /// Masses and springs only. Each is meant to move up and down.
    pub fn build(self, size: usize, tension: f64) -> Patch {
        let (size, taut) = (size.clamp(self.sizes().0, self.sizes().1), tension.max(LEAST_TENSION));
        match self {
            Self::String => string("String", size, taut),
            Self::Ring => ring("Ring", size, taut),
            Self::Net => net("Net", size, size, taut),
            Self::Bar => bar("Bar", size, tension),
        }
    }
}

/// A row's lowest squared frequency, over that of one bead on one of its springs.
fn lowest(beads: usize) -> f64 {
    (2.0 * (PI / (2 * (beads + 1)) as f64).sin()).powi(2)
}

fn bead(number: usize) -> String {
    format!("bead {number}")
}

fn string(name: &str, beads: usize, tension: f64) -> Patch {
    let (mut patch, spacing) = (Patch::new(name), 2.0 / (beads + 1) as f64);
    patch.masses.push(Mass::anchor("left", [-1.0, 0.0, 0.0]));
    let place = |number: usize| [number as f64 * spacing - 1.0, 0.0, 0.0];
    patch.masses.extend((1..=beads).map(|number| Mass::free(&bead(number), place(number), KILOGRAMS)));
    patch.masses.push(Mass::anchor("right", [1.0, 0.0, 0.0]));
    let stiffness = MIDDLE_C_STIFFNESS / lowest(beads) / tension;
    let spring = |pair: &[Mass]| {
        Spring::new(&pair[0].id, &pair[1].id, stiffness).with_rest_length((1.0 - tension) * spacing)
    };
    patch.springs = patch.masses.windows(2).map(spring).collect();
    patch
}

/// A level hoop, held open by a spoke from each bead to an anchor outside it.
fn ring(name: &str, beads: usize, tension: f64) -> Patch {
    const RADIUS: f64 = 0.7;
    let (mut patch, spoke) = (Patch::new(name), 1.0 - RADIUS);
    let side = 2.0 * RADIUS * (PI / beads as f64).sin();
    let spoke_force = MIDDLE_C_STIFFNESS * spoke;
    let hoop_force = spoke_force * RADIUS / side;
    let pulling = |from: &str, to: &str, force: f64, length: f64| {
        Spring::new(from, to, force / (tension * length)).with_rest_length((1.0 - tension) * length)
    };
    for number in 1..=beads {
        let (angle, peg) = (TAU * number as f64 / beads as f64, format!("peg {number}"));
        let place = |radius: f64| [radius * angle.cos(), 0.0, radius * angle.sin()];
        patch.masses.push(Mass::free(&bead(number), place(RADIUS), KILOGRAMS));
        patch.masses.push(Mass::anchor(&peg, place(1.0)));
        patch.springs.push(pulling(&bead(number), &peg, spoke_force, spoke));
        patch.springs.push(pulling(&bead(number), &bead(number % beads + 1), hoop_force, side));
    }
    patch
}

/// A level net, numbered row by row, tied to anchors all round.
pub(super) fn net(name: &str, columns: usize, rows: usize, tension: f64) -> Patch {
    let spacing = 2.0 / (columns + 1) as f64;
    let stiffness = MIDDLE_C_STIFFNESS / (lowest(columns) + lowest(rows)) / tension;
    let is_bead = |(column, row)| (1..=columns).contains(&column) && (1..=rows).contains(&row);
    let id = |(column, row): (usize, usize)| match is_bead((column, row)) {
        true => bead((row - 1) * columns + column),
        false => format!("rim {column} {row}"),
    };

    let mut patch = Patch::new(name);
    for here @ (column, row) in
        (0..rows + 2).flat_map(|row| (0..columns + 2).map(move |column| (column, row)))
    {
        let position = [column as f64 * spacing - 1.0, 0.0, (row as f64 - (rows + 1) as f64 / 2.0) * spacing];
        if is_bead(here) {
            patch.masses.push(Mass::free(&id(here), position, KILOGRAMS));
        } else if is_bead((column, 1)) || is_bead((1, row)) {
            patch.masses.push(Mass::anchor(&id(here), position));
        }
        for there in [(column + 1, row), (column, row + 1)] {
            if is_bead(here) || is_bead(there) {
                let spring = Spring::new(&id(here), &id(there), stiffness);
                patch.springs.push(spring.with_rest_length((1.0 - tension) * spacing));
            }
        }
    }
    patch
}

/// A girder of triangular section, clamped at both ends, with a cross on every face. The bracing resists
/// bending, so it needs no tension. Only its three rails take any.
pub(super) fn bar(name: &str, bays: usize, tension: f64) -> Patch {
    let (mut patch, bay) = (Patch::new(name), 2.0 / bays as f64);
    let radius = (0.6 * bay).min(0.25);
    // A clamped beam's pitch falls with the square of its length, until shear takes over in a stubby one.
    let stiffness = MIDDLE_C_STIFFNESS * ((bays as f64).powi(4) / 90.0 + (bays as f64).powi(2) / 5.0);
    let id = |slice: usize, corner: usize| match slice {
        0 => format!("left {}", corner % 3 + 1),
        _ if slice == bays => format!("right {}", corner % 3 + 1),
        _ => bead(3 * (slice - 1) + corner % 3 + 1),
    };
    for (slice, corner) in (0..=bays).flat_map(|slice| (0..3).map(move |corner| (slice, corner))) {
        let (angle, here) = (TAU * corner as f64 / 3.0, id(slice, corner));
        let position = [slice as f64 * bay - 1.0, radius * angle.cos(), radius * angle.sin()];
        if slice % bays == 0 {
            patch.masses.push(Mass::anchor(&here, position));
        } else {
            patch.masses.push(Mass::free(&here, position, KILOGRAMS));
            patch.springs.push(Spring::new(&here, &id(slice, corner + 1), stiffness));
        }
        if slice < bays {
            let rail = Spring::new(&here, &id(slice + 1, corner), stiffness);
            patch.springs.push(if tension > 0.0 {
                rail.with_rest_length((1.0 - tension) * bay)
            } else {
                rail
            });
            patch.springs.extend(
                [1, 2].map(|turn| Spring::new(&here, &id(slice + 1, corner + turn), stiffness / 2.0)),
            );
        }
    }
    patch
}
