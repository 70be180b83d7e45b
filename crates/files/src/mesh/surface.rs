//! Adds to a mesh as its file is read, within the limit on triangles.

use sproing_shapes::Mesh;

use super::error::MeshError;
use super::polygon;

const MAX_TRIANGLES: usize = 1_000_000;

pub trait Surface {
    /// Returns its index.
    fn add_vertex(&mut self, vertex: [f64; 3]) -> u32;

    /// Adds a face with any number of corners. One with fewer than three has no area, and adds nothing.
    fn add_face(&mut self, corners: &[u32]) -> Result<(), MeshError>;
}

impl Surface for Mesh {
    fn add_vertex(&mut self, vertex: [f64; 3]) -> u32 {
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }

    fn add_face(&mut self, corners: &[u32]) -> Result<(), MeshError> {
        check_triangle_count(self.triangles.len() + corners.len().saturating_sub(2))?;
        polygon::triangulate(corners, &self.vertices, &mut self.triangles);
        Ok(())
    }
}

pub fn check_triangle_count(count: usize) -> Result<(), MeshError> {
    if count > MAX_TRIANGLES {
        return Err(MeshError::TooManyTriangles);
    }
    Ok(())
}

/// Each side of each triangle, as its two corners in order and the triangle's index. Sides that are one edge come together.
pub fn sorted_sides(triangles: &[[u32; 3]]) -> Vec<([u32; 2], u32)> {
    let mut sides = Vec::with_capacity(3 * triangles.len());
    for (index, &[a, b, c]) in (0..).zip(triangles) {
        sides.extend([[a, b], [b, c], [c, a]].map(|[from, to]| ([from.min(to), from.max(to)], index)));
    }
    sides.sort_unstable();
    sides
}
