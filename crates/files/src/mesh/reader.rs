//! Picks the format of a model's file, and reads it a step at a time.

use std::cell::LazyCell;

use sproing_core::solids::Shape;
use sproing_shapes::Mesh;

use super::binary_stl::{BinaryReader, HEADER_BYTES, is_binary_stl};
use super::error::{MeshError, MeshNote};
use super::sheet::Sheet;
use super::text_formats::TextReader;
use super::units::Unit;
use super::{gltf_scene, ply, scenery};
use crate::other_kind::OtherKind;
use crate::size_limit::{MEGABYTE, TooLarge, check_limit};
use crate::text;

/// The most that a model's file may hold.
pub const MAX_BYTES: usize = 64 * MEGABYTE;
/// The thickness that an open surface is given, as a share of its size. It is about that of a cup.
pub const USUAL_WALL: f64 = 0.02;
const STEP_BYTES: usize = MEGABYTE;
/// How much of a file is looked at to tell text from binary.
const SAMPLE_BYTES: usize = 512;
/// Old DOS programs end a text file with it.
const END_OF_FILE: char = '\x1A';

/// Checks the length of a model's file, so that a caller can refuse it without reading it.
pub fn check_size(bytes: u64) -> Result<(), TooLarge> {
    check_limit(bytes, MAX_BYTES)
}

/// Reads a model's file in steps, between which a caller can report progress or give up.
///
/// ```
/// use sproing_files::mesh::Reader;
///
/// let pyramid = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
/// let shape = Reader::new(pyramid.into())?.finish()?.shape;
/// # Ok::<(), sproing_files::mesh::MeshError>(())
/// ```
pub struct Reader {
    format: Format,
    surface: Mesh,
}

/// What a file holds.
#[derive(Debug)]
pub struct Model {
    /// Its surface, closed, in the file's own unit.
    pub mesh: Mesh,
    /// The inside of that.
    pub shape: Shape,
    /// Its longest side in metres, if the file suggests a unit.
    pub metres: Option<f64>,
    /// Whether the file's format has z upwards as a rule, and not y.
    pub is_z_up: bool,
    /// The thickness of the wall that was made of the file's surface, as a share of its size. It is 0 for a solid.
    pub wall: f64,
    /// The size of `mesh` over that of the file's surface, which a wall adds a little to.
    pub growth: f64,
    /// What was mended or left out.
    pub notes: Vec<MeshNote>,
}

enum Format {
    Text(TextReader),
    Binary(BinaryReader),
    /// A library has read all of it at once.
    Whole(Unit),
}

impl Reader {
    /// Takes a whole file, and refuses it at once if its size or header rules it out.
    pub fn new(bytes: Vec<u8>) -> Result<Self, MeshError> {
        Self::with_companion(bytes, None)
    }

    /// The same, with the second file in which a glTF may keep its geometry.
    pub fn with_companion(bytes: Vec<u8>, companion: Option<&[u8]>) -> Result<Self, MeshError> {
        check_size((bytes.len() + companion.map_or(0, <[u8]>::len)) as u64)?;
        if bytes.is_empty() {
            return Err(MeshError::Empty);
        }
        let in_steps = |format| Ok(Self { format, surface: Mesh::default() });
        let gltf = || {
            Ok(Self {
                format: Format::Whole(Unit::Metres(1.0)),
                surface: gltf_scene::read(&bytes, companion)?,
            })
        };
        if ply::is_ply(&bytes) {
            let (surface, unit) = ply::read(&bytes)?;
            Ok(Self { format: Format::Whole(unit), surface })
        } else if gltf_scene::is_glb(&bytes) {
            gltf()
        } else if is_binary(&bytes) {
            in_steps(Format::Binary(binary_reader(bytes)?))
        } else {
            // Names and comments come in any encoding. They are skipped, so damage to them does not matter.
            let (text, _) = text::decode(&bytes);
            if gltf_scene::is_gltf(&text) {
                gltf()
            } else {
                in_steps(Format::Text(TextReader::new(text.into_owned())))
            }
        }
    }

    /// Reads about a megabyte more. Returns the share read, or `None` once all is.
    pub fn step(&mut self) -> Result<Option<f32>, MeshError> {
        match &mut self.format {
            Format::Text(reader) => reader.step(STEP_BYTES, &mut self.surface),
            Format::Binary(reader) => reader.step(STEP_BYTES, &mut self.surface),
            Format::Whole(_) => Ok(None),
        }
    }

    /// Reads whatever is left, and finds the inside of the surface. An open one is given the [`USUAL_WALL`].
    pub fn finish(self) -> Result<Model, MeshError> {
        self.finish_with(|_| None)
    }

    /// The same, with the wall that `choose_wall` asks for once it is told the size that the file suggests. That is a
    /// share of the size, or 0 to take the surface as closed, or `None` to leave it to the reader.
    pub fn finish_with(
        mut self,
        choose_wall: impl FnOnce(Option<f64>) -> Option<f64>,
    ) -> Result<Model, MeshError> {
        while self.step()?.is_some() {}
        let mut notes = Vec::new();
        let unit = match &self.format {
            Format::Text(reader) => {
                reader.finish(&self.surface)?;
                if reader.is_stl() { Unit::OfStl } else { Unit::named_in(reader.text().split(['\n', '\r'])) }
            }
            Format::Binary(reader) => {
                notes.extend(reader.note());
                Unit::OfStl
            }
            Format::Whole(unit) => *unit,
        };
        let mut surface = self.surface;
        Shape::check(&surface.vertices, &surface.triangles)?;
        if let Some(sorted) = scenery::leave_out(&surface) {
            let triangles = surface.triangles.len() - sorted.model.len();
            notes.push(MeshNote::SceneryLeftOut { parts: sorted.scenery_parts, triangles });
            surface.triangles = sorted.model;
        }

        let size = surface.size();
        let metres = unit.metres(size);
        let as_given = Shape::new(&surface.vertices, &surface.triangles);
        let sheet = LazyCell::new(|| Sheet::of(&surface));
        let wall = choose_wall(metres).unwrap_or_else(|| {
            if as_given.is_ok() && !sheet.is_wide_open() {
                return 0.0;
            }
            notes.push(MeshNote::GivenWall);
            USUAL_WALL
        });
        let (mesh, shape) = if wall > 0.0 {
            let mesh = sheet.wall(wall * size);
            // A surface with no area makes no wall, and the first refusal says why.
            let shape = Shape::new(&mesh.vertices, &mesh.triangles)
                .map_err(|error| as_given.err().unwrap_or(error))?;
            (mesh, shape)
        } else {
            drop(sheet);
            (surface, as_given?)
        };
        Ok(Model {
            growth: mesh.size() / size,
            mesh,
            shape,
            metres,
            is_z_up: matches!(unit, Unit::OfStl),
            wall,
            notes,
        })
    }
}

/// A binary file that is no STL is named, if its kind is known.
fn binary_reader(bytes: Vec<u8>) -> Result<BinaryReader, MeshError> {
    let other_kind = OtherKind::of(&bytes);
    BinaryReader::new(bytes).map_err(|error| match (&error, other_kind) {
        (MeshError::OtherFormat | MeshError::BinaryCutOff { .. }, Some(kind)) => MeshError::OtherKind(kind),
        _ => error,
    })
}

/// A binary STL whose count is wrong is still known by its control characters.
fn is_binary(bytes: &[u8]) -> bool {
    if is_binary_stl(bytes, bytes.len() as u64) {
        return true;
    }
    // Zeros at the end may pad a text file, unless they lie where a binary file has its count.
    let unpadded = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let sample_bytes = unpadded.clamp(HEADER_BYTES, SAMPLE_BYTES).min(bytes.len());
    let (sample, _) = text::decode(&bytes[..sample_bytes]);
    sample.contains(|letter: char| letter < ' ' && !letter.is_ascii_whitespace() && letter != END_OF_FILE)
}
