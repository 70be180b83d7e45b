//! A shape's surface with about as many triangles as a canvas can paint in a frame, none too long to bend.

use std::collections::BTreeSet;

use glam::Vec3;

const MOST_TRIANGLES: usize = 2400;
/// As a share of the size.
const LONGEST_EDGE: f32 = 0.15;
/// The cells across the first grid on which vertices are merged. Each further grid is coarser.
const FINEST_GRID: u32 = 48;

/// It is centred on the origin, and has a longest side of 1.
#[derive(Clone, Debug)]
pub struct Skin {
    pub triangles: Vec<[Vec3; 3]>,
}

impl Skin {
    /// The vertices lie between 0 and 1 on every axis, and are stretched to `extent`.
    pub(super) fn of(vertices: &[Vec3], triangles: &[[u32; 3]], extent: Vec3) -> Self {
        let mut vertices = vertices.to_vec();
        let mut triangles = triangles.to_vec();
        let mut across = FINEST_GRID;
        while triangles.len() > MOST_TRIANGLES {
            (vertices, triangles) = cluster_vertices(&vertices, &triangles, across);
            across = across * 3 / 4;
        }
        let place = |corner: u32| (vertices[corner as usize] - 0.5) * extent;
        let mut triangles: Vec<[Vec3; 3]> = triangles.iter().map(|triangle| triangle.map(place)).collect();
        triangles.retain(|&[a, b, c]| (b - a).cross(c - a) != Vec3::ZERO);
        for factor in [4.0, 2.0, 1.0] {
            if let Some(finer) = subdivide(triangles.clone(), factor * LONGEST_EDGE) {
                triangles = finer;
            }
        }
        Self { triangles }
    }
}

/// Halves every edge over `longest`. Returns `None` if that makes too many triangles.
///
/// Whether an edge is halved depends on it alone, so both its triangles agree and no crack opens.
fn subdivide(mut triangles: Vec<[Vec3; 3]>, longest: f32) -> Option<Vec<[Vec3; 3]>> {
    let mut index = 0;
    while let Some(&corners) = triangles.get(index) {
        let lengths = [0, 1, 2].map(|from| corners[from].distance(corners[(from + 1) % 3]));
        let from = (0..3).max_by(|&a, &b| lengths[a].total_cmp(&lengths[b])).unwrap_or(0);
        if lengths[from] > longest {
            let [a, b, c] = [0, 1, 2].map(|turn| corners[(from + turn) % 3]);
            triangles[index] = [a, a.midpoint(b), c];
            triangles.push([a.midpoint(b), b, c]);
        } else {
            index += 1;
        }
        if triangles.len() > MOST_TRIANGLES {
            return None;
        }
    }
    Some(triangles)
}

/// Makes one vertex of all those in each cell of a grid, and drops the triangles that this flattens or repeats.
fn cluster_vertices(vertices: &[Vec3], triangles: &[[u32; 3]], across: u32) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let mut sums = vec![Vec3::ZERO; across.pow(3) as usize];
    let mut counts = vec![0.0_f32; sums.len()];
    let mut seen = BTreeSet::new();
    let mut kept = Vec::new();
    for triangle in triangles {
        let cells = triangle.map(|corner| {
            let vertex = vertices[corner as usize];
            let [x, y, z] = (vertex * across as f32).as_uvec3().to_array().map(|place| place.min(across - 1));
            let cell = (x * across + y) * across + z;
            sums[cell as usize] += vertex;
            counts[cell as usize] += 1.0;
            cell
        });
        let mut sorted = cells;
        sorted.sort_unstable();
        if sorted[0] != sorted[1] && sorted[1] != sorted[2] && seen.insert(sorted) {
            kept.push(cells);
        }
    }
    let means = sums.into_iter().zip(counts).map(|(sum, count)| sum / count.max(1.0)).collect();
    (means, kept)
}
