//! PLY, as text or binary, which scanners write.

use ply_rs_bw::parser::Parser;
use ply_rs_bw::ply::{Property, PropertyAccess, PropertyAccessResult};
use sproing_core::excerpt::excerpt;
use sproing_shapes::Mesh;

use super::error::MeshError;
use super::surface::{Surface, check_triangle_count};
use super::units::Unit;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn is_ply(start: &[u8]) -> bool {
    matches!(without_mark(start), [b'p', b'l', b'y', b'\n' | b'\r', ..])
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

/// A vertex or a face, without its colours and normals.
struct Element {
    position: [f64; 3],
    corners: Vec<u32>,
}

impl PropertyAccess for Element {
    fn new() -> Self {
        Self { position: [f64::NAN; 3], corners: Vec::new() }
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        if let Some(axis) = ["x", "y", "z"].iter().position(|axis| *axis == name) {
            self.position[axis] = number(&property);
        } else if matches!(name, "vertex_indices" | "vertex_index") {
            self.corners = indices(property);
        }
        PropertyAccessResult::Set
    }
}

fn number(property: &Property) -> f64 {
    match *property {
        Property::Char(value) => value.into(),
        Property::UChar(value) => value.into(),
        Property::Short(value) => value.into(),
        Property::UShort(value) => value.into(),
        Property::Int(value) => value.into(),
        Property::UInt(value) => value.into(),
        Property::Float(value) => value.into(),
        Property::Double(value) => value,
        _ => f64::NAN,
    }
}

/// A negative index becomes one that no vertex has.
fn indices(property: Property) -> Vec<u32> {
    match property {
        Property::ListChar(list) => list.into_iter().map(|index| index as u32).collect(),
        Property::ListUChar(list) => list.into_iter().map(u32::from).collect(),
        Property::ListShort(list) => list.into_iter().map(|index| index as u32).collect(),
        Property::ListUShort(list) => list.into_iter().map(u32::from).collect(),
        Property::ListInt(list) => list.into_iter().map(|index| index as u32).collect(),
        Property::ListUInt(list) => list,
        _ => Vec::new(),
    }
}

pub fn read(bytes: &[u8]) -> Result<(Mesh, Unit), MeshError> {
    let damaged = |cause: String| MeshError::Damaged {
        format: "PLY",
        cause: excerpt(cause.lines().next().unwrap_or("")),
    };
    let parser = Parser::<Element>::new();
    let header =
        parser.read_ply_header(&mut without_mark(bytes)).map_err(|error| damaged(error.to_string()))?;
    let faces = header.elements.get("face").map_or(0, |faces| faces.count);
    if faces == 0 {
        return Err(MeshError::OnlyPoints);
    }
    check_triangle_count(faces)?;
    if header.elements.values().any(|element| element.count > bytes.len() / 3) {
        return Err(damaged("it is cut off".into()));
    }

    let ply = parser.read_ply(&mut without_mark(bytes)).map_err(|error| damaged(error.to_string()))?;
    let elements = |name: &str| ply.payload.get(name).into_iter().flatten();
    let mut mesh =
        Mesh { vertices: elements("vertex").map(|vertex| vertex.position).collect(), triangles: Vec::new() };
    for face in elements("face") {
        mesh.add_face(&face.corners)?;
    }
    Ok((mesh, Unit::named_in(header.comments.iter().map(String::as_str))))
}
