use sproing_core::modes;
use sproing_core::solids::Material;
use sproing_files::mesh::MATERIALS;
use sproing_jobs::scenes::SceneBuilder;
use sproing_shapes::OBJECTS;

use super::frames::{Frame, FrameKind};
use super::settings::{MATERIAL_NAMES, OWN_SHAPE, SHAPES, Settings, catalogue_number};
use crate::lessons::part_two::test_support::settle;

#[test]
fn a_tetrahedron_and_a_braced_cube_stand_where_a_bare_cube_folds() {
    let heights = FrameKind::ALL.map(|kind| {
        let mut frame = Frame::new(kind);
        frame.shove();
        settle(|seconds| frame.advance(seconds));
        frame.height()
    });
    assert!(heights[0] > 0.95 && heights[1] < 0.05 && heights[2] > 0.95, "{heights:?}");
}

#[test]
fn the_choices_are_the_catalogues_objects_and_materials() {
    let mut numbers: Vec<usize> = (0..SHAPES.len()).filter_map(catalogue_number).collect();
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq(0..OBJECTS.len()) && catalogue_number(OWN_SHAPE).is_none());
    assert_eq!(MATERIAL_NAMES.map(str::to_lowercase), MATERIALS.map(|(name, _)| name));
}

/// CalculiX puts the glass's two lowest bowl modes at 634 and 1,640 Hz.
#[test]
fn the_glass_of_springs_rings_several_times_too_high_and_once_softened_has_wrong_overtones() {
    let settings = Settings::default();
    let mut builder = SceneBuilder::default();
    let lattice = builder.fill(catalogue_number(settings.shape).unwrap()).unwrap();
    assert!(lattice.recast(Material::GLASS, settings.metres()).unwrap().pitch_hz() > 2.0 * 634.0);
    let softened = lattice.retuned(Material::GLASS, settings.metres(), 634.0).unwrap().patch("");
    let calculix = [634.0, 634.2, 732.6, 733.5, 763.4, 1639.7];
    let errors = modes(&softened, 6).unwrap().into_iter().zip(calculix).map(|(mode, hz)| mode.hz / hz - 1.0);
    let errors: Vec<f64> = errors.map(f64::abs).collect();
    assert!(errors[0] < 0.001 && errors.iter().filter(|&&error| error > 0.06).count() >= 2, "{errors:?}");
}
