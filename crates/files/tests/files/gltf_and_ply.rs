//! glTF and PLY, written here from their specifications, and the sizes that files suggest.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use sproing_files::FileKind;
use sproing_files::mesh::{MeshError, Model, Reader};

use crate::meshes::{CORNERS, QUADS, obj, read, text_stl};

fn model(bytes: &[u8]) -> Model {
    Reader::new(bytes.into()).unwrap().finish().unwrap()
}

/// The box's corners, and then its triangles.
fn buffer() -> Vec<u8> {
    let indices = QUADS
        .into_iter()
        .flat_map(|[a, b, c, d]| [a, b, c, a, c, d])
        .flat_map(|index| (index as u16).to_le_bytes());
    CORNERS.as_flattened().iter().flat_map(|part| part.to_le_bytes()).chain(indices).collect()
}

fn scene() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 7 } } }],
        "extensionsRequired": ["KHR_materials_pbrSpecularGlossiness"],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3", "min": [0, 0, 0], "max": [4.5, 1.5, 2] },
            { "bufferView": 1, "componentType": 5123, "count": 36, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 96 }, { "buffer": 0, "byteOffset": 96, "byteLength": 72 }],
        "buffers": [{ "byteLength": 168 }],
    })
}

fn gltf(address: &str) -> String {
    let mut scene = scene();
    scene["buffers"][0]["uri"] = address.into();
    serde_json::to_string_pretty(&scene).unwrap()
}

fn glb(change: impl Fn(&mut Value)) -> Vec<u8> {
    let mut scene = scene();
    change(&mut scene);
    let mut json = scene.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let chunk = |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let chunks = [chunk(b"JSON", &json), chunk(b"BIN\0", &buffer())].concat();
    [b"glTF", &2_u32.to_le_bytes()[..], &(12 + chunks.len() as u32).to_le_bytes(), &chunks].concat()
}

fn ply_header(format: &str) -> String {
    format!(
        "ply\nformat {format} 1.0\ncomment made by a scanner\nelement vertex 8\nproperty float x\nproperty float y\n\
         property float z\nproperty uchar red\nelement face 6\nproperty list uchar int vertex_indices\nend_header\n"
    )
}

fn text_ply() -> String {
    let vertices = CORNERS.map(|[x, y, z]| format!("{x} {y} {z} 255\n")).concat();
    ply_header("ascii") + &vertices + &QUADS.map(|[a, b, c, d]| format!("4 {a} {b} {c} {d} \n")).concat()
}

fn binary_ply(format: &str, word: fn(u32) -> [u8; 4]) -> Vec<u8> {
    let vertices =
        CORNERS.map(|corner| [corner.map(|part| word(part.to_bits())).concat(), vec![255]].concat());
    let faces = QUADS.map(|quad| [vec![4], quad.map(|index| word(index as u32)).concat()].concat());
    [ply_header(format).into_bytes(), vertices.concat(), faces.concat()].concat()
}

fn forms() -> Vec<Vec<u8>> {
    let embedded =
        gltf(&format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer())));
    vec![
        glb(|_| {}),
        text_ply().into(),
        binary_ply("binary_little_endian", u32::to_le_bytes),
        embedded.clone().into(),
        [glb(|_| {}), vec![0; 3]].concat(),
        glb(|scene| scene.as_object_mut().unwrap().retain(|name, _| !name.starts_with("scene"))),
        format!("\u{feff}{}", embedded.replace('\n', "\r\n")).into(),
        text_ply().replace('\n', "\r\n").into(),
        format!("\u{feff}{}", text_ply().trim_end()).into(),
        text_ply()
            .replace("vertex_indices", "vertex_index")
            .replace("float", "double")
            .replace("scanner", "caf\u{e9}")
            .into(),
        binary_ply("binary_big_endian", u32::to_be_bytes),
    ]
}

#[test]
fn every_form_gives_the_patch_of_the_same_shape_as_obj() {
    let expected = read(obj(|corner| (corner + 1).to_string()).as_bytes()).unwrap();
    for (index, form) in forms().iter().enumerate() {
        assert!(read(form).as_ref() == Ok(&expected), "form {index}: {:?}", read(form).err());
    }
    for form in &forms()[..3] {
        assert_eq!(FileKind::of("download", form, form.len() as u64), FileKind::Mesh);
    }
}

#[test]
fn a_gltf_asks_for_its_second_file_by_name() {
    let own = gltf("my%20scene.bin").into_bytes();
    assert_eq!(Reader::new(own.clone()).err(), Some(MeshError::NeedsCompanion("my scene.bin".into())));
    assert_eq!(
        Reader::with_companion(own, Some(&buffer())).unwrap().finish().unwrap().mesh.triangles.len(),
        12
    );
}

#[test]
fn nodes_place_scale_and_repeat_their_meshes() {
    let pair = model(&glb(|scene| {
        scene["nodes"] = json!([
            { "scale": [0.1, 0.1, 0.1], "children": [1, 2] },
            { "mesh": 0 },
            { "mesh": 0, "scale": [-1, 1, 1], "translation": [1, 0, 0] },
        ]);
    }));
    assert!((pair.metres.unwrap() - 0.8).abs() < 1e-6 && pair.notes.is_empty() && !pair.is_z_up);
}

#[test]
fn a_file_suggests_a_size_where_it_can() {
    let plain = obj(|corner| (corner + 1).to_string());
    for (file, metres) in [
        (text_stl().replace("e0", "e1"), Some(0.045)),
        (text_stl().replace("e0", "e-2"), Some(0.045)),
        (text_stl(), None),
        (plain.clone(), None),
        (format!("# File units = centimeters\n{plain}"), Some(0.045)),
        (format!("# Units: Inches\n{plain}"), Some(0.1143)),
        (text_ply().replace("made by a scanner", "unit m"), Some(4.5)),
    ] {
        let found = model(file.as_bytes()).metres;
        assert_eq!(
            found.map(|it| (it * 1e4).round()),
            metres.map(|it: f64| (it * 1e4).round()),
            "{}",
            &file[..30]
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (bytes, cause) in [
        (glb(|_| {})[..200].to_vec(), "damaged glTF file: it is cut off"),
        (glb(|scene| scene["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])), "without Draco"),
        (glb(|scene| scene["nodes"][0]["children"] = json!([0])), "nodes contain each other"),
        (glb(|scene| scene["accessors"][0]["count"] = json!(4)), "a vertex that is missing"),
        (glb(|scene| scene["accessors"][0]["count"] = json!(80)), "it is cut off"),
        (glb(|scene| scene["accessors"][1]["componentType"] = json!(5126)), "of the wrong kind"),
        (glb(|scene| scene["accessors"] = json!([])), "data that is missing"),
        (glb(|scene| scene["meshes"][0]["primitives"][0]["mode"] = json!(1)), "it has no faces"),
        (text_ply().replace("face 6", "face 0").into(), "only a cloud of points"),
        (text_ply().replace("face 6", "face 9000000").into(), "limit of 1,000,000 triangles"),
        (text_ply().replace("vertex 8", "vertex 900000000").into(), "it is cut off"),
        (text_ply().replace("4 0 2", "4 -1 2").into(), "a vertex that is missing"),
        (text_ply().replace("1.5", "one").into(), "damaged PLY file"),
    ] {
        let said = read(&bytes).unwrap_err().to_string();
        assert!(said.contains(cause), "{said:?} does not say {cause:?}");
    }
}

#[test]
fn damage_never_panics() {
    let mut luck = fastrand::Rng::with_seed(6);
    for whole in &forms()[..4] {
        let results = (0..300).map(|_| {
            let mut bytes = whole.clone();
            bytes[luck.usize(..whole.len())] = luck.choice(*b"0179-e. \n\0\xFF").unwrap();
            Reader::new(bytes).and_then(Reader::finish)
        });
        assert!(results.filter(Result::is_ok).count() > 0);
    }
}
