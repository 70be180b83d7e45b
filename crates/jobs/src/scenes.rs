//! Makes scenes of solids, ready to play and to draw.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde::{Deserialize, Serialize};
use sproing_core::Patch;
use sproing_core::solids::{Shape, Solid, SolidError};
use sproing_core::sources::Blueprint;
use sproing_core::sources::scene::{PlacedSolid, Sketch};
use sproing_files::mesh::{MATERIALS, SHAPES, Size};

use crate::error::JobError;
use crate::patch_as_json;

/// The first number for the visitor's own models, which come after those of [`SHAPES`].
pub const OWN_SHAPE: usize = SHAPES.len();

/// What one solid of a scene is to be.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SolidSpec {
    /// A place in [`SHAPES`], or the number that a model was given as it was read.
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
    /// One for each solid.
    pub sketches: Vec<Sketch>,
    /// What was asked of the first solid.
    pub first: SolidSpec,
    /// The pitch of the first solid.
    pub pitch_hz: f64,
    /// The first solid as a patch with no name, for the workbench.
    #[serde(with = "patch_as_json")]
    pub patch: Patch,
    /// What was mended or left out, if a model's file was read for it.
    pub notes: Vec<String>,
}

impl BuiltScene {
    /// Tells the visitor what became of the file of this name.
    pub fn describe_file(&self, name: &str) -> String {
        let sentences = [self.sketches[0].describe(name)].into_iter().chain(self.notes.iter().cloned());
        sentences.collect::<Vec<_>>().join(" ")
    }
}

/// Keeps the meshes of each shape. Filling a shape is slow, and most times only its material or size changes.
#[derive(Default)]
pub struct SceneBuilder {
    by_number: BTreeMap<usize, FilledShape>,
}

struct FilledShape {
    shape: Shape,
    /// Of any material and size.
    solid: Solid,
}

impl FilledShape {
    fn new(shape: Shape) -> Result<Self, SolidError> {
        let (_, any_material) = MATERIALS[0];
        Ok(Self { solid: Solid::new(&shape, any_material, 1.0)?, shape })
    }
}

impl SceneBuilder {
    /// Fills a shape, which from now on has this number: [`OWN_SHAPE`] or above.
    ///
    /// # Errors
    /// If it cannot be filled. The one before it then stays.
    pub fn set_own_shape(&mut self, number: usize, shape: Shape) -> Result<(), SolidError> {
        self.by_number.insert(number, FilledShape::new(shape)?);
        Ok(())
    }

    /// A scene of these solids.
    ///
    /// # Errors
    /// If there are none, if one cannot have the size that is asked for, or if its shape has not been set.
    pub fn build(&mut self, specs: &[SolidSpec]) -> Result<BuiltScene, JobError> {
        let &first = specs.first().ok_or(JobError::EmptyScene)?;
        let mut solids = Vec::new();
        let mut sketches = Vec::new();
        for spec in specs {
            let filled = self.find_or_fill(spec.shape)?;
            let (_, material) = MATERIALS[spec.material];
            let (solid, _) = spec.size.cast(&filled.solid, material)?;
            sketches.push(Sketch::of(&filled.shape, &solid));
            solids.push(PlacedSolid { solid, position: spec.position });
        }
        let pitch_hz = solids[0].solid.pitch_hz();
        let patch = solids[0].solid.patch("");
        Ok(BuiltScene {
            blueprint: Blueprint::scene(solids),
            sketches,
            first,
            pitch_hz,
            patch,
            notes: Vec::new(),
        })
    }

    fn find_or_fill(&mut self, number: usize) -> Result<&FilledShape, JobError> {
        Ok(match self.by_number.entry(number) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let (_, make_shape) = SHAPES.get(number).ok_or(JobError::ModelGone)?;
                unknown.insert(FilledShape::new(make_shape())?)
            }
        })
    }
}
