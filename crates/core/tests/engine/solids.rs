//! Shapes filled with tetrahedra, as patches.

use glam::Vec3;
use sproing_core::solids::{Material, Shape, Solid};
use sproing_core::{Method, analysis, compile, modes};
use sproing_test_audio::{cents, decibels, note_hz};

use crate::rig::Rig;

type Mesh = (Vec<[f64; 3]>, Vec<[u32; 3]>);

pub fn shapes() -> [Shape; 5] {
    [Shape::bar(), Shape::plate(), Shape::cube(), Shape::bowl(), Shape::bell()]
}

/// Boxes, each from its lowest corner to its highest. One given the other way round is a hollow.
fn boxes(boxes: &[[[f64; 3]; 2]]) -> Mesh {
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    for ends in boxes {
        for [a, b, c, d] in
            [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
        {
            triangles.extend(
                [[a, b, c], [a, c, d]].map(|corners| corners.map(|corner| corner + vertices.len() as u32)),
            );
        }
        vertices.extend((0..8).map(|corner| [0, 1, 2].map(|axis| ends[corner >> axis & 1][axis])));
    }
    (vertices, triangles)
}

fn solid((vertices, triangles): &Mesh) -> Solid {
    Solid::new(&Shape::new(vertices, triangles).unwrap(), Material::STEEL, 1.0).unwrap()
}

#[test]
fn each_shape_is_a_patch_that_plays_in_tune_and_stays_where_it_is() {
    for shape in shapes() {
        let solid = Solid::new(&shape, Material::BRONZE, 2.0).unwrap();
        let patch = solid.patch("solid");
        let counts: Vec<usize> = solid.tetrahedra().collect();
        assert!((200..=360).contains(&counts[0]) && counts[1] > 20 && counts[2] == 5, "{counts:?}");
        assert!(analysis::examine(&patch).unwrap().1.is_none());
        assert!(cents(modes(&patch, 1).unwrap()[0].hz, solid.pitch_hz()).abs() < 0.01);
        assert!(
            (patch.masses.iter().filter_map(|mass| mass.mass).sum::<f64>() / solid.kilograms() - 1.0).abs()
                < 1e-9
        );

        let mut rig = Rig::new(&patch);
        let take = rig.note(57, 1.0).run(0.6).left();
        assert!(cents(take.between(0.1, 0.6).pitch_hz(), note_hz(57)).abs() < 1.0);
        assert!((0.1..0.6).contains(&take.peak()), "{}", take.peak());
        // Adrift, it would by now have gone tens of times as far as it swings, which is a quarter of full scale.
        let farthest = rig.snapshot().voices[0]
            .poses
            .iter()
            .map(|&moved| Vec3::from(moved).length())
            .fold(0.0, f32::max);
        assert!(farthest < compile(&patch).unwrap().full_scale() / 2.0);
    }
}

#[test]
fn its_modes_sound_as_its_springs_do() {
    let mut patch = Solid::new(&Shape::bar(), Material::BRONZE, 2.0).unwrap().patch("bar");
    let springs = Rig::new(&patch).strike().run(0.4).left();
    patch.engine = Method::Modes;
    let modes = Rig::new(&patch).strike().run(0.4).left();
    assert!(cents(springs.pitch_hz(), modes.pitch_hz()).abs() < 2.0);
    assert!(decibels(springs.rms() / modes.rms()).abs() < 1.0);
}

#[test]
fn pitch_follows_size_and_the_speed_of_sound_and_is_near_a_real_bars() {
    let steel = Solid::new(&Shape::bar(), Material::STEEL, 1.0).unwrap();
    let ratio = |material, size| steel.recast(material, size).unwrap().pitch_hz() / steel.pitch_hz();
    assert!((ratio(Material::STEEL, 2.0) - 0.5).abs() < 1e-9);
    assert!((ratio(Material::BRONZE, 1.0) - (105.0 / 8600.0_f64 * 7850.0 / 200.0).sqrt()).abs() < 1e-9);
    // A slender free bar has 1.028 c t / L². So stubby a one is 7% lower, and so coarse a mesh is stiff.
    assert!((steel.pitch_hz() / (1.028 * 5047.0 / 7.0) - 1.0).abs() < 0.1);
}

#[test]
fn holes_flips_doubles_and_units_change_nothing() {
    let whole = boxes(&[[[0.0; 3], [5.0, 1.0, 2.0]]]);
    let changed = |change: fn(&mut Mesh)| {
        let mut mesh = whole.clone();
        change(&mut mesh);
        solid(&mesh)
    };
    for (index, other) in [
        changed(|mesh| _ = mesh.1.pop()),
        changed(|mesh| mesh.1.iter_mut().step_by(3).for_each(|triangle| triangle.reverse())),
        changed(|mesh| mesh.1.iter_mut().for_each(|triangle| triangle.reverse())),
        changed(|mesh| mesh.1.extend(mesh.1.clone())),
        changed(|mesh| mesh.1.extend(mesh.1.clone().into_iter().map(|[a, b, c]| [a, c, b]))),
        changed(|mesh| mesh.0.as_flattened_mut().iter_mut().for_each(|part| *part = *part * 1e-6 + 40.0)),
        solid(&boxes(&[[[0.0; 3], [3.0, 1.0, 2.0]], [[2.0, 0.0, 0.0], [5.0, 1.0, 2.0]]])),
    ]
    .iter()
    .enumerate()
    {
        assert!(cents(other.pitch_hz(), solid(&whole).pitch_hz()).abs() < 0.1, "{index}");
        assert!((other.kilograms() / (7850.0 * 0.2 * 0.4) - 1.0).abs() < 1e-4, "{index}");
    }
}

#[test]
fn a_cup_whose_inner_wall_is_flipped_is_still_hollow() {
    let mut cup = boxes(&[[[0.0; 3], [1.0; 3]], [[0.8, 1.0, 0.8], [0.2; 3]]]);
    // All of the hollow but its mouth.
    for triangle in (12..16).chain(18..24) {
        cup.1[triangle].reverse();
    }
    assert!((solid(&cup).kilograms() / (7850.0 * (1.0 - 0.6 * 0.6 * 0.8)) - 1.0).abs() < 1e-3);
}

#[test]
fn the_digits_that_a_file_keeps_do_not_change_the_mesh() {
    for side in [0.3, 0.5, 0.7, 0.9] {
        let [below, above] =
            [-1e-6, 1e-6].map(|error| solid(&boxes(&[[[0.0; 3], [1.0, side + error, side + error]]])));
        assert!(below.tetrahedra().eq(above.tetrahedra()), "{side}");
        assert!(cents(below.pitch_hz(), above.pitch_hz()).abs() < 0.1, "{side}");
    }
}

#[test]
fn thin_walls_and_separate_parts_make_one_body() {
    let shell = solid(&boxes(&[[[0.0; 3], [1.0; 3]], [[0.995; 3], [0.005; 3]]]));
    // Two rays in three run along a wall, and miss it.
    assert!((0.3..1.0).contains(&(shell.kilograms() / (7850.0 * (1.0 - 0.99_f64.powi(3))))));
    let apart = solid(&boxes(&[
        [[0.0; 3], [1.0; 3]],
        [[2.0, 0.0, 0.0], [3.0, 1.0, 1.0]],
        [[2.0, 2.0, 0.0], [3.0, 3.0, 1.0]],
    ]));
    assert_eq!((shell.parts(), apart.parts()), (1, 3));
    for solid in [
        shell,
        apart,
        solid(&boxes(&[[[0.0; 3], [1.0, 0.001, 0.7]]])),
        solid(&boxes(&[[[0.0; 3], [0.002, 1.0, 0.002]]])),
    ] {
        let patch = solid.patch("one body");
        assert_eq!(modes(&patch, 1024).unwrap().len(), 3 * patch.masses.len() - 6);
        assert!(Rig::new(&patch).note(60, 1.0).run(0.1).left().peak() > 0.03);
    }
}

#[test]
fn what_is_no_solid_is_refused_with_the_cause() {
    let (vertices, triangles) = boxes(&[[[0.0; 3], [1.0; 3]]]);
    let cause = |vertices: &[[f64; 3]], triangles: &[[u32; 3]]| {
        Shape::new(vertices, triangles).unwrap_err().to_string()
    };
    assert!(cause(&vertices, &[]).contains("no faces"));
    assert!(cause(&vertices, &triangles[..2]).contains("encloses no volume"));
    assert!(cause(&vertices, &[triangles[0], triangles[4]]).contains("encloses no volume"));
    assert!(cause(&vertices[1..], &triangles).contains("missing"));
    assert!(cause(&[[f64::NAN; 3]; 8], &triangles).contains("finite"));
    let refusal = |material, size, resolution| {
        Solid::with_resolution(&Shape::cube(), material, size, resolution).unwrap_err().to_string()
    };
    let mut weightless = Material::WOOD;
    weightless.density = 0.0;
    assert_eq!(refusal(weightless, 1.0, 1), "the material's density must be between 1 and 1e5 kg/m³");
    assert_eq!(refusal(Material::WOOD, f64::NAN, 1), "the size must be between 0.01 and 100 metres");
    assert_eq!(refusal(Material::WOOD, 1.0, 0), "the resolution must be between 1 and 48");
    assert_eq!(refusal(Material::WOOD, 1.0, 11), "that resolution makes 6655 tetrahedra; the limit is 5000");
    assert!(Solid::new(&Shape::cube(), Material::WOOD, f64::NAN).is_err());
}

#[test]
fn a_retuned_lattice_rings_at_the_pitch_that_it_is_given_at_any_size() {
    let cube = Solid::with_resolution(&Shape::cube(), Material::STEEL, 1.0, 2).unwrap();
    for (metres, hz) in [(0.01, 90_000.0), (1.0, 300.0), (100.0, 12.0)] {
        let solid = cube.retuned(Material::STEEL, metres, hz).unwrap();
        let patch = solid.patch("cube");
        assert!(
            cents(solid.pitch_hz(), hz).abs() < 0.01
                && cents(modes(&patch, 1).unwrap()[0].hz, hz).abs() < 0.01
        );
        let take = Rig::new(&patch).note(57, 1.0).run(0.3).left();
        assert!(
            cents(take.pitch_hz(), note_hz(57)).abs() < 2.0 && (0.1..0.6).contains(&take.peak()),
            "{metres} m: {} Hz, peak {}",
            take.pitch_hz(),
            take.peak()
        );
    }
    let refusal = cube.retuned(Material::STEEL, 1.0, 0.0).unwrap_err();
    assert_eq!(refusal.to_string(), "the pitch must be between 0.001 and 1e6 Hz");
}
