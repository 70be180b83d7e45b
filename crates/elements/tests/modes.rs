//! The modes of free solids, against closed forms and against CalculiX.
//!
//! The closed forms are those of Euler and Bernoulli for rods, of Leissa's *Vibration of Plates* and Narita for plates, of
//! Hoppe and Love for rings, and of Lamb for the sphere. All have a Young's modulus and a density of 1.

use std::f64::consts::{PI, TAU};

use glam::{DQuat, DVec3, EulerRot};
use sproing_elements::{Effort, SolveError, cautions, solve};
use sproing_shapes::plain::{block, revolve};
use sproing_shapes::{Mesh, Object, Vibrations};

const RATIO: f64 = 0.3;
const THIN: f64 = 0.01;
const EFFORT: Effort = Effort { modes: 8, ..Effort::USUAL };
const QUICK: Effort = Effort { modes: 8, ..Effort::FIRST };

fn tilted(mesh: &Mesh) -> Mesh {
    mesh.map(|vertex| DQuat::from_euler(EulerRot::XYZ, 0.4, 0.7, 1.1) * vertex)
}

/// The angular frequencies, at the mesh's own size.
fn frequencies(mesh: &Mesh, vibrations: &Vibrations) -> Vec<f64> {
    vibrations.modes.iter().map(|mode| mode.frequency / mesh.size()).collect()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], share: f64) {
    let errors: Vec<f64> =
        found.iter().zip(expected).map(|(found, expected)| found / expected - 1.0).collect();
    assert!(errors.len() == expected.len() && errors.iter().all(|error| error.abs() < share), "{errors:.4?}");
}

/// Solves it along the axes and at a slant, and holds its twins, which are equal in `expected`, to 1% of each other.
#[track_caller]
fn assert_modes(mesh: &Mesh, expected: &[f64]) {
    for mesh in [mesh.clone(), tilted(mesh)] {
        let vibrations = solve(&mesh, RATIO, EFFORT).unwrap();
        let found = frequencies(&mesh, &vibrations);
        assert_near(&found, expected, 0.02);
        for twin in (1..expected.len()).filter(|&index| expected[index] == expected[index - 1]) {
            assert_near(&[found[twin]], &[found[twin - 1]], 0.01);
        }
        assert_eq!(cautions(&vibrations), [""; 0]);
    }
}

fn cylinder(radius: f64, length: f64) -> Mesh {
    revolve(&[[0.0, 0.0], [radius, 0.0], [radius, length], [0.0, length]], 128)
}

fn circle(centre: f64, radius: f64, turns: f64) -> Vec<[f64; 2]> {
    let angles = (0..=48).map(|step| turns * TAU * f64::from(step) / 48.0 - PI / 2.0);
    angles.map(|angle| [centre + radius * angle.cos(), radius * angle.sin()]).collect()
}

fn plate_stiffness(poissons_ratio: f64) -> f64 {
    THIN / (12.0 * (1.0 - poissons_ratio * poissons_ratio)).sqrt()
}

#[test]
fn a_thin_round_rod() {
    let roots = [4.7300, 4.7300, 7.8532, 7.8532, 10.9956, 10.9956_f64];
    assert_modes(&cylinder(THIN / 2.0, 1.0), &roots.map(|root| root * root * THIN / 4.0));
}

#[test]
fn a_thin_square_plate() {
    let roots = [13.468, 19.596, 24.270, 34.801, 34.801, 61.093];
    assert_modes(&block([1.0, THIN, 1.0]), &roots.map(|root| root * plate_stiffness(RATIO)));
}

#[test]
fn a_thin_disc() {
    let roots = [5.358, 5.358, 9.003, 12.439, 12.439, 20.475];
    assert_modes(&cylinder(0.5, THIN), &roots.map(|root| root * plate_stiffness(RATIO) / 0.25));
}

#[test]
fn a_ring_of_thin_wire() {
    let bend = |waves: f64, twisting: f64| {
        waves * (waves * waves - 1.0) / (waves * waves + 1.0 + twisting).sqrt() * THIN / 4.0 / 0.25
    };
    let [across, within, next] = [bend(2.0, RATIO), bend(2.0, 0.0), bend(3.0, RATIO)];
    let mut section = circle(0.5, THIN / 2.0, 1.0);
    section[48] = section[0];
    assert_modes(&revolve(&section, 128), &[across, across, within, within, next, next]);
}

/// A long tube bends in its section as a ring does. Its other modes lie between those, and have no closed form.
#[test]
fn a_tube_with_a_thin_wall_has_twin_modes() {
    let [inner, outer] = [0.5 - THIN / 2.0, 0.5 + THIN / 2.0];
    let tube = revolve(&[[inner, 0.0], [outer, 0.0], [outer, 1.0], [inner, 1.0], [inner, 0.0]], 128);
    assert_modes(&tube, &[6.0 / 5_f64.sqrt() * plate_stiffness(RATIO) / 0.25; 2]);
}

#[test]
fn a_sphere_twists_in_five_ways_at_one_frequency() {
    let speed_of_shear = (2.0 * (1.0 + RATIO)).powf(-0.5);
    assert_modes(&revolve(&circle(0.0, 0.5, 0.5), 96), &[2.5011 * speed_of_shear / 0.5; 5]);
}

#[test]
fn modes_found_at_one_poissons_ratio_give_those_at_another() {
    let disc = cylinder(0.5, THIN);
    let vibrations = solve(&disc, 0.22, EFFORT).unwrap();
    let adjusted =
        vibrations.modes.iter().map(|mode| mode.frequency * (f64::from(mode.poisson_slope) * 0.11).exp());
    let at_a_third = [5.262, 5.262, 9.069, 12.244, 12.244].map(|root| root * plate_stiffness(0.33) / 0.25);
    assert_near(&adjusted.collect::<Vec<_>>(), &at_a_third, 0.01);
}

/// At its ends a free bar moves twice as far as its root mean square, and it has nodes 0.224 of the way from them.
#[test]
fn a_bars_lowest_mode_has_its_true_shape_on_the_skin() {
    let vibrations = solve(&block([1.0, 0.02, 0.05]), RATIO, QUICK).unwrap();
    for (vertex, place) in vibrations.skin.vertices.iter().enumerate() {
        let angle = 4.730 * place.x;
        let expected = 1.402 * (angle.cos() - 0.1329 * angle.cosh());
        let found = vibrations.modes[0].motion_at(vertex).y;
        assert!((found.abs() - expected.abs()).abs() < 0.03, "{found} at {place}");
    }
}

#[test]
fn holes_flips_doubles_and_overlaps_change_nothing() {
    let whole = block([5.0, 1.0, 2.0]);
    let changed = |change: fn(&mut Vec<[u32; 3]>)| {
        let mut mesh = whole.clone();
        change(&mut mesh.triangles);
        mesh
    };
    let expected = frequencies(&whole, &solve(&whole, RATIO, QUICK).unwrap());
    for mesh in [
        changed(|triangles| _ = triangles.pop()),
        changed(|triangles| triangles.iter_mut().step_by(3).for_each(|triangle| triangle.reverse())),
        changed(|triangles| triangles.extend(triangles.clone())),
        changed(|triangles| triangles.extend(triangles.clone().into_iter().map(|[a, b, c]| [a, c, b]))),
        block([3.0, 1.0, 2.0]).join(&block([3.0, 1.0, 2.0]).map(|vertex| vertex + 2.0 * DVec3::X)),
    ] {
        assert_near(&frequencies(&mesh, &solve(&mesh, RATIO, QUICK).unwrap()), &expected, 0.002);
    }
}

#[test]
fn parts_that_do_not_touch_ring_apart_even_within_one_brick() {
    let moved = |sides, by: DVec3| block(sides).map(|vertex| vertex + by);
    let bars = block([1.0, 0.01, 0.03])
        .join(&moved([1.0, 0.012, 0.03], 0.018 * DVec3::Y))
        .join(&moved([0.01; 3], 0.06 * DVec3::Z));
    let vibrations = solve(&bars, RATIO, QUICK).unwrap();
    assert_near(&frequencies(&bars, &vibrations), &[0.0646, 1.2 * 0.0646], 0.01);
    assert_eq!(
        cautions(&vibrations),
        [
            "It has 2 parts that do not touch, and each rings by itself.",
            "One small, loose part is left silent."
        ]
    );
}

/// Slots as narrow as these are too fine for the bricks, and the solver must not claim otherwise.
#[test]
fn a_shape_that_is_beyond_the_bricks_says_how_far_off_it_may_be() {
    let fins =
        (0..5).map(|fin| block([0.02, 1.0, 1.0]).map(|vertex| vertex + 0.245 * f64::from(fin) * DVec3::X));
    let heat_sink = fins.fold(block([1.0, 0.02, 1.0]), |all, fin| all.join(&fin));
    let rough = solve(&heat_sink, RATIO, Effort { bricks: 30, elements: 60, modes: 6 }).unwrap();
    assert!(cautions(&rough)[0].contains("% too high"), "{:?}", rough.doubt);
    assert_eq!(solve(&block([1.0, 0.0, 1.0]), RATIO, QUICK).unwrap_err(), SolveError::NothingInside);
}

/// In hertz, at the size in millimetres that its mesh has.
fn hertz_of(name: &str, speed_of_sound: f64, poissons_ratio: f64) -> Vec<f64> {
    let object = Object::named(name).unwrap();
    let mesh = (object.mesh)();
    let vibrations =
        solve(&mesh, poissons_ratio, Effort { modes: 10, ..Effort::for_object(&object) }).unwrap();
    frequencies(&mesh, &vibrations)
        .iter()
        .map(|frequency| frequency * 1000.0 * speed_of_sound / TAU)
        .collect()
}

/// `docs/solids.md` says how CalculiX's values were found.
#[test]
fn the_glass_the_mug_and_the_church_bell_agree_with_calculix() {
    assert_near(&hertz_of("wine-glass", 5291.5, 0.22), &[634.0, 634.2, 732.6, 733.5, 763.4, 1639.7], 0.03);
    assert_near(&hertz_of("mug", 5400.6, 0.2), &[1889.9, 2029.3, 4143.9, 4992.6, 5780.8, 7316.8], 0.03);
    let bell = hertz_of("church-bell", 3494.2, 0.34);
    assert_near(&bell, &[229.1, 229.1, 455.4, 455.4, 547.2, 547.2], 0.03);
    assert_near(&[2, 4, 6, 8].map(|index| bell[index] / bell[0]), &[2.0, 2.4, 3.0, 4.0], 0.02);
}

#[test]
fn the_fork_is_at_concert_pitch_and_the_marimba_bar_at_middle_c() {
    assert_near(&hertz_of("fork", 5047.5, 0.29), &[440.0], 0.001);
    let bar = hertz_of("marimba-bar", 2886.8, 0.3);
    assert_near(&[bar[0], bar[2], bar[4]], &[1.0, 4.0, 10.0].map(|times| times * 261.63), 0.01);
}
