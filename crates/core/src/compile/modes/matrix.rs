//! The stiffness matrix, scaled by the root of each mass so that it stays symmetric, in independent blocks.

use glam::{DMat3, DVec3};
use nalgebra::DMatrix;

use crate::compile::network::Network;

/// A coupling under this share of its springs' stiffness is only rounding in the rest shape.
const NEGLIGIBLE: f64 = 1e-11;
/// How many vectors [`Block::apply`] takes at once.
pub const PANEL: usize = 8;

pub struct Block {
    /// Each row's coordinate: three times its mass, plus its axis.
    coordinates: Vec<usize>,
    /// Each row's columns and values. A column may come twice.
    rows: Vec<Vec<(u32, f64)>>,
    /// Each row's mass, and the stiffness of all the springs on it.
    bodies: Vec<(f64, f64)>,
}

pub fn blocks(network: &Network) -> Vec<Block> {
    let (masses, sums) = (network.positions.len(), network.stiffness_sums());
    let (mut rows, mut own) = (vec![Vec::<(u32, f64)>::new(); 3 * masses], vec![DMat3::ZERO; masses]);
    let mut enter = |from: usize, to: usize, stiffness: DMat3, floor: f64| {
        let scale = (network.inverse_masses[from] * network.inverse_masses[to]).sqrt();
        for (index, value) in stiffness.to_cols_array().into_iter().enumerate() {
            if scale > 0.0 && value.abs() > NEGLIGIBLE * floor {
                rows[3 * from + index / 3].push(((3 * to + index % 3) as u32, scale * value));
            }
        }
    };
    for edge in &network.edges {
        let ((way, length), [from, to]) = (network.span(edge).normalize_and_length(), edge.ends);
        let axial = edge.stiffness * edge.rest_length / length;
        let along = DMat3::from_cols(way * way.x, way * way.y, way * way.z);
        let stiffness = DMat3::IDENTITY * (edge.stiffness - axial) + along * axial;
        for (near, far) in [(from, to), (to, from)] {
            own[near] += stiffness;
            enter(near, far, -stiffness, edge.stiffness);
        }
    }
    own.into_iter().enumerate().for_each(|(mass, stiffness)| enter(mass, mass, stiffness, sums[mass]));

    // Breadth first, which also puts neighbours near each other in memory.
    let (mut places, mut blocks) = (vec![None; rows.len()], Vec::new());
    for first in 0..rows.len() {
        if rows[first].is_empty() || places[first].is_some() {
            continue;
        }
        let mut block = Block { coordinates: vec![first], rows: Vec::new(), bodies: Vec::new() };
        places[first] = Some(0);
        while let Some(&coordinate) = block.coordinates.get(block.rows.len()) {
            let mut row = std::mem::take(&mut rows[coordinate]);
            for (column, _) in &mut row {
                *column = *places[*column as usize].get_or_insert_with(|| {
                    block.coordinates.push(*column as usize);
                    block.coordinates.len() as u32 - 1
                });
            }
            block.rows.push(row);
            block.bodies.push((1.0 / network.inverse_masses[coordinate / 3], sums[coordinate / 3]));
        }
        blocks.push(block);
    }
    blocks
}

impl Block {
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// Gershgorin's bound on the greatest eigenvalue.
    pub fn top(&self) -> f64 {
        self.rows.iter().map(|row| row.iter().map(|(_, value)| value.abs()).sum()).fold(0.0, f64::max)
    }

    /// Gershgorin's bound on the least, or zero.
    pub fn bottom(&self) -> f64 {
        let signed = |index: usize, &(column, value): &(u32, f64)| {
            if column as usize == index { value } else { -value.abs() }
        };
        let least = |(index, row): (usize, &Vec<_>)| row.iter().map(|entry| signed(index, entry)).sum();
        self.rows.iter().enumerate().map(least).fold(f64::INFINITY, f64::min).max(0.0)
    }

    /// The eigenvalue under which a vector is only free motion, seen through rounding. It goes by the springs that
    /// the vector moves, so that one light, stiff part does not hide the slow modes of the rest. With no vector it
    /// is for moving everything alike.
    pub fn free(&self, vector: Option<&[f64]>, top: f64) -> f64 {
        let weight = |row: usize| vector.map_or(self.bodies[row].0, |vector| vector[row] * vector[row]);
        let (stiffness, total) = (self.bodies.iter().enumerate())
            .fold((0.0, 0.0), |(sum, total), (row, (mass, springs))| {
                (sum + weight(row) * springs / mass, total + weight(row))
            });
        2e-10 * stiffness / total + 1e-14 * top
    }

    /// Whether it holds any of a mass's motion in a direction.
    pub fn moves(&self, mass: usize, way: DVec3) -> bool {
        self.coordinates
            .iter()
            .any(|coordinate| coordinate / 3 == mass && way[coordinate % 3].abs() > 1e-9 * way.length())
    }

    pub fn dense(&self) -> DMatrix<f64> {
        let mut dense = DMatrix::zeros(self.size(), self.size());
        for (index, row) in self.rows.iter().enumerate() {
            row.iter().for_each(|&(column, value)| dense[(index, column as usize)] += value);
        }
        dense
    }

    /// Sets `result` to `a · block · vectors + b · vectors + c · result`.
    pub fn apply(&self, vectors: &[[f64; PANEL]], result: &mut [[f64; PANEL]], [a, b, c]: [f64; 3]) {
        for ((row, own), result) in self.rows.iter().zip(vectors).zip(result) {
            let mut sum = [0.0; PANEL];
            for &(column, value) in row {
                sum.iter_mut().zip(&vectors[column as usize]).for_each(|(sum, part)| *sum += value * part);
            }
            (0..PANEL).for_each(|lane| result[lane] = a * sum[lane] + b * own[lane] + c * result[lane]);
        }
    }

    /// An eigenvector as the motion of every mass. Its first large part is made positive.
    pub fn shape(&self, vector: &[f64], scales: &[f64]) -> Vec<[f32; 3]> {
        let largest = vector.iter().fold(0.0, |most, part| part.abs().max(most));
        let sign = vector.iter().find(|part| part.abs() > 0.01 * largest).map_or(1.0, |part| part.signum());
        let mut shape = vec![[0.0; 3]; scales.len()];
        for (coordinate, part) in self.coordinates.iter().zip(vector) {
            shape[coordinate / 3][coordinate % 3] = (sign * part * scales[coordinate / 3]) as f32;
        }
        shape
    }
}
