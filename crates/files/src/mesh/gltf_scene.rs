//! glTF, as JSON or as one binary GLB file. Every mesh in its scene is read, where its node puts it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::{DMat4, Mat4, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::Source;
use gltf::json::Root;
use gltf::mesh::Mode;
use gltf::{Accessor, Buffer, Document, Glb, Primitive, Semantic};
use percent_encoding::percent_decode_str;
use sproing_core::excerpt::excerpt;
use sproing_shapes::Mesh;

use super::error::MeshError;
use super::surface::{Surface, check_triangle_count};
use crate::text;

const MAGIC: &[u8] = b"glTF";
/// These store the geometry in another way. Other extensions only change how a model looks.
const COMPRESSIONS: [&str; 3] = ["draco", "meshopt", "quantization"];
/// Nodes that contain each other would otherwise be followed for ever.
const MOST_NODES: usize = 200_000;
const MOST_VERTICES: usize = 3_000_000;

pub fn is_glb(start: &[u8]) -> bool {
    start.starts_with(MAGIC)
}

/// Whether some text is JSON with the one field that every glTF file has.
pub fn is_gltf(text: &str) -> bool {
    text.trim_ascii_start().starts_with('{') && text.contains("\"asset\"")
}

fn damaged(cause: impl ToString) -> MeshError {
    MeshError::Damaged { format: "glTF", cause: excerpt(&cause.to_string()) }
}

/// `companion` is the file that holds its geometry, if that is apart and has been found.
pub fn read(bytes: &[u8], companion: Option<&[u8]>) -> Result<Mesh, MeshError> {
    let (document, attached) = if is_glb(bytes) {
        // The library subtracts its header from the length that the file states, without a check.
        let stated = bytes.get(8..12).and_then(|length| length.try_into().ok()).map_or(0, u32::from_le_bytes);
        if stated < 20 || stated as usize > bytes.len() {
            return Err(damaged("it is cut off"));
        }
        let glb = Glb::from_slice(&bytes[..stated as usize]).map_err(damaged)?;
        (parse(&glb.json)?, glb.bin)
    } else {
        (parse(bytes)?, None)
    };
    let load = |buffer: Buffer| match buffer.source() {
        Source::Bin => Ok(attached.as_deref().unwrap_or_default().to_vec()),
        Source::Uri(address) => match address.strip_prefix("data:").and_then(|data| data.split_once(',')) {
            Some((_, encoded)) => BASE64_STANDARD.decode(encoded).map_err(damaged),
            None => companion.filter(|_| buffer.index() == 0).map(<[u8]>::to_vec).ok_or_else(|| {
                MeshError::NeedsCompanion(percent_decode_str(address).decode_utf8_lossy().into())
            }),
        },
    };
    let buffers: Vec<Vec<u8>> = document.buffers().map(load).collect::<Result<_, _>>()?;

    let mut mesh = Mesh::default();
    for (part, transform) in placed_meshes(&document)? {
        for primitive in part.primitives() {
            add_primitive(&mut mesh, &primitive, transform, &buffers)?;
        }
    }
    Ok(mesh)
}

/// Only the geometry is checked, so that a fault or an extension in the materials does not matter.
fn parse(json: &[u8]) -> Result<Document, MeshError> {
    let mut root = Root::from_str(&text::decode(json).0).map_err(damaged)?;
    if root.extensions_required.iter().any(|name| COMPRESSIONS.iter().any(|word| name.contains(word))) {
        return Err(MeshError::Compressed);
    }
    let Root { accessors, buffers, buffer_views, mut meshes, scene, scenes, .. } = root;
    for primitive in meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material = None;
        // The library would look these up before it has checked them.
        if primitive.attributes.values().any(|accessor| accessor.value() >= accessors.len()) {
            return Err(damaged("a mesh uses data that is missing"));
        }
    }
    for node in &mut root.nodes {
        (node.camera, node.skin) = (None, None);
    }
    let geometry = Root {
        accessors,
        buffers,
        buffer_views,
        meshes,
        nodes: root.nodes,
        scene,
        scenes,
        ..Root::default()
    };
    Document::from_json(geometry).map_err(damaged)
}

/// A file with no scene is a library of meshes, which are taken as they lie.
fn placed_meshes(document: &Document) -> Result<Vec<(gltf::Mesh<'_>, DMat4)>, MeshError> {
    let Some(scene) = document.default_scene().or(document.scenes().next()) else {
        return Ok(document.meshes().map(|mesh| (mesh, DMat4::IDENTITY)).collect());
    };
    let mut placed = Vec::new();
    let mut waiting: Vec<_> = scene.nodes().map(|node| (node, DMat4::IDENTITY)).collect();
    let mut visits = waiting.len();
    while let Some((node, parent)) = waiting.pop() {
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        placed.extend(node.mesh().map(|mesh| (mesh, transform)));
        visits += node.children().len();
        if visits > MOST_NODES {
            return Err(damaged("its nodes contain each other"));
        }
        waiting.extend(node.children().map(|child| (child, transform)));
    }
    Ok(placed)
}

fn add_primitive(
    mesh: &mut Mesh,
    primitive: &Primitive,
    transform: DMat4,
    buffers: &[Vec<u8>],
) -> Result<(), MeshError> {
    let has_faces = matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
    let Some(positions) = primitive.get(&Semantic::Positions).filter(|_| has_faces) else { return Ok(()) };
    check(&positions, Dimensions::Vec3, &[DataType::F32])?;
    if let Some(indices) = primitive.indices() {
        check(&indices, Dimensions::Scalar, &[DataType::U8, DataType::U16, DataType::U32])?;
    }
    if mesh.vertices.len() + positions.count() > MOST_VERTICES {
        return Err(MeshError::TooManyTriangles);
    }

    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let first = mesh.vertices.len() as u32;
    for position in reader.read_positions().ok_or(damaged("it is cut off"))? {
        mesh.add_vertex(transform.transform_point3(Vec3::from(position).as_dvec3()).into());
    }
    let count = mesh.vertices.len() as u32 - first;
    let corners: Vec<u32> = match primitive.indices() {
        Some(_) => reader.read_indices().ok_or(damaged("it is cut off"))?.into_u32().collect(),
        None => (0..count).collect(),
    };
    if corners.iter().any(|&corner| corner >= count) {
        return Err(damaged("a face uses a vertex that is missing"));
    }
    let is_mirrored = transform.determinant() < 0.0;
    for [a, b, c] in triangles(&corners, primitive.mode()) {
        mesh.triangles.push(if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| first + corner));
    }
    check_triangle_count(mesh.triangles.len())
}

/// The library takes these for granted as it reads.
fn check(accessor: &Accessor, dimensions: Dimensions, types: &[DataType]) -> Result<(), MeshError> {
    if accessor.count() > MOST_VERTICES {
        return Err(MeshError::TooManyTriangles);
    }
    let is_spaced =
        accessor.view().is_some_and(|view| view.stride().is_none_or(|stride| stride >= accessor.size()));
    let is_usual = accessor.dimensions() == dimensions
        && types.contains(&accessor.data_type())
        && accessor.sparse().is_none();
    if is_spaced && is_usual && accessor.count() > 0 {
        Ok(())
    } else {
        Err(damaged("a mesh's data is of the wrong kind"))
    }
}

fn triangles(corners: &[u32], mode: Mode) -> Vec<[u32; 3]> {
    let threes = corners.windows(3);
    match mode {
        Mode::TriangleStrip => {
            threes.enumerate().map(|(index, it)| [it[0], it[1 + index % 2], it[2 - index % 2]]).collect()
        }
        Mode::TriangleFan => threes.map(|it| [corners[0], it[1], it[2]]).collect(),
        _ => corners.as_chunks().0.to_vec(),
    }
}
