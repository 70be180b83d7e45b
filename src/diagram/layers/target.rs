//! What a task aims at. It is always dashed, so that its shape says what its colour does.

use std::f32::consts::TAU;

use glam::Vec2;

use super::plot::Plot;
use crate::diagram::canvas::{Ink, Pen};

pub fn line(pen: &Pen, points: &[Vec2]) {
    pen.line(points, 9.0, Ink::Target.faded(0.16));
    pen.dashed(points, 2.5, Ink::Target);
}

pub fn ring(pen: &Pen, centre: Vec2, radius: f32) {
    let point = |step: u8| centre + radius * Vec2::from_angle(TAU * f32::from(step) / 40.0);
    line(pen, &(0..=40).map(point).collect::<Vec<_>>());
}

/// An upright line through a plot.
pub fn mark(pen: &Pen, plot: &Plot, x: f32) {
    line(pen, &[plot.at(x, plot.low.y), plot.at(x, plot.high.y)]);
}
