//! Surfaces with no thickness, and the walls that they are given.

use std::f64::consts::{PI, TAU};

use sproing_files::mesh::{MeshNote, Model, Reader};

use crate::meshes::obj;

/// A cylinder's side, 1 across and 1 high. Every third face is flipped.
fn tube() -> String {
    let corner = |step: u32| {
        let angle = TAU * f64::from(step / 2) / 96.0;
        format!("v {} {} {}\n", angle.cos() / 2.0, step % 2, angle.sin() / 2.0)
    };
    let face = |step: u32| {
        let [a, b, c, d] = [0, 1, 3, 2].map(|offset| (2 * step + offset) % 192 + 1);
        if step.is_multiple_of(3) { format!("f {d} {c} {b} {a}\n") } else { format!("f {a} {b} {c} {d}\n") }
    };
    (0..192).map(corner).chain((0..96).map(face)).collect()
}

fn open(text: &str, wall: Option<f64>) -> Model {
    Reader::new(text.into()).unwrap().finish_with(|_| wall).unwrap()
}

/// By the divergence theorem, which holds only if the surface is closed and its faces agree.
fn volume(model: &Model) -> f64 {
    let cone = |&triangle: &[u32; 3]| {
        let [a, b, c] = model.mesh.corners(triangle).map(|corner| corner + 7.0);
        a.dot(b.cross(c)) / 6.0
    };
    model.mesh.triangles.iter().map(cone).sum::<f64>().abs()
}

#[test]
fn an_open_surface_becomes_a_closed_wall_of_the_thickness_asked_for() {
    let square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
    let closed_box = obj(|corner| (corner + 1).to_string());
    let open_box = closed_box.replace("f 3 7 8 4\n", "");
    for (text, area, size) in [
        (&*tube(), PI, 1.0),
        (square, 1.0, 1.0),
        (&format!("{square}f 4 3 2 1\n").replace("f 4 3 2 1", "f 1 4 3 2"), 1.0, 1.0),
        (&open_box, 28.5, 4.5),
    ] {
        let usual = open(text, None);
        assert_eq!((usual.wall, &usual.notes[..]), (0.02, &[MeshNote::GivenWall][..]));
        let thinner = open(text, Some(0.005));
        assert!(thinner.notes.is_empty());
        for model in [usual, thinner] {
            let ratio = volume(&model) / (area * model.wall * size);
            assert!((ratio - 1.0).abs() < 0.01, "{ratio} for an area of {area}");
        }
    }
}

#[test]
fn a_closed_model_stays_solid_unless_a_wall_is_asked_for() {
    let closed_box = obj(|corner| (corner + 1).to_string());
    assert_eq!(open(&closed_box, None).wall, 0.0);
    assert_eq!(open(&closed_box.replace("f 2 4 8 6", "f 2 4 8"), None).wall, 0.0);
    assert!((volume(&open(&closed_box, Some(0.01))) / (37.5 * 0.045) - 1.0).abs() < 0.01);
}
