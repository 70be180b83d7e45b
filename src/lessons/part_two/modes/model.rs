//! The shape that the reader has bent an object into, and the modes that it is made of.

use glam::{DVec3, Vec3};

use super::objects::{HIGHEST, MAGNIFY, Object};
use crate::lessons::part_two::basis::Basis;
use crate::lessons::part_two::patches::free_masses;

/// The height that a mode has when its bar is full.
pub const FULL_BAR: f32 = 0.3;

#[derive(Default)]
pub struct Shape {
    pub object: Object,
    pub basis: Basis,
    /// Where each mass rests.
    pub rest: Vec<Vec3>,
    /// The masses that are free.
    pub beads: Vec<usize>,
    /// Of every mass.
    pub heights: Vec<f32>,
    /// The mode that the shape is, if it is just one.
    pub lone_mode: Option<usize>,
}

impl Shape {
    /// It starts as a mix of the first mode and the third.
    pub fn new(object: Object) -> Self {
        let patch = object.patch();
        let beads = free_masses(&patch);
        let basis = Basis::of(&patch, beads.len());
        let mix = |mass: usize| FULL_BAR * (0.7 * basis.shapes[0][mass] + 0.4 * basis.shapes[2][mass]);
        Self {
            object,
            rest: patch.masses.iter().map(|mass| DVec3::from(mass.position).as_vec3()).collect(),
            heights: (0..patch.masses.len()).map(mix).collect(),
            basis,
            beads,
            lone_mode: None,
        }
    }

    /// The value of each mode's bar.
    pub fn bars(&self) -> Vec<f32> {
        self.basis.shares(&self.heights).iter().map(|share| share / FULL_BAR).collect()
    }

    /// Each mass's real displacement.
    pub fn displacements(&self) -> Vec<[f32; 3]> {
        self.heights.iter().map(|height| [0.0, height / MAGNIFY, 0.0]).collect()
    }

    pub fn isolate(&mut self, mode: usize) {
        self.heights = self.basis.shapes[mode].iter().map(|height| height * FULL_BAR).collect();
        self.lone_mode = Some(mode);
    }

    pub fn set_height(&mut self, mass: usize, height: f32) {
        self.heights[mass] = height.clamp(-HIGHEST, HIGHEST);
        self.lone_mode = None;
    }

    /// Moves one bar, as far as there is room for the shape that results.
    pub fn set_bar(&mut self, mode: usize, value: f32) {
        let mode_heights = &self.basis.shapes[mode];
        let wanted = value * FULL_BAR - self.basis.shares(&self.heights)[mode];
        let mut allowed = wanted.abs();
        for (height, in_mode) in self.heights.iter().zip(mode_heights) {
            let room = HIGHEST - height * (wanted * in_mode).signum();
            allowed = allowed.min((room / in_mode.abs()).max(0.0));
        }
        let change = allowed.copysign(wanted);
        for (height, in_mode) in self.heights.iter_mut().zip(mode_heights) {
            *height += change * in_mode;
        }
        // One bar alone is still one mode.
        if self.lone_mode != Some(mode) {
            self.lone_mode = None;
        }
    }

    /// The places along a row of masses that stay still in a mode.
    pub fn still_points(&self, mode: usize, row: &[usize]) -> Vec<Vec3> {
        let heights: Vec<f32> = row.iter().map(|&mass| self.basis.shapes[mode][mass]).collect();
        let place = |along: f32| {
            let before = along as usize;
            self.rest[row[before]].lerp(self.rest[row[before + 1]], along.fract())
        };
        crossings(&heights).into_iter().map(place).collect()
    }
}

/// Where a row of heights passes through zero, counted in beads from its first.
pub fn crossings(heights: &[f32]) -> Vec<f32> {
    /// A bead that is itself still is nudged to one side, so that it counts once.
    const NUDGE: f32 = 1e-4;
    let mut crossings = Vec::new();
    for (index, pair) in heights.windows(2).enumerate() {
        let before = pair[0] + NUDGE;
        let after = pair[1] + NUDGE;
        if before * after < 0.0 {
            crossings.push(index as f32 + before / (before - after));
        }
    }
    crossings
}
