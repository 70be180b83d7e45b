//! The chain, the net and the taut chain.

use sproing_core::{Mass, Patch, Spring};

use crate::lessons::part_two::patches::{mallet_over, mic_over, string};

pub const NET_COLUMNS: usize = 8;
pub const NET_ROWS: usize = 5;
pub const PITCH_HZ: f64 = 110.0;
/// How many times larger than life the taut chain's motion is drawn.
pub const MAGNIFY: f32 = 10.0;
/// The most that the taut chain is pulled, in metres as drawn.
pub const PULL: f32 = 0.3;

/// A slack kilogram of beads between two hooks.
pub fn chain(beads: usize) -> Patch {
    let mut patch = string(beads, 0.5, PITCH_HZ);
    for mass in &mut patch.masses {
        mass.position[1] = -0.75 * (1.0 - mass.position[0].powi(2));
        mass.mass = mass.mass.map(|_| 1.0 / beads as f64);
    }
    let links = (beads + 1) as f64;
    for spring in &mut patch.springs {
        spring.stiffness = 40.0 * links;
        spring.rest_length = Some(2.5 / links);
    }
    under_gravity(patch)
}

/// A curtain, hung from a hook over each column.
pub fn net() -> Patch {
    /// In N/m.
    const STIFFNESS: f64 = 22.0;
    let id = |column: usize, row: usize| {
        let kind = if row == 0 { "hook" } else { "bead" };
        format!("{kind} {}", row * NET_COLUMNS + column + 1)
    };
    let mut patch = Patch::new("Net");
    for row in 0..=NET_ROWS {
        for column in 0..NET_COLUMNS {
            let here = id(column, row);
            let position = [0.26 * column as f64 - 0.91, -0.19 * row as f64, 0.0];
            if row == 0 {
                patch.masses.push(Mass::anchor(&here, position));
                continue;
            }
            patch.masses.push(Mass::free(&here, position, 0.025));
            patch.springs.push(Spring::new(&id(column, row - 1), &here, STIFFNESS));
            if column > 0 {
                patch.springs.push(Spring::new(&id(column - 1, row), &here, STIFFNESS));
            }
        }
    }
    under_gravity(patch)
}

fn under_gravity(mut patch: Patch) -> Patch {
    patch.gravity = Some([0.0, -9.81, 0.0]);
    patch.damping = 0.9;
    patch.internal_friction = 0.0008;
    patch
}

pub fn taut_chain(beads: usize) -> Patch {
    let mut patch = string(beads, 0.9, PITCH_HZ);
    let pull_metres = f64::from(PULL / MAGNIFY);
    // The pulse is as high as the impulse over twice the string's impedance.
    let impedance = 0.001 * (beads + 1) as f64 * 2.0 * PITCH_HZ;
    let impulse = pull_metres * 1.6 * impedance;
    patch.exciters.push(mallet_over(&patch, beads.div_ceil(10), 1.0, Some(impulse)).into());
    patch.mics.push(mic_over(&patch, beads.div_ceil(16)));
    patch.damping = 1.3;
    patch.internal_friction = 2e-8;
    patch.full_scale = Some(pull_metres * (1.6 + 0.8 / beads as f64));
    patch
}

/// Each mass's displacement when a taut chain is pulled steadily by one bead: two straight lines.
pub fn plucked_shape(beads: usize, pulled: usize) -> Vec<[f32; 3]> {
    let pulled = pulled as f32;
    let end = (beads + 1) as f32;
    let height = |mass: f32| (mass / pulled).min((end - mass) / (end - pulled)) * PULL / MAGNIFY;
    (0..beads + 2).map(|mass| [0.0, height(mass as f32), 0.0]).collect()
}
