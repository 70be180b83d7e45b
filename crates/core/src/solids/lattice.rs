//! Cubes cut into five tetrahedra each, with a mass at every corner and a spring along every edge.
//!
//! Neighbouring cubes are cut as mirror images, so that their diagonals meet. The usual cut into six makes a square
//! bar's two bending modes differ by up to 584 cents; this one keeps them within one.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

pub(crate) use super::cells::Cells;
use crate::patch::{Mass, Patch, Spring};

pub(super) const TETRAHEDRA_PER_CUBE: usize = 5;
/// The corners that are cut off a cube, each with its three neighbours.
const TIPS: [usize; 4] = [1, 2, 4, 7];
/// The corners of the tetrahedron that is left in the middle.
const MIDDLE: [usize; 4] = [0, 3, 5, 6];

/// One mesh of a solid: cubes that are each cut into five tetrahedra, with a mass at every corner and a spring along
/// every edge.
///
/// It is centred on the origin, and its material has a density of 1 and a Young's modulus of about 1. Springs, cubes
/// and faces name masses by their index in `positions`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lattice {
    /// Each mass's place in the grid.
    pub(crate) places: Vec<[usize; 3]>,
    /// Where each mass rests. The masses are in the order in which the cubes first use them.
    pub positions: Vec<DVec3>,
    /// Each mass is a quarter of each tetrahedron at it.
    pub(crate) masses: Vec<f64>,
    /// Each spring's two masses, and its stiffness: the volume of the tetrahedra along it, over its length squared.
    pub springs: Vec<([usize; 2], f64)>,
    /// The masses at each cube's corners. Bit 0 of a corner's number is its x, bit 1 its y and bit 2 its z.
    pub cubes: Vec<[usize; 8]>,
    /// The triangles of its surface, each anticlockwise from outside.
    pub faces: Vec<[usize; 3]>,
}

/// How a point moves with a [`Lattice`]: the indices of eight masses, each with the share of its motion that the point
/// takes. The shares add up to 1.
pub type Blend = [(usize, f32); 8];

impl Lattice {
    pub(crate) fn new(cells: &Cells) -> Self {
        let mut builder = Builder {
            cells,
            lattice: Self::default(),
            mass_at: vec![None; cells.counts.iter().map(|count| count + 1).product()],
            springs_from: Vec::new(),
        };
        for cell in 0..cells.weights.len() {
            if cells.has_cube(cell) {
                builder.add_cube(cell);
            }
        }
        builder.lattice
    }

    /// Masses, springs and faces, `scale` times as large. A mass's id is its place in the grid: "3.0.1".
    pub(crate) fn patch(&self, name: &str, scale: f64, youngs_modulus: f64, density: f64) -> Patch {
        let ids: Vec<String> = self.places.iter().map(|[x, y, z]| format!("{x}.{y}.{z}")).collect();
        let mut patch = Patch::new(name);
        for ((id, position), mass) in ids.iter().zip(&self.positions).zip(&self.masses) {
            patch.masses.push(Mass::free(id, (position * scale).into(), mass * density * scale.powi(3)));
        }
        for &([from, to], stiffness) in &self.springs {
            patch.springs.push(Spring::new(&ids[from], &ids[to], stiffness * youngs_modulus * scale));
        }
        patch.faces = self.faces.iter().map(|face| face.map(|corner| ids[corner].clone())).collect();
        patch
    }

    /// The factor on both stiffness and density that keeps [`Lattice::patch`] within the limits of the format. It changes no
    /// frequency, and is 1 for anything of everyday size.
    pub(crate) fn heft_within_limits(&self, scale: f64, youngs_modulus: f64, density: f64) -> f64 {
        /// Just inside the most kilograms and newtons a metre that a patch may have, and the fewest kilograms.
        const LIMITS: [f64; 3] = [9e8, 9e11, 1.1e-9];
        let kilograms = || self.masses.iter().map(|mass| mass * density * scale.powi(3));
        let stiffest =
            self.springs.iter().map(|(_, stiffness)| stiffness * youngs_modulus * scale).fold(0.0, f64::max);
        let most = (LIMITS[0] / kilograms().fold(0.0, f64::max)).min(LIMITS[1] / stiffest);
        (LIMITS[2] / kilograms().fold(f64::MAX, f64::min)).max(1.0).min(most)
    }

    /// How a point moves with the nearest cube, by trilinear interpolation. A point outside the cube follows its
    /// trend for up to half a side.
    ///
    /// # Panics
    /// If the lattice has no cubes.
    pub fn blend(&self, point: Vec3) -> Blend {
        let bounds = |cube: &[usize; 8]| [cube[0], cube[7]].map(|corner| self.positions[corner].as_vec3());
        let mut nearest = &self.cubes[0];
        let mut least_distance = f32::INFINITY;
        for cube in &self.cubes {
            let [low, high] = bounds(cube);
            let distance = point.distance_squared(low.midpoint(high));
            if distance < least_distance {
                nearest = cube;
                least_distance = distance;
            }
        }
        let [low, high] = bounds(nearest);
        let within = ((point - low) / (high - low)).clamp(Vec3::splat(-0.5), Vec3::splat(1.5));
        std::array::from_fn(|corner| {
            let shares =
                (0..3).map(|axis| if side(corner, axis) == 1 { within[axis] } else { 1.0 - within[axis] });
            (nearest[corner], shares.product())
        })
    }
}

/// Returns 0 if a cube's corner is on its lower face along an axis, and 1 if it is on the upper.
fn side(corner: usize, axis: usize) -> usize {
    (corner >> axis) & 1
}

/// The corner at the other end of a cube's edge along an axis.
fn across(corner: usize, axis: usize) -> usize {
    corner ^ (1 << axis)
}

struct Builder<'a> {
    cells: &'a Cells,
    lattice: Lattice,
    /// The mass at each point of the grid, once there is one.
    mass_at: Vec<Option<usize>>,
    /// The springs from each mass to later ones.
    springs_from: Vec<Vec<usize>>,
}

impl Builder<'_> {
    fn add_cube(&mut self, cell: usize) {
        let place = self.cells.place(cell);
        let cube: [usize; 8] =
            std::array::from_fn(|corner| self.mass([0, 1, 2].map(|axis| place[axis] + side(corner, axis))));
        self.lattice.cubes.push(cube);

        let is_mirrored = place.iter().sum::<usize>() % 2 == 1;
        let orient = |corner: usize| if is_mirrored { across(corner, 0) } else { corner };
        let tip_volume = self.cells.weights[cell] * self.cells.sides.element_product() / 6.0;
        self.add_tetrahedron(MIDDLE.map(|corner| cube[orient(corner)]), 2.0 * tip_volume);
        for tip in TIPS.map(orient) {
            let corners = [tip, across(tip, 0), across(tip, 1), across(tip, 2)];
            self.add_tetrahedron(corners.map(|corner| cube[corner]), tip_volume);
            for axis in 0..3 {
                let beyond = self.cells.neighbour(cell, axis, side(tip, axis));
                if beyond.is_none_or(|other| !self.cells.has_cube(other)) {
                    let turns = if is_mirrored { [2, 1] } else { [1, 2] };
                    let [second, third] = turns.map(|turn| cube[across(tip, (axis + turn) % 3)]);
                    self.lattice.faces.push([cube[tip], second, third]);
                }
            }
        }
    }

    /// The mass at a point of the grid, which is added if it is new.
    fn mass(&mut self, place: [usize; 3]) -> usize {
        let [x, y, z] = place;
        let [_, rows, columns] = self.cells.counts.map(|count| count + 1);
        *self.mass_at[(x * rows + y) * columns + z].get_or_insert_with(|| {
            let [point, whole] =
                [place, self.cells.counts].map(|parts| DVec3::from(parts.map(|part| part as f64)));
            self.lattice.places.push(place);
            self.lattice.positions.push((point - whole / 2.0) * self.cells.sides);
            self.lattice.masses.push(0.0);
            self.springs_from.push(Vec::new());
            self.lattice.masses.len() - 1
        })
    }

    fn add_tetrahedron(&mut self, corners: [usize; 4], volume: f64) {
        for from in corners {
            self.lattice.masses[from] += volume / 4.0;
            for to in corners.into_iter().filter(|&to| to > from) {
                let length_squared =
                    self.lattice.positions[from].distance_squared(self.lattice.positions[to]);
                self.add_stiffness([from, to], volume / length_squared);
            }
        }
    }

    fn add_stiffness(&mut self, ends: [usize; 2], stiffness: f64) {
        let springs = &mut self.lattice.springs;
        let known = &mut self.springs_from[ends[0]];
        if let Some(&spring) = known.iter().find(|&&spring| springs[spring].0 == ends) {
            springs[spring].1 += stiffness;
        } else {
            known.push(springs.len());
            springs.push((ends, stiffness));
        }
    }
}
