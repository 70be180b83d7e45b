//! A surface of triangles.

use glam::DVec3;

/// A surface of triangles, in any unit of length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, anticlockwise from outside if the surface is a tidy one.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Where a triangle's corners are.
    pub fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|corner| self.vertices[corner as usize].into())
    }

    /// The lowest and the highest corner of the box round its triangles.
    pub fn bounds(&self) -> [DVec3; 2] {
        let corners = self.triangles.iter().flat_map(|&triangle| self.corners(triangle));
        corners.fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)])
    }

    /// The longest side of that box.
    pub fn size(&self) -> f64 {
        let [low, high] = self.bounds();
        (high - low).max_element()
    }

    /// The same surface with each vertex moved.
    pub fn map(&self, change: impl Fn(DVec3) -> DVec3) -> Self {
        let vertices = self.vertices.iter().map(|&vertex| change(vertex.into()).into()).collect();
        Self { vertices, triangles: self.triangles.clone() }
    }

    /// The same surface round the origin, with a size of 1.
    pub fn normalised(&self) -> Self {
        let [low, high] = self.bounds();
        self.map(|vertex| (vertex - low.midpoint(high)) / (high - low).max_element())
    }

    /// Adds another surface. Where the two overlap, they are one solid.
    pub fn join(mut self, other: &Self) -> Self {
        let first = self.vertices.len() as u32;
        self.vertices.extend(&other.vertices);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        self
    }

    /// Its triangles, with one index for all the vertices in one place. An STL file repeats a vertex for each face.
    pub fn welded_triangles(&self) -> Vec<[u32; 3]> {
        // Adding zero makes -0 into 0.
        let place = |vertex: &[f64; 3]| vertex.map(|coordinate| (coordinate + 0.0).to_bits());
        let mut by_place: Vec<([u64; 3], u32)> = self.vertices.iter().map(place).zip(0..).collect();
        by_place.sort_unstable();
        let mut welded = vec![0; self.vertices.len()];
        for together in by_place.chunk_by(|a, b| a.0 == b.0) {
            for &(_, vertex) in together {
                welded[vertex as usize] = together[0].1;
            }
        }
        self.triangles.iter().map(|triangle| triangle.map(|corner| welded[corner as usize])).collect()
    }

    /// Adds a face with four corners.
    pub fn add_quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.triangles.extend([[a, b, c], [a, c, d]]);
    }
}
