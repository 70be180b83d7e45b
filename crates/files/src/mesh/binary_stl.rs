//! Binary STL: 80 bytes of anything, a count, and for each triangle a normal, three corners and two spare bytes.
//!
//! The reader is our own because `stl_io` 0.11 finds no triangles in a file whose count was left at zero, takes a
//! header that starts with a line such as "solid name" for text, and says of a file that is cut off only "failed to
//! fill whole buffer".

use sproing_shapes::Mesh;

use super::error::{MeshError, MeshNote};
use super::surface::{Surface, check_triangle_count};

/// With the count.
pub const HEADER_BYTES: usize = 84;
const TRIANGLE_BYTES: usize = 50;
const VECTOR_BYTES: usize = 12;
/// A count above this is more likely another format's bytes than a model that was cut off.
const MOST_BELIEVABLE_COUNT: u32 = 100_000_000;
/// Letters and other stray bytes mostly make floats that are greater than this.
const FARTHEST_COORDINATE: f64 = 1e7;
/// How files start that people mistake for models: glTF, 3MF and other zips, PLY, FBX, PNG, JPEG, MIDI and WAV.
const OTHER_SIGNATURES: [&[u8]; 8] =
    [b"glTF", b"PK\x03\x04", b"ply", b"Kaydara", b"\x89PNG", b"\xFF\xD8", b"MThd", b"RIFF"];

fn stated_count(bytes: &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(..HEADER_BYTES)?.last_chunk()?))
}

/// Whether a file is as long as its header says. That is the only sure sign, since some programs begin the header
/// with "solid", as text does.
pub fn is_binary_stl(start: &[u8], length: u64) -> bool {
    stated_count(start)
        .is_some_and(|count| HEADER_BYTES as u64 + TRIANGLE_BYTES as u64 * u64::from(count) == length)
}

pub struct BinaryReader {
    /// Without any padding after the last triangle.
    bytes: Vec<u8>,
    /// How many of them have been read.
    done: usize,
}

impl BinaryReader {
    pub fn new(mut bytes: Vec<u8>) -> Result<Self, MeshError> {
        let count = triangle_count(&bytes)?;
        check_triangle_count(count)?;
        bytes.truncate(HEADER_BYTES + TRIANGLE_BYTES * count);
        Ok(Self { bytes, done: HEADER_BYTES })
    }

    /// Says so if the header's count was wrong.
    pub fn note(&self) -> Option<MeshNote> {
        let stated = stated_count(&self.bytes)? as usize;
        let found = (self.bytes.len() - HEADER_BYTES) / TRIANGLE_BYTES;
        (1..found).contains(&stated).then_some(MeshNote::CountTooSmall { stated, found })
    }

    /// Reads the triangles in the next `step_bytes`. Returns the share read, or `None` once all is.
    pub fn step(&mut self, step_bytes: usize, surface: &mut Mesh) -> Result<Option<f32>, MeshError> {
        let records = self.bytes[self.done..].chunks_exact(TRIANGLE_BYTES);
        for record in records.take(step_bytes / TRIANGLE_BYTES) {
            let corners = corners(record);
            if !corners.as_flattened().iter().all(|coordinate| coordinate.is_finite()) {
                return Err(MeshError::BadTriangle(surface.triangles.len() + 1));
            }
            let triangle = corners.map(|corner| surface.add_vertex(corner));
            surface.triangles.push(triangle);
            self.done += TRIANGLE_BYTES;
        }
        Ok((self.done < self.bytes.len()).then(|| self.done as f32 / self.bytes.len() as f32))
    }
}

fn triangle_count(bytes: &[u8]) -> Result<usize, MeshError> {
    let stated = stated_count(bytes).ok_or(MeshError::OtherFormat)?;
    let has_other_signature = OTHER_SIGNATURES.iter().any(|signature| bytes.starts_with(signature));
    if has_other_signature && !is_binary_stl(bytes, bytes.len() as u64) {
        return Err(MeshError::OtherFormat);
    }
    let body_bytes = bytes.len() - HEADER_BYTES;
    let found = body_bytes / TRIANGLE_BYTES;
    match stated {
        // A program that writes as it goes may never fill in the count.
        0 | u32::MAX if body_bytes.is_multiple_of(TRIANGLE_BYTES) => Ok(found),
        _ if stated as usize <= found => {
            let uncounted = bytes[HEADER_BYTES..].chunks_exact(TRIANGLE_BYTES).skip(stated as usize);
            Ok(stated as usize + uncounted.take_while(|record| looks_like_triangle(record)).count())
        }
        ..=MOST_BELIEVABLE_COUNT => Err(MeshError::BinaryCutOff { stated, found }),
        _ => Err(MeshError::OtherFormat),
    }
}

/// Whether bytes past the counted triangles are another one, and not padding or a program's signature.
fn looks_like_triangle(record: &[u8]) -> bool {
    let [a, b, c] = corners(record);
    let is_text = record.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    let is_in_reach =
        [a, b, c].as_flattened().iter().all(|coordinate| coordinate.abs() < FARTHEST_COORDINATE);
    is_in_reach && !is_text && !(a == b && b == c)
}

/// A record's first vector is the normal, which the order of the corners also gives.
fn corners(record: &[u8]) -> [[f64; 3]; 3] {
    [1, 2, 3].map(|place| vector(&record[place * VECTOR_BYTES..]))
}

/// The first three floats of these bytes.
fn vector(bytes: &[u8]) -> [f64; 3] {
    let (floats, _) = bytes.as_chunks::<4>();
    [0, 1, 2].map(|axis| f32::from_le_bytes(floats[axis]).into())
}
