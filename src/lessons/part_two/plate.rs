//! A plate: two layers of masses, braced together and clamped all round. One flat layer would not resist bending.

use glam::{Vec2, Vec3, vec2};
use sproing_core::{Mass, Patch, Spring};

use crate::diagram::{Ink, Model, Pen, View};

/// Masses across and back, the clamped edge included.
pub const COLUMNS: usize = 9;
pub const ROWS: usize = 7;
const SPACING: f64 = 0.25;
const THICKNESS: f64 = 0.14;
/// The picture stretches depth by this, to open up the surface.
pub const DEPTH: f32 = 1.5;

/// The top layer comes first, row by row, and then the one under it.
pub fn plate(stiffness: f64) -> Patch {
    let mut patch = Patch::new("Plate");
    let cells: Vec<[usize; 3]> = (0..2 * ROWS * COLUMNS)
        .map(|index| [index % COLUMNS, index / COLUMNS % ROWS, index / (ROWS * COLUMNS)])
        .collect();
    for &[column, row, layer] in &cells {
        let id = format!("{} {column} {row}", ["top", "under"][layer]);
        let position =
            [(column as f64 - 4.0) * SPACING, -THICKNESS * layer as f64, (row as f64 - 3.0) * SPACING];
        let is_edge = column % (COLUMNS - 1) == 0 || row % (ROWS - 1) == 0;
        patch.masses.push(if is_edge {
            Mass::anchor(&id, position)
        } else {
            Mass::free(&id, position, 0.001)
        });
    }
    // Along every edge of each cell, and across every face.
    for (index, (cell, mass)) in cells.iter().zip(&patch.masses).enumerate() {
        for (other_cell, other) in cells.iter().zip(&patch.masses).take(index) {
            let apart = [0, 1, 2].map(|axis| cell[axis].abs_diff(other_cell[axis]));
            if apart.iter().all(|&steps| steps <= 1) && apart != [1; 3] && !(mass.fixed && other.fixed) {
                patch.springs.push(Spring::new(&other.id, &mass.id, stiffness));
            }
        }
    }
    patch
}

pub const REACH: Vec2 = vec2(1.42, 0.62);

/// Each tile is tinted by how far it moves, and a blur shows the surface at several moments.
pub fn draw(pen: &Pen, view: View, model: &Model) {
    let still = |mass: usize| view.mass(model.rest[mass], Vec3::ZERO);
    let (corner, under) = ([0, COLUMNS - 1, ROWS * COLUMNS - 1, (ROWS - 1) * COLUMNS], ROWS * COLUMNS);
    for [a, b] in [[corner[3], corner[2]], [corner[2], corner[1]]] {
        pen.shape(
            &[a, b, b + under, a + under].map(still),
            Ink::Spring.faded(if a == corner[3] { 0.85 } else { 0.6 }),
        );
    }
    let middle: Vec<Vec2> =
        (0..under).map(|mass| view.mass(model.rest[mass], model.centre(0, mass))).collect();
    let swings: Vec<f32> = (0..under)
        .map(|mass| model.displacements(0, mass).fold(0.0, |most, moved| moved.y.abs().max(most)))
        .collect();
    for first in (0..under - COLUMNS).filter(|mass| mass % COLUMNS < COLUMNS - 1) {
        let tile = [first, first + 1, first + COLUMNS + 1, first + COLUMNS];
        let swing = tile.iter().map(|&mass| swings[mass]).sum::<f32>() / 4.0 * view.magnify;
        pen.shape(&tile.map(|mass| middle[mass]), Ink::Mass.faded(0.14 + (4.0 * swing).min(0.55)));
    }
    let grid = |points: &[Vec2], width: f32, opacity: f32| {
        let columns = (0..COLUMNS).map(|column| points[column..].iter().copied().step_by(COLUMNS).collect());
        let lines: Vec<Vec<Vec2>> = points.chunks(COLUMNS).map(<[_]>::to_vec).chain(columns).collect();
        pen.lines(lines.iter().map(|line| &line[..]), width, Ink::Mass.faded(opacity));
    };
    for pose in model.poses(0).step_by(5).filter(|_| model.is_blurred(0)) {
        grid(
            &(0..under).map(|mass| view.mass(model.rest[mass], pose[mass].into())).collect::<Vec<_>>(),
            1.0,
            0.28,
        );
    }
    grid(&middle, 1.2, if model.is_blurred(0) { 0.3 } else { 0.9 });
    pen.line(&[corner[0], corner[1], corner[2], corner[3], corner[0]].map(still), 3.0, Ink::Spring);
}
