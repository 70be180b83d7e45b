//! Models, as programs and people write them.

use std::fs;
use std::path::PathBuf;

use sproing_core::solids::{Material, Solid};
use sproing_core::{Command, Engine, Patch, compile};
use sproing_files::mesh::{self, MeshError, Reader, Size};

use crate::case;

pub const CORNERS: [[f32; 3]; 8] = [
    [0.0, 0.0, 0.0],
    [4.5, 0.0, 0.0],
    [0.0, 1.5, 0.0],
    [4.5, 1.5, 0.0],
    [0.0, 0.0, 2.0],
    [4.5, 0.0, 2.0],
    [0.0, 1.5, 2.0],
    [4.5, 1.5, 2.0],
];
pub const QUADS: [[usize; 4]; 6] =
    [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];

pub fn read(bytes: &[u8]) -> Result<Patch, MeshError> {
    let solid = Solid::new(&Reader::new(bytes.into())?.finish()?.shape, Material::BRONZE, 1.0).unwrap();
    Ok(Size::USUAL.cast(&solid, Material::BRONZE)?.patch(""))
}

pub fn obj(corner: impl Fn(usize) -> String) -> String {
    let vertices: String = CORNERS.iter().map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect();
    vertices + &QUADS.map(|quad| format!("f {}\n", quad.map(&corner).join(" "))).concat()
}

fn triangles() -> impl Iterator<Item = [[f32; 3]; 3]> {
    QUADS
        .into_iter()
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
        .map(|corners| corners.map(|corner| CORNERS[corner]))
}

pub fn text_stl() -> String {
    let facet = |corners: [[f32; 3]; 3]| {
        let vertices = corners.map(|[x, y, z]| format!("  vertex {x:e} {y:e} {z:e}\n")).concat();
        format!("facet normal nan 0 -1.#IND\n outer loop\n{vertices} endloop\nendfacet\n")
    };
    format!("solid my vertex\n{}endsolid\n", triangles().map(facet).collect::<String>())
}

fn binary_stl(count: u32) -> Vec<u8> {
    let mut bytes = [format!("{:80}", "solid, though binary").as_bytes(), &count.to_le_bytes()].concat();
    for corners in triangles() {
        bytes.extend(
            [0; 12]
                .into_iter()
                .chain(corners.as_flattened().iter().flat_map(|part| part.to_le_bytes()))
                .chain([0; 2]),
        );
    }
    bytes
}

#[test]
fn every_form_of_one_shape_gives_one_patch() {
    let plain = obj(|corner| (corner + 1).to_string());
    let (vertices, faces) = plain.split_at(plain.find('f').unwrap());
    let utf16 =
        |unit: fn(u16) -> [u8; 2]| format!("\u{feff}# é\n{plain}").encode_utf16().flat_map(unit).collect();
    let forms: Vec<Vec<u8>> = vec![
        obj(|corner| format!("{}/1/1", corner + 1)).into(),
        obj(|corner| format!("{}//2", corner as i32 - 8)).into(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(),
        plain.replace('\n', "\r").replace(' ', "\t").into(),
        plain.replace('.', ",").trim_end().into(),
        plain.replace("f 1 3", "f 1 \\\n 3").into(),
        format!(
            "mtllib C:\\models\\\n# f 1 \\\no f\n{}vt 0 0\nvn 0 1 0\ns off\nl 1 2\n{faces}",
            vertices.replace('\n', " 1 0.5 0.5 # red\n")
        )
        .into(),
        format!("{faces}{vertices}").into(),
        [b"# caf\xE9\n", plain.as_bytes(), b"\x1A"].concat(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        text_stl().into(),
        text_stl().to_uppercase().into(),
        text_stl().replace("solid my vertex", "solid").replace('\n', " ").replace("-1.#IND", "0").into(),
        binary_stl(12),
        binary_stl(0),
        [binary_stl(12), vec![0; 7]].concat(),
        [binary_stl(12), vec![0; 100]].concat(),
        [binary_stl(12), b"endsolid made by a program that signs its files at great length".into()].concat(),
        binary_stl(5),
        [binary_stl(11), vec![0; 70]].concat(),
        text_stl().replace("end", "end ").into(),
        text_stl().replace("outer loop", "outerloop").replace(" endloop\nendfacet\n", "").into(),
    ];
    let expected = read(plain.as_bytes()).unwrap();
    for (index, form) in forms.iter().enumerate() {
        assert!(read(form).as_ref() == Ok(&expected), "form {index}: {:?}", read(form).err());
    }
}

fn notes(bytes: &[u8]) -> String {
    Reader::new(bytes.into()).unwrap().finish().unwrap().notes.iter().map(ToString::to_string).collect()
}

/// The box again, at this size and moved this far along x.
fn another_box(scale: f32, shift: f32) -> String {
    let vertices = CORNERS.map(|[x, y, z]| format!("v {} {} {}\n", scale * x + shift, scale * y, scale * z));
    let faces = obj(|corner| (corner as i32 - 8).to_string());
    vertices.concat() + &faces[faces.find('f').unwrap()..]
}

#[test]
fn scenery_is_left_out_and_a_short_count_is_mended_with_a_note() {
    let bar = case("bar.obj");
    let with = |more: &str| [&bar, more.as_bytes()].concat();
    let floor_and_wall =
        "v -9 -1 -9\nv 9 -1 -9\nv 9 -1 9\nv -9 -1 9\nv 9 9 -9\nv -9 9 -9\nf 9 10 11 12\nf 9 10 13 14\n";
    for (bytes, clean, words) in [
        (case("bar-stray.obj"), &bar, "1 separate part (1 triangle)"),
        (case("bar-floor3.obj"), &bar, "1 separate part (2 triangles)"),
        (with(floor_and_wall), &bar, "1 separate part (4 triangles)"),
        (with(&another_box(0.001, 50.0)), &bar, "1 separate part (12 triangles)"),
        (with("v 40 0 0\nv 40 1 0\nf 1 -1 -2\nv 0 70 0\nf -1 -1 -1\n"), &bar, "2 separate parts"),
        (case("ell-count-short.stl"), &case("ell.stl"), "but there are 24, and all are used"),
    ] {
        assert!(read(&bytes) == read(clean), "{words}");
        assert!(notes(&bytes).contains(words), "{}", notes(&bytes));
    }
    assert!(read(&case("end-loop-end-facet.stl")) == read(&bar));
}

#[test]
fn what_may_belong_to_the_model_is_kept() {
    // Faces that do not quite meet are each a loose sheet, and here they are all of the larger part.
    let unwelded = triangles().zip(1..).map(|(corners, number)| {
        let nudge = 1e-5 * number as f32;
        corners.map(|[x, y, z]| format!("v {} {y} {z}\n", x + nudge)).concat() + "f -3 -2 -1\n"
    });
    for model in [
        another_box(1.0, 0.0) + &another_box(0.3, 9.0),
        another_box(1.0, 0.0) + &another_box(0.02, 4.5),
        unwelded.collect::<String>() + &another_box(0.3, 4.5),
    ] {
        assert_eq!(notes(model.as_bytes()), "");
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let plain = obj(|corner| (corner + 1).to_string());
    let too_many = format!("{plain}f{}\n", " 1 2".repeat(500_010));
    let mut with_nan = binary_stl(12);
    with_nan[84 + 50 + 12..][..4].copy_from_slice(&f32::NAN.to_le_bytes());
    for (bytes, cause) in [
        (&b""[..], "it is empty"),
        (b"v 0 0 0\r\n\r\nv 1 1e999 0", "bad number on line 3"),
        (b"v 0 0", "three numbers on line 1"),
        (b"v 0 0 0\nv 1 0 0\nl 1 2", "no faces"),
        (b"v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3", "encloses no volume"),
        (plain.replace("f 1 3", "f 1 9").as_bytes(), "vertex 9, which is missing, on line 9"),
        (plain.replace("f 1 3", "f 0 3").as_bytes(), "vertex 0, which is missing, on line 9"),
        (plain.replace("f 1 3", "f -9 3").as_bytes(), "vertex -9, which is missing, on line 9"),
        (
            (plain.replace("f 1 3", "f 1 10") + "f 1 2 99").as_bytes(),
            "vertex 10, which is missing, on line 9",
        ),
        (plain.replace("f 1 3", "f 1 2.5").as_bytes(), "line 9: \"2.5\" is not the index"),
        (&[b"RIFF\x24\0\0\0WAVEfmt ", &[1; 200][..]].concat(), "it is a WAV sound file, not an OBJ or STL"),
        (b"{\"version\": 1}", "may not be an OBJ or STL"),
        (&[b"glTF", &[1; 200][..]].concat(), "damaged glTF file: it is cut off"),
        (&[b"BLENDER", &[1; 200][..]].concat(), "not an OBJ or STL"),
        (&binary_stl(12)[..400], "cut off: it should hold 12 triangles, and holds 6"),
        (text_stl().split(" endloop").next().unwrap().as_bytes(), "cut off"),
        (&with_nan, "bad number in triangle 2"),
        (too_many.as_bytes(), "limit of 1,000,000 triangles"),
        (&vec![b' '; mesh::MAX_BYTES + 1], "limit of 64 MB"),
    ] {
        let said = read(bytes).unwrap_err().to_string();
        assert!(said.contains(cause), "{said:?} does not say {cause:?}");
    }
}

#[test]
fn damage_never_panics() {
    let mut luck = fastrand::Rng::with_seed(5);
    for whole in [obj(|corner| (corner + 1).to_string()).into_bytes(), text_stl().into(), binary_stl(12)] {
        let results = (0..40).map(|_| {
            let mut bytes = whole.clone();
            (0..2).for_each(|_| {
                bytes[luck.usize(..whole.len())] = luck.choice(*b"0179-e. \n\\/#\xFF").unwrap()
            });
            read(&bytes).map(|patch| compile(&patch).unwrap())
        });
        assert!(results.filter(Result::is_ok).count() > 0);
    }
}

const NO_FACES: &str = "it has no faces";

/// Each public file, and the whole message if it is to be refused.
const PUBLIC_FILES: [(&str, Option<&str>); 14] = [
    ("assimp/box.obj", None),
    ("assimp/box_UTF16BE.obj", None),
    ("assimp/box_without_lineending.obj", None),
    ("assimp/concave_polygon.obj", None),
    // Its first malformed number is `3.1+e2`. The odd but valid ones before it must be read.
    ("assimp/number_formats.obj", Some("bad number on line 11")),
    ("assimp/point_cloud.obj", Some(NO_FACES)),
    ("assimp/sphereWithHole.stl", None),
    ("assimp/testline.obj", Some(NO_FACES)),
    ("assimp/triangle_with_two_solids.stl", None),
    ("spot/spot_control_mesh.obj", None),
    ("trimesh/soup.stl", None),
    ("trimesh/stl_empty_bin.stl", Some(NO_FACES)),
    ("trimesh/unit_cube.STL", None),
    ("trimesh/unit_sphere.STL", None),
];

#[test]
#[ignore = "needs SPROING_TEST_FILES"]
fn public_files_ring_or_name_the_cause() {
    let folder = PathBuf::from(std::env::var_os("SPROING_TEST_FILES").unwrap()).join("mesh");
    for (file, refusal) in PUBLIC_FILES {
        let result = read(&fs::read(folder.join(file)).unwrap());
        assert_eq!(result.as_ref().err().map(MeshError::to_string).as_deref(), refusal, "{file}");
        let Ok(patch) = result else { continue };

        let mut engine = Engine::new(&compile(&patch).unwrap(), 48_000.0, 1);
        let mut samples = vec![0.0; 48_000];
        engine.apply(Command::Strike { velocity: 1.0 });
        engine.render(&mut samples);
        let take = sproing_test_audio::Take::channel(&samples, 0, 2, 48_000.0);
        assert!((0.05..0.85).contains(&take.peak()), "{file}: {}", take.peak());
        assert!(take.decay_seconds() > 0.0, "{file}");
    }
}
