//! Chooses the cubes that stand for a shape, as one body.

use std::collections::VecDeque;

use glam::DVec3;

use super::shape::Shape;

/// A cube is kept if it is this full, against a typical one.
const LEAST_FILL: f64 = 0.3;
/// A flatter cube would need very short steps, so a thin shape is thickened, and made lighter to match.
const FLATTEST: f64 = 0.5;
/// How solid the cubes of a strut are.
const STRUT_WEIGHT: f64 = 0.5;
/// A side of exactly so many and a half cubes must round one way, however many digits its file has.
const ROUNDING_BIAS: f64 = 0.0037;

/// A grid of equal cells, some of which hold a cube.
pub struct Cells {
    /// How many there are along each axis.
    pub counts: [usize; 3],
    /// The sides of one.
    pub sides: DVec3,
    /// How solid each is, with the last axis running fastest. It is zero where there is no cube.
    pub weights: Vec<f64>,
    /// How many separate parts there were before struts joined them.
    pub parts: usize,
}

/// The shortest way from the joined body to a cell.
#[derive(Clone, Copy)]
struct Route {
    previous: usize,
    /// How many empty cells it crosses.
    gap: usize,
}

impl Cells {
    /// The grid with `resolution` cells along the shape's longest side.
    pub(super) fn of(shape: &Shape, resolution: usize) -> Self {
        let counts = (shape.extent * resolution as f64 + ROUNDING_BIAS).round().max(DVec3::ONE);
        let sides = (shape.extent / counts).max(DVec3::splat(FLATTEST / resolution as f64));
        let counts = counts.to_array().map(|count| count as usize);
        let fills = shape.rays.fill(counts);
        // This is the mean fill of the cell that a piece of the material lies in, so empty cells do not count.
        let typical = fills.iter().map(|fill| fill * fill).sum::<f64>() / fills.iter().sum::<f64>();
        let weights = fills
            .iter()
            .map(|&fill| if fill < LEAST_FILL * typical { 0.0 } else { fill / typical })
            .collect();
        let mut cells = Self { counts, sides, weights, parts: 1 };
        cells.join_parts();
        cells
    }

    /// From `resolution` down, the grids with at most `most` cubes.
    pub(super) fn candidates(
        shape: &Shape,
        resolution: usize,
        most: usize,
    ) -> impl Iterator<Item = Self> + '_ {
        (1..=resolution)
            .rev()
            .map(|resolution| Self::of(shape, resolution))
            .filter(move |cells| cells.cubes() <= most)
    }

    pub(super) fn cubes(&self) -> usize {
        self.weights.iter().filter(|weight| **weight > 0.0).count()
    }

    pub(super) fn has_cube(&self, cell: usize) -> bool {
        self.weights[cell] > 0.0
    }

    pub(super) fn place(&self, cell: usize) -> [usize; 3] {
        let [_, rows, columns] = self.counts;
        [cell / (rows * columns), cell / columns % rows, cell % columns]
    }

    /// The cell beyond a face: `side` is 0 for the lower face on an axis, and 1 for the upper.
    pub(super) fn neighbour(&self, cell: usize, axis: usize, side: usize) -> Option<usize> {
        let stride: usize = self.counts[axis + 1..].iter().product();
        match (side, self.place(cell)[axis]) {
            (0, 1..) => Some(cell - stride),
            (1, place) if place + 1 < self.counts[axis] => Some(cell + stride),
            _ => None,
        }
    }

    /// Cubes that share only an edge or a corner would hinge there, so whatever does not meet the first part face to
    /// face gets the shortest strut that makes it.
    ///
    /// The search is breadth first, and a step into a cube is free, so it covers each part before it leaves it.
    fn join_parts(&mut self) {
        let Some(first) = self.weights.iter().position(|weight| *weight > 0.0) else { return };
        let mut routes = vec![Route { previous: first, gap: usize::MAX }; self.weights.len()];
        let mut is_joined = vec![false; self.weights.len()];
        let mut queue = VecDeque::from([first]);
        routes[first].gap = 0;
        while let Some(cell) = queue.pop_front() {
            if self.has_cube(cell) && !is_joined[cell] {
                is_joined[cell] = true;
                self.add_strut(cell, &mut routes);
            }
            for face in 0..6 {
                let Some(next) = self.neighbour(cell, face / 2, face % 2) else { continue };
                let gap = routes[cell].gap + usize::from(!self.has_cube(next));
                if gap < routes[next].gap {
                    routes[next] = Route { previous: cell, gap };
                    if self.has_cube(next) { queue.push_front(next) } else { queue.push_back(next) }
                }
            }
        }
    }

    /// Fills the empty cells, if there are any, on the route to a cube that has just been reached.
    fn add_strut(&mut self, cell: usize, routes: &mut [Route]) {
        let Route { mut previous, gap } = routes[cell];
        routes[cell].gap = 0;
        if self.has_cube(previous) {
            return;
        }
        if gap > 1 || !self.touches_diagonally(cell, routes[previous].previous) {
            self.parts += 1;
        }
        while !self.has_cube(previous) {
            self.weights[previous] = STRUT_WEIGHT;
            routes[previous].gap = 0;
            previous = routes[previous].previous;
        }
    }

    fn touches_diagonally(&self, cell: usize, other: usize) -> bool {
        self.place(cell).into_iter().zip(self.place(other)).all(|(a, b)| a.abs_diff(b) <= 1)
    }
}
