//! Plain shapes with a size of about 1, and the means to make others.

use std::f64::consts::TAU;

use crate::mesh::Mesh;

/// How many flat sides stand in for a circle in the bowl and the bell.
const SECTORS: u32 = 28;

/// Seven times as long as it is thick, lying along x.
pub fn bar() -> Mesh {
    block([1.0, 1.0 / 7.0, 0.2])
}

/// A level slab.
pub fn plate() -> Mesh {
    block([1.0, 0.12, 0.75])
}

/// A cube.
pub fn cube() -> Mesh {
    block([1.0; 3])
}

/// A thick bowl, open at the top.
pub fn bowl() -> Mesh {
    let outside = [[0.0, 0.0], [0.2, 0.0], [0.32, 0.06], [0.42, 0.17], [0.48, 0.32], [0.5, 0.48]];
    let inside = [[0.42, 0.48], [0.4, 0.34], [0.35, 0.22], [0.27, 0.13], [0.16, 0.09], [0.0, 0.08]];
    revolve(&[outside, inside].concat(), SECTORS)
}

/// A thick bell, with its mouth down.
pub fn bell() -> Mesh {
    let inside = [[0.0, 0.76], [0.13, 0.73], [0.19, 0.6], [0.22, 0.36], [0.29, 0.17], [0.41, 0.0]];
    let lip = [[0.5, 0.0], [0.48, 0.06], [0.4, 0.14], [0.33, 0.27], [0.29, 0.44], [0.27, 0.64]];
    let crown = [[0.24, 0.76], [0.17, 0.83], [0.06, 0.86], [0.06, 0.94], [0.0, 0.95], [0.0, 0.95]];
    revolve(&[inside, lip, crown].concat(), SECTORS)
}

/// A box with one corner at the origin.
pub fn block(sides: [f64; 3]) -> Mesh {
    let corner = |bits: u8| [0, 1, 2].map(|axis| f64::from(bits >> axis & 1) * sides[axis]);
    let mut mesh = Mesh { vertices: (0..8).map(corner).collect(), triangles: Vec::new() };
    for quad in [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]] {
        mesh.add_quad(quad);
    }
    mesh
}

/// An outline of radii and heights, turned about y. It runs anticlockwise, and ends on the axis or where it began.
pub fn revolve(outline: &[[f64; 2]], sectors: u32) -> Mesh {
    let ring = |&[radius, height]: &[f64; 2]| {
        let angles = (0..sectors).map(|sector| TAU * f64::from(sector) / f64::from(sectors));
        angles.map(|angle| [radius * angle.sin(), height, radius * angle.cos()]).collect()
    };
    skin_over(&outline.iter().map(ring).collect::<Vec<_>>())
}

/// A solid through these convex sections, which each run anticlockwise as seen from the next.
pub(crate) fn loft(sections: &[Vec<[f64; 3]>]) -> Mesh {
    let mut mesh = skin_over(sections);
    let corners = sections[0].len() as u32;
    let last = mesh.vertices.len() as u32 - corners;
    for corner in 1..corners - 1 {
        mesh.triangles.extend([[0, corner + 1, corner], [last, last + corner, last + corner + 1]]);
    }
    mesh
}

/// Joins each ring to the next. All have as many points.
fn skin_over(rings: &[Vec<[f64; 3]>]) -> Mesh {
    let mut mesh = Mesh { vertices: rings.concat(), triangles: Vec::new() };
    let points = rings[0].len() as u32;
    for ring in 1..rings.len() as u32 {
        for point in 0..points {
            let [here, next] = [point, (point + 1) % points].map(|point| ring * points + point);
            mesh.add_quad([here - points, next - points, next, here]);
        }
    }
    mesh
}
