//! What can be wrong with a model's file.

use sproing_core::excerpt::excerpt;
use sproing_core::solids::SolidError;

use crate::other_kind::OtherKind;
use crate::plural::count;
use crate::size_limit::TooLarge;

/// Why a file gives no shape. Lines and triangles count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MeshError {
    /// It is over [`MAX_BYTES`](super::MAX_BYTES).
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// It would take too long to fill.
    #[error("it has more than the limit of 1,000,000 triangles")]
    TooManyTriangles,
    /// It has no bytes.
    #[error("it is empty")]
    Empty,
    /// It is binary, and not an STL.
    #[error("it is not an OBJ or STL file, nor a glTF or PLY; export the model as one of those")]
    OtherFormat,
    /// It is of some other kind that is known.
    #[error("it is {0}, not an OBJ or STL file, nor a glTF or PLY; export the model as one of those")]
    OtherKind(OtherKind),
    /// It is text, with none of either format's vertices.
    #[error("it has no faces and no vertices, so it may not be an OBJ or STL file, nor a glTF or PLY")]
    NoVertices,
    /// A binary STL is shorter than its header says.
    #[error("it is cut off: it should hold {stated} triangles, and holds {found}")]
    BinaryCutOff {
        /// The triangles that the header counts.
        stated: u32,
        /// Those that there is room for.
        found: usize,
    },
    /// A coordinate in this triangle of a binary STL is not finite.
    #[error("bad number in triangle {0}")]
    BadTriangle(usize),
    /// A text STL ends on this line, inside a facet.
    #[error("it is cut off in the middle of a face on line {0}")]
    TextCutOff(usize),
    /// A face has an index that is not a whole number.
    #[error("bad number on line {line}: \"{index}\" is not the index of a vertex")]
    BadIndex {
        /// As the file writes it.
        index: String,
        /// The face's line.
        line: usize,
    },
    /// On this line, a coordinate is not a finite number.
    #[error("bad number on line {0}")]
    BadNumber(usize),
    /// The vertex on this line has too few coordinates.
    #[error("a vertex needs three numbers on line {0}")]
    ShortVertex(usize),
    /// A face has an index that no vertex has.
    #[error("a face uses vertex {index}, which is missing, on line {line}")]
    MissingVertex {
        /// As the file writes it.
        index: String,
        /// The line of the first such face.
        line: usize,
    },
    /// A glTF or PLY file breaks the rules of its format.
    #[error("it is a damaged {format} file: {cause}")]
    Damaged {
        /// The format's name.
        format: &'static str,
        /// What is wrong.
        cause: String,
    },
    /// A glTF file keeps its geometry in the file of this name.
    #[error("its shape is in a second file, {}; open the two together, or export the model as GLB", excerpt(.0))]
    NeedsCompanion(String),
    /// A glTF file's geometry is packed by an extension.
    #[error("its shape is compressed; export it again without Draco or meshopt")]
    Compressed,
    /// A PLY file has no faces.
    #[error("it has no faces, only a cloud of points; have the scanner's program make a mesh of them")]
    OnlyPoints,
    /// The file is sound, but its faces enclose nothing.
    #[error(transparent)]
    Shape(#[from] SolidError),
}

/// Something that was mended or left out in a file that still gives a shape. Its message is a whole sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MeshNote {
    /// A binary STL has more triangles than it says.
    #[error("The header counts {}, but there are {found}, and all are used.", count(*.stated, "triangle"))]
    CountTooSmall {
        /// What the header says.
        stated: usize,
        /// What the file holds.
        found: usize,
    },
    /// Parts that are not the model were left out.
    #[error(
        "Left out as a floor or a stray bit: {} ({}).",
        count(*.parts, "separate part"),
        count(*.triangles, "triangle")
    )]
    SceneryLeftOut {
        /// How many.
        parts: usize,
        /// Their triangles in all.
        triangles: usize,
    },
    /// The surface encloses nothing, and no wall was asked for.
    #[error("Its surface is open, so it has been given a thin wall.")]
    GivenWall,
}
