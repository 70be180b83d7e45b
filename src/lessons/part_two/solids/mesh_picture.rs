//! The lattice inside a solid, and how it and the skin move with each other.

use glam::Vec3;
use sproing_core::sources::scene::{Blend, Lattice};
use sproing_shapes::Skin;

use super::camera::Camera;
use super::motion::Motion;
use crate::diagram::{Ink, Pen};

/// The mesh has so many degrees of faintness, from far to near.
const MESH_LAYERS: usize = 5;

pub struct MeshPicture {
    pub lattice: Lattice,
    /// How each vertex of the skin moves with the masses.
    pub skin_blends: Vec<Blend>,
    /// How each mass moves with the skin, which is as its nearest vertex does.
    pub mass_blends: Vec<[(usize, f32); 1]>,
}

impl MeshPicture {
    pub fn new(lattice: &Lattice, skin: &Skin) -> Self {
        Self {
            lattice: lattice.clone(),
            skin_blends: skin.vertices.iter().map(|&vertex| lattice.blend(vertex)).collect(),
            mass_blends: lattice
                .positions
                .iter()
                .map(|at| [(skin.nearest_vertex(at.as_vec3()), 1.0)])
                .collect(),
        }
    }

    /// Its first `cubes`.
    pub fn draw(&self, pen: &Pen, camera: &Camera, motion: &Motion, cubes: usize) {
        let lattice = &self.lattice;
        // Masses are numbered as their cubes come.
        let masses = lattice.cubes[..cubes].as_flattened().iter().fold(0, |most, mass| most.max(mass + 1));
        let project = |mass: usize| {
            camera.project(
                lattice.positions[mass].as_vec3() + motion.displacements.get(mass).unwrap_or(&Vec3::ZERO),
            )
        };
        let seen: Vec<Vec3> = (0..masses).map(project).collect();
        let far = seen.iter().map(|place| place.z).fold(f32::MAX, f32::min);
        let near = seen.iter().map(|place| place.z).fold(f32::MIN, f32::max);
        let layer_of = |z: f32| ((MESH_LAYERS as f32 - 0.01) * (z - far) / (near - far)) as usize;

        for layer in 0..MESH_LAYERS {
            let nearness = layer as f32 / (MESH_LAYERS - 1) as f32;
            let mut springs = Vec::new();
            for &([from, to], _) in &lattice.springs {
                if let (Some(from), Some(to)) = (seen.get(from), seen.get(to))
                    && layer_of((from.z + to.z) / 2.0) == layer
                {
                    springs.push([from.truncate(), to.truncate()]);
                }
            }
            let paint = Ink::Spring.faded(0.16 + 0.7 * nearness * nearness);
            pen.lines(springs.iter().map(|ends| &ends[..]), 0.7 + 0.7 * nearness, paint);

            let radius = camera.scale * (0.008 + 0.006 * nearness);
            for (mass, place) in seen.iter().enumerate().filter(|(_, place)| layer_of(place.z) == layer) {
                let glow = motion.glows.get(mass).map_or(0.0, |glow| glow.max(0.0));
                pen.disc(place.truncate(), radius * (1.0 + 1.6 * glow), Ink::Force.faded(0.6 * glow));
                pen.disc(place.truncate(), radius, Ink::Mass.faded(0.35 + 0.65 * nearness));
            }
        }
    }
}
