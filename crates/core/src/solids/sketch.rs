//! What a drawing needs of a solid.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::lattice::Lattice;
use super::shape::Shape;
use super::solid::Solid;

/// Each cube of a lattice is cut into this many tetrahedra.
const TETRAHEDRA_PER_CUBE: usize = 5;

/// A solid's surface and meshes. Lengths are shares of its size.
#[derive(Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sketch {
    /// The triangles of its surface.
    pub skin: Vec<[Vec3; 3]>,
    /// Its meshes, finest first.
    pub levels: Vec<Lattice>,
    /// How each mass of the finest mesh moves in the lowest mode.
    pub fundamental: Vec<Vec3>,
    /// Where it is heard from.
    pub microphone: Vec3,
    /// How many separate pieces the shape fell into, before struts joined them.
    pub parts: usize,
}

impl Sketch {
    /// `solid` must have been made from `shape`.
    pub fn of(shape: &Shape, solid: &Solid) -> Self {
        Self {
            skin: shape.skin.triangles.clone(),
            levels: solid.levels.iter().map(|level| level.lattice.clone()).collect(),
            fundamental: solid.levels[0].shape.clone(),
            microphone: solid.levels[0].microphone.as_vec3(),
            parts: solid.parts(),
        }
    }

    /// Tells the reader what has been made of the file of this name.
    pub fn describe(&self, name: &str) -> String {
        let tetrahedra = TETRAHEDRA_PER_CUBE * self.levels[0].cubes.len();
        let mut text = format!("Filled {name} with {tetrahedra} tetrahedra.");
        if self.parts > 1 {
            text += &format!(" Struts join the {} pieces of the mesh.", self.parts);
        }
        text
    }
}
