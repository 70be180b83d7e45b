//! Joins the pieces of a solid into one system of equations.
//!
//! Each node has three unknowns, for motion along the three axes. A motion of the whole solid is a column of them all.

use faer::sparse::{SparseColMat, SymbolicSparseColMat};
use faer::{Mat, MatRef};
use glam::DVec3;

use crate::basis::{Function, bulge_degree, functions};
use crate::brick::{Brick, Lame, stacked};
use crate::nodes::{Links, number_nodes};
use crate::pieces::Pieces;

/// A polynomial is free to do anything where there is no material, so the empty part of each brick is given this share
/// of the stiffness. Its share of the density is smaller still, so that it has no modes among the solid's.
const FILLER_STIFFNESS: f64 = 1e-9;
const FILLER_DENSITY: f64 = 1e-12;

pub struct Element {
    pub links: Links,
    /// It has a row for each node.
    mass: Mat<f64>,
}

pub struct System {
    pub functions: Vec<Function>,
    pub elements: Vec<Element>,
    nodes: usize,
}

impl System {
    pub fn new(pieces: &Pieces, degree: usize) -> Self {
        let functions = functions(degree);
        let (links, nodes) = number_nodes(pieces, &functions);
        let mut system = Self { functions, elements: Vec::new(), nodes };
        for links in links {
            let mass = among_nodes(&links, system.brick(pieces, links.piece, FILLER_DENSITY).mass());
            system.elements.push(Element { links, mass });
        }
        system
    }

    pub fn unknowns(&self) -> usize {
        3 * self.nodes
    }

    fn brick(&self, pieces: &Pieces, piece: usize, filler: f64) -> Brick<'_> {
        let piece = &pieces.all[piece];
        Brick::new(&piece.moments.with_filler(filler), &self.functions, piece.block.sides(&pieces.grid))
    }

    /// The stiffness of one element among its own functions, with rows as [`Element::stacked_motions`] has them.
    pub fn own_stiffness(&self, pieces: &Pieces, element: &Element, lame: Lame) -> Mat<f64> {
        stacked(&self.brick(pieces, element.links.piece, FILLER_STIFFNESS).stiffness(lame))
    }

    /// The lower triangle of the stiffness, with `shift` times the mass added.
    pub fn shifted_stiffness(&self, pieces: &Pieces, lame: Lame, shift: f64) -> SparseColMat<u32, f64> {
        let neighbours = self.later_neighbours();
        let mut starts = vec![0];
        let mut rows = Vec::new();
        for column in 0..self.unknowns() {
            let all_rows = neighbours[column / 3].iter().flat_map(|&node| 3 * node..3 * node + 3);
            rows.extend(all_rows.skip(column % 3).map(|row| row as u32));
            starts.push(rows.len() as u32);
        }

        let mut values = vec![0.0; rows.len()];
        for Element { links, mass } in &self.elements {
            let stiffness = self.brick(pieces, links.piece, FILLER_STIFFNESS).stiffness(lame);
            let stiffness = stiffness.map(|row| row.map(|matrix| among_nodes(links, matrix)));
            for (second, &column_node) in links.nodes.iter().enumerate() {
                for (first, row_node) in links.nodes.iter().enumerate() {
                    let Ok(rank) = neighbours[column_node].binary_search(row_node) else { continue };
                    for (a, b) in (0..9).map(|pair| (pair / 3, pair % 3)).filter(|&(a, b)| 3 * rank + a >= b)
                    {
                        let inertia = if a == b { shift * mass[(first, second)] } else { 0.0 };
                        values[starts[3 * column_node + b] as usize + 3 * rank + a - b] +=
                            stiffness[a][b][(first, second)] + inertia;
                    }
                }
            }
        }
        let size = self.unknowns();
        SparseColMat::new(SymbolicSparseColMat::new_checked(size, size, starts, None, rows), values)
    }

    /// For each node, itself and the later nodes that share an element with it, in order.
    fn later_neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.nodes];
        for Element { links, .. } in &self.elements {
            for &node in &links.nodes {
                neighbours[node].extend(links.nodes.iter().filter(|&&other| other >= node));
            }
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        neighbours
    }

    /// The mass matrix times each motion.
    pub fn momenta(&self, motions: MatRef<f64>) -> Mat<f64> {
        let mut momenta = Mat::zeros(motions.nrows(), motions.ncols());
        for element in &self.elements {
            let local = &element.mass * element.at_nodes(motions);
            for column in 0..local.ncols() {
                let sums = momenta.col_as_slice_mut(column / 3);
                for (&node, part) in element.links.nodes.iter().zip(local.col_as_slice(column)) {
                    sums[3 * node + column % 3] += part;
                }
            }
        }
        momenta
    }

    /// For each motion, the integral of the square of its change of volume.
    pub fn squeezing(&self, pieces: &Pieces, motions: MatRef<f64>) -> Vec<f64> {
        let mut sums = vec![0.0; motions.ncols()];
        for element in &self.elements {
            let local = element.stacked_motions(motions);
            let forces = self.own_stiffness(pieces, element, Lame { first: 1.0, second: 0.0 }) * &local;
            for (column, sum) in sums.iter_mut().enumerate() {
                *sum += local.col(column).transpose() * forces.col(column);
            }
        }
        sums
    }

    /// Three ways to drift and three to turn, for each of the solid's parts.
    pub fn rigid_motions(&self, pieces: &Pieces) -> Mat<f64> {
        let mut motions = Mat::zeros(self.unknowns(), 6 * pieces.parts);
        for element in &self.elements {
            let piece = &pieces.all[element.links.piece];
            let first_way = 6 * piece.part.unwrap_or(0);
            let so_far = element.own_motions(motions.subcols(first_way, 6));
            // Ramps alone can follow a motion that is linear. Each corner's own node makes up what the others leave.
            for (row, function) in self.functions.iter().enumerate().filter(|(_, it)| bulge_degree(it) == 0) {
                let Some(node) = element.links.own_nodes[row] else { continue };
                let corner = [0, 1, 2]
                    .map(|axis| (piece.block.corner[axis] + piece.block.span * function[axis]) as f64);
                let turns = DVec3::AXES.map(|axis| axis.cross(DVec3::from(corner) * pieces.grid.sides / 2.0));
                for (way, motion) in DVec3::AXES.into_iter().chain(turns).enumerate() {
                    for axis in 0..3 {
                        motions[(3 * node + axis, first_way + way)] +=
                            motion[axis] - so_far[(row, 3 * way + axis)];
                    }
                }
            }
        }
        motions
    }
}

/// Turns a matrix among a piece's own functions into one among its nodes.
fn among_nodes(links: &Links, matrix: Mat<f64>) -> Mat<f64> {
    match &links.blends {
        Some(blends) => blends.transpose() * (matrix * blends),
        None => matrix,
    }
}

impl Element {
    /// Its share of some motions, with a row for each node and a column for each axis of each motion.
    fn at_nodes(&self, motions: MatRef<f64>) -> Mat<f64> {
        let nodes = &self.links.nodes;
        Mat::from_fn(nodes.len(), 3 * motions.ncols(), |row, column| {
            motions[(3 * nodes[row] + column % 3, column / 3)]
        })
    }

    /// The same, with a row for each of its own functions.
    pub fn own_motions(&self, motions: MatRef<f64>) -> Mat<f64> {
        match &self.links.blends {
            Some(blends) => blends * self.at_nodes(motions),
            None => self.at_nodes(motions),
        }
    }

    /// The same, with a column for each motion, and the rows for each axis after those for the last.
    pub fn stacked_motions(&self, motions: MatRef<f64>) -> Mat<f64> {
        let own = self.own_motions(motions);
        let count = own.nrows();
        Mat::from_fn(3 * count, motions.ncols(), |row, column| own[(row % count, 3 * column + row / count)])
    }
}
