//! OBJ and STL files, told apart by what they hold. Only their surfaces are read.
//!
//! The module also has the shapes, materials and sizes that the page and the command offer for a solid.

mod binary_stl;
mod choices;
mod error;
mod polygon;
mod reader;
mod scenery;
mod surface;
mod text_formats;

pub(crate) use self::binary_stl::is_binary_stl;
pub use self::choices::{MATERIALS, SHAPES, Size};
pub use self::error::{MeshError, MeshNote};
pub use self::reader::{MAX_BYTES, Model, Reader, check_size};
pub(crate) use self::text_formats::has_keyword;
