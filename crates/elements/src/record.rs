//! Keeps what is needed to play and to draw a solid's modes, which is their motion on its skin.

use faer::Mat;
use glam::{Vec3, dvec3};
use sproing_shapes::{Skin, Vibration, Vibrations};

use crate::basis::values;
use crate::brick::Lame;
use crate::lanczos::Modes;
use crate::pieces::Pieces;
use crate::system::System;

/// How many places on the skin have every mode's motion kept.
const SPOTS: usize = 320;

pub fn record(
    skin: Skin,
    pieces: &Pieces,
    system: &System,
    modes: &Modes,
    poissons_ratio: f64,
) -> Vibrations {
    let spots = spread_spots(&skin);
    let squeezing = system.squeezing(pieces, modes.shapes.as_ref());
    let mut vibrations = Vec::new();
    for (index, motion) in motions_on(&skin, pieces, system, modes).into_iter().enumerate() {
        let outward: Vec<f32> =
            motion.iter().enumerate().map(|(vertex, it)| it.dot(skin.normal(vertex))).collect();
        let (surface_motion, wavenumber) = ripple(&skin, &outward);
        let unit = motion.iter().map(|it| it.length()).fold(f32::MIN_POSITIVE, f32::max) / f32::from(i8::MAX);
        let in_units = |part: f32| (part / unit).round() as i8;
        let drawn = if index < Vibrations::DRAWN { &motion[..] } else { &[] };
        vibrations.push(Vibration {
            frequency: modes.squares[index].sqrt(),
            poisson_slope: poisson_slope(poissons_ratio, squeezing[index] / modes.squares[index]) as f32,
            surface_motion,
            wavenumber,
            unit,
            at_spots: spots.iter().map(|&spot| in_units(outward[usize::from(spot)])).collect(),
            at_vertices: drawn.iter().map(|it| it.to_array().map(in_units)).collect(),
        });
    }
    Vibrations {
        skin,
        spots,
        modes: vibrations,
        volume: pieces.volume(),
        poissons_ratio,
        doubt: None,
        parts: pieces.parts,
        silent_parts: pieces.silent_parts,
    }
}

/// For each mode, how each vertex moves. One on a part that was left out stays still.
fn motions_on(skin: &Skin, pieces: &Pieces, system: &System, modes: &Modes) -> Vec<Vec<Vec3>> {
    let in_bricks =
        |vertex: usize| pieces.grid.in_bricks(pieces.frame.share_of(skin.vertices[vertex].as_dvec3()));
    let mut vertices_of = vec![Vec::new(); pieces.all.len()];
    for vertex in 0..skin.vertices.len() {
        if let Some(piece) =
            pieces.voxels.piece_near(in_bricks(vertex), |piece| pieces.all[piece].part.is_some())
        {
            vertices_of[piece].push(vertex);
        }
    }

    let to_solid = pieces.frame.turn * pieces.volume().sqrt();
    let mut motions = vec![vec![Vec3::ZERO; skin.vertices.len()]; modes.squares.len()];
    for element in &system.elements {
        let vertices = &vertices_of[element.links.piece];
        let block = pieces.all[element.links.piece].block;
        let weights: Vec<Vec<f64>> = vertices
            .iter()
            .map(|&vertex| values(&system.functions, 2.0 * block.share_of(in_bricks(vertex)) - 1.0).collect())
            .collect();
        let weights =
            Mat::from_fn(vertices.len(), system.functions.len(), |row, column| weights[row][column]);
        let moved = weights * element.own_motions(modes.shapes.as_ref());
        for (mode, motion) in motions.iter_mut().enumerate() {
            for (row, &vertex) in vertices.iter().enumerate() {
                let part = |axis: usize| moved[(row, 3 * mode + axis)];
                motion[vertex] = (to_solid * dvec3(part(0), part(1), part(2))).as_vec3();
            }
        }
    }
    motions
}

/// Each spot is the vertex that is furthest from those before it.
fn spread_spots(skin: &Skin) -> Vec<u16> {
    let mut distances = vec![f32::MAX; skin.vertices.len()];
    let mut spots = Vec::new();
    while spots.len() < SPOTS.min(skin.vertices.len()) {
        let furthest =
            (0..distances.len()).max_by(|&a, &b| distances[a].total_cmp(&distances[b])).unwrap_or(0);
        spots.push(furthest as u16);
        for (vertex, distance) in distances.iter_mut().enumerate() {
            *distance = distance.min(skin.separation(vertex, skin.vertices[furthest], skin.normal(furthest)));
        }
    }
    spots
}

/// The root mean square of a motion over the skin, and its wavenumber, which is that of its gradient over that.
fn ripple(skin: &Skin, outward: &[f32]) -> (f32, f32) {
    let mut area = 0.0;
    let mut squares = f32::MIN_POSITIVE;
    let mut gradient_squares = 0.0;
    for triangle in &skin.triangles {
        let [a, b, c] = triangle.map(|corner| skin.vertices[usize::from(corner)]);
        let [p, q, r] = triangle.map(|corner| outward[usize::from(corner)]);
        let doubled_area = (b - a).cross(c - a).length();
        // Across a sliver, the rounding of the normals would pass for a steep slope.
        let least_area = 0.1 * a.distance_squared(b).max(a.distance_squared(c));
        area += doubled_area;
        squares += doubled_area * (p * p + q * q + r * r) / 3.0;
        gradient_squares += ((q - p) * (c - a) - (r - p) * (b - a)).length_squared() * doubled_area
            / doubled_area.max(least_area).max(1e-12).powi(2);
    }
    ((squares / area).sqrt(), (gradient_squares / squares).sqrt())
}

/// A mode's frequency squared is Lamé's first constant times its `squeezing`, plus the second times its shearing. A small
/// change of material leaves its shape alone, so those two tell how its frequency follows Poisson's ratio.
///
/// `squeezing` is given as a share of the frequency squared.
fn poisson_slope(poissons_ratio: f64, squeezing: f64) -> f64 {
    const STEP: f64 = 1e-4;
    let [now, changed] = [poissons_ratio, poissons_ratio + STEP].map(Lame::of);
    let shearing = (1.0 - now.first * squeezing) / now.second;
    (changed.first * squeezing + changed.second * shearing).ln() / (2.0 * STEP)
}
