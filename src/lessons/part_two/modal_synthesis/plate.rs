//! A plate: two layers of masses, braced together and clamped all round. One flat layer would not resist bending.

use sproing_core::{Mass, Patch, Spring};

/// Masses across and back, the clamped edge included.
pub const COLUMNS: usize = 9;
pub const ROWS: usize = 7;
/// The masses in one layer.
pub const LAYER: usize = ROWS * COLUMNS;
const SPACING_METRES: f64 = 0.25;
const THICKNESS_METRES: f64 = 0.14;

/// The column, row and layer of a mass. The top layer comes first, row by row, and then the one under it.
fn cell(mass: usize) -> [usize; 3] {
    [mass % COLUMNS, mass / COLUMNS % ROWS, mass / LAYER]
}

/// Springs run along every edge of each cell of the grid, and across every face.
fn are_joined(mass: usize, other: usize) -> bool {
    let steps_apart = [0, 1, 2].map(|axis| cell(mass)[axis].abs_diff(cell(other)[axis]));
    steps_apart.iter().all(|&steps| steps <= 1) && steps_apart != [1; 3]
}

pub fn plate(stiffness: f64) -> Patch {
    let mut patch = Patch::new("Plate");
    for [column, row, layer] in (0..2 * LAYER).map(cell) {
        let id = format!("{} {column} {row}", ["top", "under"][layer]);
        let x = (column as f64 - (COLUMNS / 2) as f64) * SPACING_METRES;
        let z = (row as f64 - (ROWS / 2) as f64) * SPACING_METRES;
        let position = [x, -THICKNESS_METRES * layer as f64, z];
        let is_edge = column == 0 || column == COLUMNS - 1 || row == 0 || row == ROWS - 1;
        patch.masses.push(if is_edge {
            Mass::anchor(&id, position)
        } else {
            Mass::free(&id, position, 0.001)
        });
    }
    for (index, mass) in patch.masses.iter().enumerate() {
        for (other_index, other) in patch.masses[..index].iter().enumerate() {
            if are_joined(index, other_index) && !(mass.fixed && other.fixed) {
                patch.springs.push(Spring::new(&other.id, &mass.id, stiffness));
            }
        }
    }
    patch
}
