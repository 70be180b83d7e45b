//! OBJ, STL, glTF and PLY files, told apart by what they hold. Only their surfaces are read.
//!
//! The module also has the materials and sizes that the page and the command offer for a solid.

mod binary_stl;
mod choices;
mod error;
mod gltf_scene;
mod ply;
mod polygon;
mod reader;
mod scenery;
mod sheet;
mod surface;
mod text_formats;
mod units;

pub(crate) use self::binary_stl::is_binary_stl;
pub use self::choices::{MATERIALS, Size, material_named};
pub use self::error::{MeshError, MeshNote};
pub use self::reader::{MAX_BYTES, Model, Reader, USUAL_WALL, check_size};
pub(crate) use self::text_formats::has_keyword;

/// Whether a file starts as only a GLB or a PLY does.
pub(crate) fn has_signature(start: &[u8]) -> bool {
    gltf_scene::is_glb(start) || ply::is_ply(start)
}
