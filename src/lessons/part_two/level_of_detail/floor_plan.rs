//! An object as it looks from above, in units of its size.

use glam::{Vec2, Vec3, vec2};
use sproing_core::sources::scene::Lattice;
use sproing_shapes::Mesh;

pub struct FloorPlan {
    /// The faces of its surface that look upwards.
    pub faces: Vec<[Vec2; 3]>,
    /// Its mesh at each level of detail.
    pub meshes: Vec<MeshPlan>,
}

pub struct MeshPlan {
    pub tetrahedra: usize,
    /// Springs that lie over each other make one line.
    pub lines: Vec<[Vec2; 2]>,
}

fn from_above(point: Vec3) -> Vec2 {
    vec2(point.x, point.z)
}

impl FloorPlan {
    pub fn of(surface: &Mesh, lattices: &[Lattice]) -> Self {
        let surface = surface.normalised();
        let faces =
            surface.triangles.iter().map(|&face| surface.corners(face).map(|at| from_above(at.as_vec3())));
        Self {
            faces: faces.filter(|&[a, b, c]| (b - a).perp_dot(c - a) < -1e-6).collect(),
            meshes: lattices.iter().map(MeshPlan::of).collect(),
        }
    }
}

impl MeshPlan {
    fn of(lattice: &Lattice) -> Self {
        let mut lines = Vec::new();
        for (ends, _) in &lattice.springs {
            let [from, to] = ends.map(|end| from_above(lattice.positions[end].as_vec3()));
            if from != to && !lines.contains(&[from, to]) && !lines.contains(&[to, from]) {
                lines.push([from, to]);
            }
        }
        Self { tetrahedra: 5 * lattice.cubes.len(), lines }
    }
}
