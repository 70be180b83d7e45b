//! How much of each mode a motion holds, and a bar for each.

use glam::{Vec2, vec2};
use sproing_core::Patch;

use crate::audio::bridge;
use crate::diagram::layers::pane;
use crate::diagram::{Align, Ink, Model, Pen, Rect};

/// The lowest modes of a patch that move up and down.
#[derive(Default)]
pub struct Basis {
    pub hz: Vec<f32>,
    /// Each mass's height in each mode. The greatest is 1.
    pub shapes: Vec<Vec<f32>>,
    /// What to multiply each height by, for a mode's share of a shape.
    weights: Vec<Vec<f32>>,
}

impl Basis {
    pub fn of(patch: &Patch, count: usize) -> Self {
        let mut basis = Self::default();
        for mode in bridge::modes(patch, 3 * patch.masses.len()) {
            let heights = || {
                mode.shape
                    .iter()
                    .zip(&patch.masses)
                    .map(|(moved, mass)| (moved[1], mass.mass.unwrap_or(0.0) as f32))
            };
            let upright: f32 = heights().map(|(height, kilograms)| kilograms * height * height).sum();
            let highest = heights().fold(0.0, |most, (height, _)| height.abs().max(most));
            if upright > 0.5 && basis.hz.len() < count {
                basis.hz.push(mode.hz as f32);
                basis.shapes.push(heights().map(|(height, _)| height / highest).collect());
                basis.weights.push(
                    heights().map(|(height, kilograms)| kilograms * height * highest / upright).collect(),
                );
            }
        }
        basis
    }

    pub fn shares(&self, heights: &[f32]) -> Vec<f32> {
        self.weights.iter().map(|weights| weights.iter().zip(heights).map(|(a, b)| a * b).sum()).collect()
    }

    /// Each mode's share of the simulation's motion: its swing in a blur, and otherwise where it is now.
    pub fn measure(&self, model: &Model) -> Vec<f32> {
        let of_pose = |pose: &[[f32; 3]]| self.shares(&pose.iter().map(|moved| moved[1]).collect::<Vec<_>>());
        let mut all: Vec<Vec<f32>> = model.poses(0).map(of_pose).collect();
        if all.len() == 1 {
            return all.remove(0);
        }
        (0..self.hz.len())
            .map(|mode| {
                (all.iter().map(|shares| 2.0 * shares[mode].powi(2)).sum::<f32>() / all.len() as f32).sqrt()
            })
            .collect()
    }
}

/// Values run from `floor`, which is 0 or -1, to 1.
#[derive(Clone, Copy, Default)]
pub struct Bars {
    rect: Rect,
    count: usize,
    floor: f32,
}

impl Bars {
    /// Draws their pane and their numbers.
    pub fn frame(pen: &Pen, rect: Rect, count: usize, floor: f32) -> Self {
        let bars =
            Self { rect: pane(pen, rect, "Modes", Ink::Wave).inset(0.0, 0.0, 0.0, 15.0), count, floor };
        let (level, every) = (bars.tip(0, 0.0).y, if bars.width() < 20.0 { 2 } else { 1 });
        pen.line(
            &[vec2(bars.rect.corner.x, level), vec2(bars.rect.at(1.0, 0.0).x, level)],
            1.0,
            Ink::Spring.faded(0.5),
        );
        for bar in (0..count).step_by(every) {
            pen.text(
                &(bar + 1).to_string(),
                bars.tip(bar, floor) + vec2(0.0, 12.0),
                Align::Centre,
                Ink::Quiet,
            );
        }
        bars
    }

    fn width(&self) -> f32 {
        self.rect.size.x / self.count as f32
    }

    pub fn tip(&self, bar: usize, value: f32) -> Vec2 {
        self.rect.at(
            (bar as f32 + 0.5) / self.count as f32,
            (1.0 - value.min(1.0).max(self.floor)) / (1.0 - self.floor),
        )
    }

    /// The bar that a point is over, and the value there.
    pub fn at(&self, point: Vec2) -> (Option<usize>, f32) {
        let share = (point - self.rect.corner) / self.rect.size;
        let is_inside = (0.0..1.0).contains(&share.x) && (-0.1..1.2).contains(&share.y);
        (
            is_inside.then_some((share.x * self.count as f32) as usize),
            (1.0 - share.y * (1.0 - self.floor)).clamp(-1.0, 1.0),
        )
    }

    pub fn draw(&self, pen: &Pen, values: impl Iterator<Item = f32>, opacity: f32) {
        let half = (0.34 * self.width()).min(16.0);
        for (bar, value) in values.enumerate() {
            let (tip, foot) = (self.tip(bar, value), self.tip(bar, 0.0));
            pen.rounded(
                Rect {
                    corner: tip.min(foot) - vec2(half, 0.0),
                    size: vec2(2.0 * half, (tip.y - foot.y).abs()),
                },
                2.5,
                Ink::Wave.faded(opacity),
            );
        }
    }
}
