//! Makes solids for the page, and keeps their meshes, since only the material or the size changes most times.

use serde::{Deserialize, Serialize};
use sproing_core::Program;
use sproing_core::host::{Sketch, Stage};
use sproing_core::solids::{Shape, Solid};
use sproing_files::mesh::{MATERIALS, SHAPES, Size};

use crate::{Reply, Wire};

/// The number of the model last read, after those of [`SHAPES`].
pub const OWN_SHAPE: usize = SHAPES.len();

/// Shapes and materials go by their places in [`SHAPES`] and [`MATERIALS`].
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub shape: usize,
    pub material: usize,
    pub size: Size,
    pub position: [f32; 3],
}

/// A scene for a rack, a drawing of each thing in it, and the first as a patch.
#[derive(Serialize, Deserialize)]
pub struct Staged {
    pub stage: Vec<u8>,
    pub sketches: Vec<Sketch>,
    pub first: Thing,
    pub patch: Wire,
    pub program: Program,
}

#[derive(Default)]
pub struct Foundry {
    moulds: [Option<(Shape, Solid)>; OWN_SHAPE + 1],
}

impl Foundry {
    pub fn keep(&mut self, number: usize, shape: Shape) -> Result<(), String> {
        let solid = Solid::new(&shape, MATERIALS[0].1, 1.0).map_err(|error| error.to_string())?;
        self.moulds[number] = Some((shape, solid));
        Ok(())
    }

    pub fn stage(&mut self, things: &[Thing]) -> Result<Reply, String> {
        let (mut solids, mut sketches) = (Vec::new(), Vec::new());
        for thing in things {
            if let Some((_, shape)) = SHAPES.get(thing.shape).filter(|_| self.moulds[thing.shape].is_none()) {
                self.keep(thing.shape, shape())?;
            }
            let (shape, mould) =
                self.moulds[thing.shape].as_ref().ok_or("the model is gone; open it again")?;
            let (solid, _) = thing.size.cast(mould, MATERIALS[thing.material].1)?;
            sketches.push(Sketch::of(shape, &solid));
            solids.push((solid, thing.position));
        }
        let patch = solids.first().ok_or("there is nothing to make")?.0.patch("");
        let program = sproing_core::compile(&patch).map_err(crate::cause)?;
        let (stage, first) = (Stage::encode(solids), things[0]);
        Ok(Reply::Staged(Box::new(Staged { stage, sketches, first, patch: (&patch).into(), program })))
    }
}
