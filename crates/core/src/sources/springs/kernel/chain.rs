//! Masses in a row that move only along it. Their springs are linear, and need no square root.
//!
//! The row is folded in four, a quarter to a lane. So a mass's neighbours are in the neighbouring cells,
//! and only the folds need a shuffle.

use glam::Vec3;
use wide::f32x4;

use super::interface::{Kernel, Steps};
use super::solo::Solo;
use crate::dsp::simd::{LANES, point};
use crate::program::{Coefficients, Row};
use crate::sources::springs::pace::Step;
use crate::sources::springs::tuning::Tuning;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Cell {
    displacement: f32x4,
    velocity: f32x4,
    /// Of the spring to the next mass.
    stiffness: f32x4,
    /// The velocity that a unit of force gives in a step.
    reach: f32x4,
}

pub struct Chain {
    cells: Vec<Cell>,
    inverse_masses: Vec<f32x4>,
    /// The kick for which each cell's reach was found.
    kick: f32,
    /// For each mass, its cell and lane.
    places: Vec<(usize, usize)>,
    axis: Vec3,
    taps: Vec<Tap>,
}

/// A pickup, with its weight along the axis.
#[derive(Clone, Copy, Default)]
struct Tap {
    cell: usize,
    lane: usize,
    weight: f32,
    reads_velocity: bool,
}

impl Chain {
    pub fn new(row: &Row, pickups: usize) -> Self {
        let cells = row.masses.len().div_ceil(LANES);
        let mut places = vec![(0, 0); row.masses.len()];
        for (place, &mass) in row.masses.iter().enumerate() {
            places[mass as usize] = (place % cells, place / cells);
        }
        Self {
            cells: vec![Cell::default(); cells],
            inverse_masses: vec![f32x4::ZERO; cells],
            kick: 0.0,
            places,
            axis: Vec3::X,
            taps: vec![Tap::default(); pickups],
        }
    }

    /// Comes to rest, with these coefficients.
    pub fn restart(&mut self, row: &Row, axis: Vec3, coefficients: &Coefficients) {
        self.axis = axis;
        self.cells.fill(Cell::default());
        self.kick = 0.0;
        for (point_mass, &(cell, lane)) in coefficients.point_masses.iter().zip(&self.places) {
            self.inverse_masses[cell].as_mut_array()[lane] = point_mass.inverse_mass;
        }
        for (&mass, &link) in row.masses.iter().zip(&row.links) {
            let (cell, lane) = self.places[mass as usize];
            let link = coefficients.links[link as usize];
            self.cells[cell].stiffness.as_mut_array()[lane] = link.transverse + link.axial;
        }
        for (tap, pickup) in self.taps.iter_mut().zip(&coefficients.pickups) {
            let (cell, lane) = self.places[pickup.mass as usize];
            *tap =
                Tap { cell, lane, weight: pickup.weight.dot(axis), reads_velocity: pickup.reads_velocity() };
        }
    }

    /// Writes its motion out in three dimensions.
    pub fn unfold(&self, solo: &mut Solo) {
        for (node, &(cell, lane)) in solo.nodes.iter_mut().zip(&self.places) {
            node.displacement = point(self.axis) * self.cells[cell].displacement.as_array()[lane];
            node.velocity = point(self.axis) * self.cells[cell].velocity.as_array()[lane];
        }
    }

    fn run<const FRICTION: bool>(&mut self, steps: Steps, heard: &mut [f32x4]) {
        let cells = &mut self.cells[..];
        // In a linear spring, friction is the same as looking a moment ahead.
        let ahead = |cell: &Cell| {
            if FRICTION { cell.displacement + cell.velocity * steps.friction } else { cell.displacement }
        };
        for heard in heard.chunks_exact_mut(self.taps.len()) {
            let last = &cells[cells.len() - 1];
            let [_, b, c, d] = ahead(&cells[0]).to_array();
            let at_folds = last.stiffness * (f32x4::from([b, c, d, 0.0]) - ahead(last));
            let [a, b, c, _] = at_folds.to_array();

            // One pass from the near end, carrying the tension in front of each mass on to the next.
            let mut behind = f32x4::from([0.0, a, b, c]);
            let Some((mut here, rest)) = cells.split_first_mut() else { return };
            let (mut displacement, mut position) = (here.displacement, ahead(here));
            for next in rest {
                let (next_displacement, next_position) = (next.displacement, ahead(next));
                let tension = here.stiffness * (next_position - position);
                steps.integrate_by(&mut displacement, &mut here.velocity, (tension - behind) * here.reach);
                here.displacement = displacement;
                (here, displacement, position, behind) = (next, next_displacement, next_position, tension);
            }
            steps.integrate_by(&mut here.displacement, &mut here.velocity, (at_folds - behind) * here.reach);

            for (heard, tap) in heard.iter_mut().zip(&self.taps) {
                let cell = &cells[tap.cell];
                let motion = if tap.reads_velocity { &cell.velocity } else { &cell.displacement };
                *heard = f32x4::splat(motion.as_array()[tap.lane % LANES] * tap.weight);
            }
        }
    }
}

impl Kernel for Chain {
    fn advance(&mut self, _: &Tuning, steps: &[Step; LANES], heard: &mut [f32x4]) {
        if steps[0].kick != self.kick {
            self.kick = steps[0].kick;
            for (cell, &inverse_mass) in self.cells.iter_mut().zip(&self.inverse_masses) {
                cell.reach = Steps::first(steps).reach(inverse_mass);
            }
        }
        if steps[0].friction == 0.0 {
            self.run::<false>(Steps::first(steps), heard);
        } else {
            self.run::<true>(Steps::first(steps), heard);
        }
    }

    fn amend(&mut self, _: usize, mass: u32, impulse: Vec3, seconds: f32) {
        let (cell, lane) = self.places[mass as usize];
        let change = impulse.dot(self.axis) * self.inverse_masses[cell].as_array()[lane];
        let cell = &mut self.cells[cell];
        cell.velocity.as_mut_array()[lane] += change;
        cell.displacement.as_mut_array()[lane] += change * seconds;
    }

    fn feel(&self, _: usize, mass: u32) -> [Vec3; 2] {
        let (cell, lane) = self.places[mass as usize];
        let cell = &self.cells[cell];
        [self.axis * cell.displacement.as_array()[lane], self.axis * cell.velocity.as_array()[lane]]
    }
}
