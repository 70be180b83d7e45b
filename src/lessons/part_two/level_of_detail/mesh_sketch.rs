//! The outside of an object's mesh, as it is seen from in front and above. Lengths are in units of the object's size.

use glam::{Vec2, Vec3, vec2};
use sproing_core::sources::scene::Lattice;

pub struct MeshSketch {
    pub tetrahedra: usize,
    /// The edges of the faces that look toward the reader.
    pub lines: Vec<[Vec2; 2]>,
}

/// Where a point of an object appears, from the object's middle, with y downwards.
pub fn seen(point: Vec3) -> Vec2 {
    vec2(0.9 * point.x - 0.42 * point.z, -0.9 * point.y + 0.17 * point.x + 0.37 * point.z)
}

impl MeshSketch {
    pub fn of(lattice: &Lattice) -> Self {
        let mut lines = Vec::new();
        for face in &lattice.faces {
            let [a, b, c] = face.map(|corner| seen(lattice.positions[corner].as_vec3()));
            if (b - a).perp_dot(c - a) < 0.0 {
                for [from, to] in [[a, b], [b, c], [c, a]] {
                    if !lines.contains(&[to, from]) {
                        lines.push([from, to]);
                    }
                }
            }
        }
        Self { tetrahedra: 5 * lattice.cubes.len(), lines }
    }
}
