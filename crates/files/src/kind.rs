//! Tells which reader a file is for.

use crate::{mesh, midi};

const MESH_ENDINGS: &[&str] = &[".obj", ".stl", ".glb", ".gltf", ".ply"];
const MIDI_ENDINGS: &[&str] = &[".mid", ".midi", ".kar", ".rmi"];
const SOUND_ENDINGS: &[&str] =
    &[".wav", ".mp3", ".flac", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".aif", ".aiff"];
const MESH_COLOURS_ENDINGS: &[&str] = &[".mtl", ".png", ".jpg", ".jpeg", ".tga", ".bmp"];

/// What a file is meant to be. Whether it is a sound one is for its reader to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// An OBJ, STL, glTF or PLY model, for [`mesh::Reader`].
    Mesh,
    /// The materials or a texture that often come with a model. Nothing reads them.
    MeshColours,
    /// The `.bin` file in which a glTF may keep its geometry.
    MeshCompanion,
    /// A Standard MIDI File, for [`midi::read`].
    Midi,
    /// A Scala scale, for [`read_scale`](crate::scala::read_scale).
    Scale,
    /// A Scala keyboard map, for [`read_keyboard`](crate::scala::read_keyboard).
    KeyboardMap,
    /// A recording, to be played into an instrument.
    Sound,
    /// Anything else, for [`patch::read`](crate::patch::read).
    Patch,
}

impl FileKind {
    /// How much of a file's start [`FileKind::of`] needs.
    pub const START_BYTES: usize = midi::HEADER_SEARCH_BYTES;

    /// Judges a file by its name, its first [`Self::START_BYTES`] or more, and its whole length.
    ///
    /// Give an empty name to judge by contents alone, or no bytes to judge by the name alone.
    ///
    /// ```
    /// use sproing_files::FileKind;
    ///
    /// assert_eq!(FileKind::of("Teapot.OBJ", &[], 0), FileKind::Mesh);
    /// assert_eq!(FileKind::of("download", b"MThd\0\0\0\x06", 8), FileKind::Midi);
    /// ```
    pub fn of(name: &str, start: &[u8], length: u64) -> Self {
        let name = name.to_ascii_lowercase();
        let is_named = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        let start = &start[..start.len().min(Self::START_BYTES)];

        // An OBJ or STL has no signature, so its name is the best sign. A MIDI header is a surer one than a model's
        // keywords, and either counts for more than any other name.
        if is_named(MESH_ENDINGS) || mesh::has_signature(start) {
            Self::Mesh
        } else if midi::has_header(start) {
            Self::Midi
        } else if is_named(&[".scl"]) {
            Self::Scale
        } else if is_named(&[".kbm"]) {
            Self::KeyboardMap
        } else if is_named(SOUND_ENDINGS) || infer::is_audio(start) {
            Self::Sound
        } else if mesh::is_binary_stl(start, length) || mesh::has_keyword(start) {
            Self::Mesh
        } else if is_named(MIDI_ENDINGS) {
            Self::Midi
        } else if is_named(MESH_COLOURS_ENDINGS) {
            Self::MeshColours
        } else if is_named(&[".bin"]) {
            Self::MeshCompanion
        } else {
            Self::Patch
        }
    }
}
