//! Smooth outlines from a few points.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3};

/// Each round doubles the points of an outline.
const ROUNDS: usize = 2;

/// Rounds off a line by cutting its corners again and again, as Chaikin did. Its ends stay.
pub fn rounded<const N: usize>(points: &[[f64; N]]) -> Vec<[f64; N]> {
    let mut points = points.to_vec();
    for _ in 0..ROUNDS {
        let mut finer = vec![points[0]];
        for pair in points.windows(2) {
            let at = |share: f64| {
                std::array::from_fn(|axis| pair[0][axis] + share * (pair[1][axis] - pair[0][axis]))
            };
            finer.extend([at(0.25), at(0.75)]);
        }
        finer.extend(points.last());
        points = finer;
    }
    points
}

/// The outline of a smooth wall with a round rim, ready to revolve. Each point of `middle` is a radius, a height and the
/// wall's thickness there. The first is on the axis.
pub fn wall(middle: &[[f64; 3]]) -> Vec<[f64; 2]> {
    let middle: Vec<DVec3> = rounded(middle).into_iter().map(DVec3::from).collect();
    let last = middle.len() - 1;
    let along = |index: usize| match index {
        0 => DVec2::X,
        _ => (middle[(index + 1).min(last)] - middle[index - 1]).truncate().normalize(),
    };
    let beside = |index: usize, right_angles: f64| {
        let away = DVec2::from_angle(right_angles * FRAC_PI_2).rotate(along(index));
        (middle[index].truncate() + away * middle[index].z / 2.0).into()
    };
    let below = (0..=last).map(|index| beside(index, -1.0));
    let rim = [-0.6, -0.2, 0.2, 0.6].map(|right_angles| beside(last, right_angles));
    let above = (0..=last).rev().map(|index| beside(index, 1.0));
    let mut outline: Vec<[f64; 2]> = below.chain(rim).chain(above).collect();
    for end in [0, outline.len() - 1] {
        outline[end][0] = 0.0;
    }
    outline
}
