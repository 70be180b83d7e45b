//! Picks the format of a model's file, and reads it a step at a time.

use sproing_core::solids::Shape;

use super::binary_stl::{BinaryReader, HEADER_BYTES, is_binary_stl};
use super::error::{MeshError, MeshNote};
use super::scenery;
use super::surface::Surface;
use super::text_formats::TextReader;
use crate::other_kind::OtherKind;
use crate::size_limit::{MEGABYTE, TooLarge, check_limit};
use crate::text;

/// The most that a model's file may hold.
pub const MAX_BYTES: usize = 64 * MEGABYTE;
const STEP_BYTES: usize = MEGABYTE;
/// How much of a file is looked at to tell text from binary.
const SAMPLE_BYTES: usize = 512;
/// Old DOS programs end a text file with it.
const END_OF_FILE: char = '\x1A';

/// Checks the length of a model's file, so that a caller can refuse it without reading it.
pub fn check_size(bytes: u64) -> Result<(), TooLarge> {
    check_limit(bytes, MAX_BYTES)
}

/// Reads an OBJ or STL file in steps, between which a caller can report progress or give up.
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
    surface: Surface,
}

/// What a file holds.
#[derive(Debug)]
pub struct Model {
    /// The inside of its surface.
    pub shape: Shape,
    /// What was mended or left out.
    pub notes: Vec<MeshNote>,
}

enum Format {
    Text(TextReader),
    Binary(BinaryReader),
}

impl Reader {
    /// Takes a whole file, and refuses it at once if its size or header rules it out.
    pub fn new(bytes: Vec<u8>) -> Result<Self, MeshError> {
        check_size(bytes.len() as u64)?;
        if bytes.is_empty() {
            return Err(MeshError::Empty);
        }
        let format = if is_binary(&bytes) {
            Format::Binary(binary_reader(bytes)?)
        } else {
            // Names and comments come in any encoding. They are skipped, so damage to them does not matter.
            let (text, _) = text::decode(&bytes);
            Format::Text(TextReader::new(text.into_owned()))
        };
        Ok(Self { format, surface: Surface::default() })
    }

    /// Reads about a megabyte more. Returns the share read, or `None` once all is.
    pub fn step(&mut self) -> Result<Option<f32>, MeshError> {
        match &mut self.format {
            Format::Text(reader) => reader.step(STEP_BYTES, &mut self.surface),
            Format::Binary(reader) => reader.step(STEP_BYTES, &mut self.surface),
        }
    }

    /// Reads whatever is left, and finds the inside of the surface.
    pub fn finish(mut self) -> Result<Model, MeshError> {
        while self.step()?.is_some() {}
        let mut notes = Vec::new();
        match &self.format {
            Format::Text(reader) => reader.finish(&self.surface)?,
            Format::Binary(reader) => notes.extend(reader.note()),
        }
        if let Some(sorted) = scenery::leave_out(&self.surface) {
            let triangles = self.surface.triangles.len() - sorted.model.len();
            notes.push(MeshNote::SceneryLeftOut { parts: sorted.scenery_parts, triangles });
            self.surface.triangles = sorted.model;
        }
        Ok(Model { shape: Shape::new(&self.surface.vertices, &self.surface.triangles)?, notes })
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
