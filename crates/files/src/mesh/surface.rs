//! The triangles that have been read so far.

use super::error::MeshError;
use super::polygon;

const MAX_TRIANGLES: usize = 1_000_000;

#[derive(Default)]
pub struct Surface {
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`.
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// Returns its index.
    pub fn add_vertex(&mut self, vertex: [f64; 3]) -> u32 {
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }

    /// Adds a face with any number of corners. One with fewer than three has no area, and adds nothing.
    pub fn add_face(&mut self, corners: &[u32]) -> Result<(), MeshError> {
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
