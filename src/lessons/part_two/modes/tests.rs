use std::f64::consts::PI;

use super::model::crossings;
use super::objects::Object;
use crate::lessons::part_two::basis::Basis;

#[test]
fn each_mode_of_a_string_has_one_more_still_point_equal_masses_or_not() {
    for (object, beads) in [(Object::String, 8), (Object::UnequalMasses, 6)] {
        let basis = Basis::of(&object.patch(), 99);
        assert_eq!(basis.shapes.len(), beads);
        for (mode, shape) in basis.shapes.iter().enumerate() {
            assert_eq!(crossings(&shape[1..=beads]).len(), mode, "{object:?}");
            assert!(shape[1].abs() > 0.1, "the microphone hardly hears mode {mode} of {object:?}");
        }
    }
    let third = crossings(&Basis::of(&Object::String.patch(), 8).shapes[2][1..=8]);
    assert!((third[0] - 2.0).abs() < 0.01 && (third[1] - 5.0).abs() < 0.01);
}

#[test]
fn any_shape_is_the_sum_of_its_bars_and_a_spike_needs_them_all() {
    for object in Object::ALL {
        let patch = object.patch();
        let basis = Basis::of(&patch, 99);
        let mut random = fastrand::Rng::with_seed(1);
        let heights: Vec<f32> =
            patch.masses.iter().map(|mass| if mass.fixed { 0.0 } else { random.f32() }).collect();
        let shares = basis.shares(&heights);
        for (mass, height) in heights.iter().enumerate() {
            let sum: f32 = shares.iter().zip(&basis.shapes).map(|(share, shape)| share * shape[mass]).sum();
            assert!((sum - height).abs() < 1e-4, "{object:?}");
        }
    }
    let basis = Basis::of(&Object::String.patch(), 8);
    for (mode, share) in (1..).zip(basis.shares(&[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0])) {
        let highest = (1..=8).map(|bead| (f64::from(mode * bead) * PI / 9.0).sin().abs()).fold(0.0, f64::max);
        assert!(
            (f64::from(share) - 2.0 / 9.0 * (f64::from(4 * mode) * PI / 9.0).sin() * highest).abs() < 1e-5
        );
    }
}
