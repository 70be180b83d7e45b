//! Makes scenes of the built-in objects, ready to play and to draw.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde::{Deserialize, Serialize};
use sproing_core::Patch;
use sproing_core::solids::{Material, Shape, Solid};
use sproing_core::sources::Blueprint;
use sproing_core::sources::scene::{Lattice, PlacedSolid};
use sproing_files::mesh::{MATERIALS, Size};
use sproing_shapes::OBJECTS;

use crate::error::JobError;
use crate::patch_as_json;

/// What one solid of a scene is to be.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SolidSpec {
    /// A place in [`OBJECTS`].
    pub shape: usize,
    /// A place in [`MATERIALS`].
    pub material: usize,
    /// Its length, or the pitch that sets it.
    pub size: Size,
    /// Where it stands, in metres.
    pub position: [f32; 3],
}

/// A scene, and what the page needs to draw it.
#[derive(Serialize, Deserialize)]
pub struct BuiltScene {
    /// What an engine plays.
    pub blueprint: Blueprint,
    /// The meshes of each solid, finest first.
    pub lattices: Vec<Vec<Lattice>>,
    /// The pitch of the first solid.
    pub pitch_hz: f64,
    /// The first solid as a patch with no name, for the workbench.
    #[serde(with = "patch_as_json")]
    pub patch: Patch,
}

/// Keeps the meshes of each shape. Filling a shape is slow, and a scene may have it in several materials and sizes.
#[derive(Default)]
pub struct SceneBuilder {
    by_number: BTreeMap<usize, Solid>,
}

impl SceneBuilder {
    /// A scene of these solids.
    ///
    /// # Errors
    /// If there are none, or if one cannot have the size that is asked for.
    pub fn build(&mut self, specs: &[SolidSpec]) -> Result<BuiltScene, JobError> {
        let mut solids = Vec::new();
        for spec in specs {
            let (_, material) = MATERIALS[spec.material];
            solids.push(PlacedSolid {
                solid: spec.size.cast(self.fill(spec.shape)?, material)?,
                position: spec.position,
            });
        }
        let first = &solids.first().ok_or(JobError::EmptyScene)?.solid;
        Ok(BuiltScene {
            lattices: solids.iter().map(|placed| placed.solid.lattices().cloned().collect()).collect(),
            pitch_hz: first.pitch_hz(),
            patch: first.patch(""),
            blueprint: Blueprint::scene(solids),
        })
    }

    /// A built-in object, in any material and size.
    ///
    /// # Errors
    /// If none has this number.
    pub fn fill(&mut self, number: usize) -> Result<&Solid, JobError> {
        Ok(match self.by_number.entry(number) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let mesh = (OBJECTS.get(number).ok_or(JobError::EmptyScene)?.mesh)();
                unknown.insert(Solid::new(
                    &Shape::new(&mesh.vertices, &mesh.triangles)?,
                    Material::BRONZE,
                    1.0,
                )?)
            }
        })
    }
}
