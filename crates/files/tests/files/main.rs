//! The readers and writers. Expected values come from the formats' definitions and from other libraries.

mod gltf_and_ply;
mod kinds;
mod links;
mod meshes;
mod midi;
mod open_surfaces;
mod patches;
mod performances;
mod released;
mod renders;
mod scala;
mod schema;

/// One of the small files that once went wrong.
fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/samples/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
