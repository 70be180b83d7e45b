//! What is asked about a visitor's own model, and what comes back. The work itself is in the solver's module.

use serde::{Deserialize, Serialize};
use sproing_core::Patch;
use sproing_shapes::Vibrations;

use crate::patch_as_json;

/// How to open a model, whose file is sent along.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ModelOrder {
    /// How many of the last bytes are a second file, in which a glTF keeps its geometry.
    pub companion_bytes: Option<usize>,
    /// As for [`Reader::finish_with`](sproing_files::mesh::Reader::finish_with).
    pub wall: Option<f64>,
    /// Whether to make a patch of its lattice, for the workbench, instead of finding its true modes.
    pub wants_patch: bool,
}

/// A model's true modes, and what its file says of it.
#[derive(Serialize, Deserialize)]
pub struct SolvedModel {
    /// The first are rough, and have no estimate of their error.
    pub vibrations: Vibrations,
    /// Whether nothing better is to come.
    pub is_final: bool,
    /// Its longest side, if the file suggests one.
    pub metres: Option<f64>,
    /// Whether z is likely to be upwards.
    pub is_z_up: bool,
    /// The thickness of its wall as a share of its size, or 0 for a solid.
    pub wall: f64,
    /// Sentences on what was mended or left out, and on how far to trust it.
    pub notes: Vec<String>,
}

/// A model filled with tetrahedra, for the workbench.
#[derive(Serialize, Deserialize)]
pub struct FilledModel {
    /// It has no name.
    #[serde(with = "patch_as_json")]
    pub patch: Patch,
    /// Sentences on what was made of it.
    pub notes: Vec<String>,
}
