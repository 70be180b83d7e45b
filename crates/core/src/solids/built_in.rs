//! Five shapes that need no file.

use std::f64::consts::TAU;

use super::shape::Shape;

/// How many flat sides stand in for a circle.
const SECTORS: u32 = 28;

impl Shape {
    /// Seven times as long as it is thick, lying along x.
    pub fn bar() -> Self {
        block([1.0, 1.0 / 7.0, 0.2])
    }

    /// A level slab.
    pub fn plate() -> Self {
        block([1.0, 0.12, 0.75])
    }

    /// A cube.
    pub fn cube() -> Self {
        block([1.0; 3])
    }

    /// Open at the top.
    pub fn bowl() -> Self {
        let outside = [[0.0, 0.0], [0.2, 0.0], [0.32, 0.06], [0.42, 0.17], [0.48, 0.32], [0.5, 0.48]];
        let inside = [[0.42, 0.48], [0.4, 0.34], [0.35, 0.22], [0.27, 0.13], [0.16, 0.09], [0.0, 0.08]];
        revolve(&[outside, inside].concat())
    }

    /// Hanging, with its mouth down.
    pub fn bell() -> Self {
        let inside = [[0.0, 0.76], [0.13, 0.73], [0.19, 0.6], [0.22, 0.36], [0.29, 0.17], [0.41, 0.0]];
        let lip = [[0.5, 0.0], [0.48, 0.06], [0.4, 0.14], [0.33, 0.27], [0.29, 0.44], [0.27, 0.64]];
        let crown = [[0.24, 0.76], [0.17, 0.83], [0.06, 0.86], [0.06, 0.94], [0.0, 0.95], [0.0, 0.95]];
        revolve(&[inside, lip, crown].concat())
    }
}

fn block(sides: [f64; 3]) -> Shape {
    let corners: Vec<[f64; 3]> =
        (0..8).map(|corner| [0, 1, 2].map(|axis| f64::from(corner >> axis & 1) * sides[axis])).collect();
    from_quads(
        &corners,
        &[[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]],
    )
}

/// An outline of radii and heights, from the axis and back to it, turned about y.
fn revolve(outline: &[[f64; 2]]) -> Shape {
    let mut vertices = Vec::new();
    let mut quads = Vec::new();
    for (ring, [radius, height]) in (0..).zip(outline) {
        for sector in 0..SECTORS {
            let angle = TAU * f64::from(sector) / f64::from(SECTORS);
            vertices.push([radius * angle.sin(), *height, radius * angle.cos()]);
            let [here, next] = [sector, (sector + 1) % SECTORS].map(|sector| ring * SECTORS + sector);
            if ring > 0 {
                quads.push([here - SECTORS, next - SECTORS, next, here]);
            }
        }
    }
    from_quads(&vertices, &quads)
}

fn from_quads(vertices: &[[f64; 3]], quads: &[[u32; 4]]) -> Shape {
    let triangles: Vec<[u32; 3]> = quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    Shape::new(vertices, &triangles).expect("the built-in shapes are closed")
}
