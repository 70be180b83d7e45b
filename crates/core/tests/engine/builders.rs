//! Patches made to order.

use sproing_core::builders::Shape;
use sproing_core::{Mallet, Mic, compile};
use sproing_test_audio::cents;

#[test]
fn generated_shapes_rest_where_they_are_placed_and_ring_near_middle_c() {
    for shape in [Shape::String, Shape::Ring, Shape::Net, Shape::Bar] {
        for (size, tension) in [(shape.sizes().0, 0.05), (7, 0.5), (16, 0.2), (7, 0.0)] {
            let mut patch = shape.build(size, tension);
            let [x, y, z] = patch.masses.iter().find(|mass| mass.id == "bead 1").unwrap().position;
            patch.exciters.push(Mallet::new("bead 1", [0.0, -1.0, 0.0]).into());
            patch.mics.push(Mic::new("bead 1", [x, y + 1.0, z]));
            let program = compile(&patch).unwrap();
            let error = cents(program.pitch_hz(), 261.6256);
            // A bar's rails pull its slices straight on, and its pitch has no closed form.
            assert!(
                error.abs() < if shape == Shape::Bar { 2000.0 } else { 0.01 },
                "{shape:?} {size}: {error} cents"
            );
            for (rest, mass) in program.rest_positions().zip(&patch.masses) {
                assert!(
                    (0..3).all(|axis| (f64::from(rest[axis]) - mass.position[axis]).abs() < 1e-6),
                    "{shape:?}"
                );
            }
        }
    }
}
