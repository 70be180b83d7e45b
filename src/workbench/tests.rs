//! The parts of the editor that know no browser.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec3, dvec3, vec2};
use sproing_core::host::{self, Shape};
use sproing_core::{Bow, Command, Engine, Mallet, compile, presets};
use sproing_test_audio::{Take, cents, decibels};

use super::camera::Camera;
use super::draft::{self, Draft, Home, Part, all_parts};
use super::fields::{self, Field, Owner};
use super::history::History;
use super::numbers::parse_number;
use super::scene::Scene;

fn draft_of(patch: sproing_core::Patch) -> Draft {
    Draft::new(patch, Home::Address("".into()))
}

/// An anchor, a mass and another anchor in a slanting line, joined up.
fn little_string() -> Draft {
    let mut draft = draft_of(draft::blank());
    (0..3).for_each(|index| draft.add_mass(dvec3(0.4, 0.3, 0.0) * f64::from(index), index != 1).unwrap());
    [0, 2].into_iter().for_each(|end| draft.connect(end, 1, false).unwrap());
    draft
}

fn field(owner: Owner, label: &str) -> &'static Field {
    fields::ALL.iter().find(|field| field.owner == owner && field.label == label).unwrap()
}

#[test]
fn a_new_mallet_and_microphone_face_the_way_that_sounds_slack_or_taut() {
    for (tension, stiffness_share) in [("0", 1.0), ("25", 0.25)] {
        let mut draft = little_string();
        draft.selection = all_parts(&draft.patch).collect();
        field(Owner::Spring, "Tension").write(&mut draft, tension).unwrap();
        field(Owner::Spring, "Stiffness").write(&mut draft, "500 N/m").unwrap();
        field(Owner::Mass, "Mass").write(&mut draft, "2").unwrap();
        draft.add_exciter(1, |id, way| Mallet::new(id, way).into()).unwrap();
        draft.add_mic(1, 0.2).unwrap();
        let (program, remark) = host::examine(&draft.patch).unwrap();
        let expected = (2.0 * 500.0 * stiffness_share / 0.002_f64).sqrt() / TAU;
        assert!(
            remark.is_none() && (program.pitch_hz() / expected - 1.0).abs() < 1e-6,
            "{}",
            program.pitch_hz()
        );
    }
}

#[test]
fn meaningless_connections_are_refused() {
    let mut draft = little_string();
    for (outcome, words) in [
        (draft.connect(1, 1, false), "two different ends"),
        (draft.connect(0, 2, false), "two anchors"),
        (draft.connect(1, 0, false), "joined already"),
        (draft.add_exciter(0, |id, way| Bow::new(id, way).into()), "cannot be played"),
        (draft.add_mic(0, 0.2), "nothing to hear"),
        (draft.add_mass(DVec3::ZERO, false), "there already"),
    ] {
        assert!(outcome.unwrap_err().contains(words), "{words}");
    }
    assert_eq!(draft.patch, little_string().patch);
}

#[test]
fn a_duplicate_of_everything_rings_alike_and_deleting_it_leaves_the_original() {
    let mut draft = draft_of(presets::harp());
    draft.selection = all_parts(&draft.patch).collect();
    draft.duplicate(DVec3::NEG_Y);
    assert_eq!([draft.patch.masses.len(), draft.patch.springs.len(), draft.patch.mics.len()], [20, 18, 4]);
    assert!((compile(&draft.patch).unwrap().pitch_hz() - 261.6256).abs() < 0.01);
    draft.selection.retain(|part| matches!(part, Part::Mass(_)));
    draft.delete();
    assert_eq!(*draft.patch, presets::harp());
}

#[test]
fn each_generated_shape_plays_at_once_at_a_usable_level() {
    for (shape, size) in [Shape::String, Shape::Ring, Shape::Net, Shape::Bar]
        .into_iter()
        .flat_map(|shape| [(shape, 3), (shape, 6), (shape, 16)])
    {
        let mut draft = draft_of(draft::blank());
        draft.add_shape(shape, size, 0.5);
        let (program, remark) = host::examine(&draft.patch).unwrap();
        let (mut engine, mut samples) = (Engine::new(&program, 48_000.0, 1), vec![0.0; 48_000]);
        engine.apply(Command::NoteOn { channel: 0, note: 60, velocity: 1.0 });
        engine.render(&mut samples);
        let peak = decibels(Take::channel(&samples, 0, 2, 48_000.0).peak());
        assert!(
            cents(Take::channel(&samples, 0, 2, 48_000.0).pitch_hz(), 261.6256).abs() < 3.0,
            "{shape:?} of {size}"
        );
        assert!(remark.is_none() && (-18.0..-3.0).contains(&peak), "{shape:?} of {size}: {peak} dBFS");
    }
}

#[test]
fn random_edits_keep_the_patch_well_formed_and_all_undo() {
    for seed in 0..60 {
        let (rng, mut history) = (&mut Rng::with_seed(seed), History::new(little_string()));
        let mut states = vec![history.now.patch.clone()];
        for _ in 0..40 {
            let mut draft = history.now.clone();
            draft.selection = all_parts(&draft.patch).filter(|_| rng.u8(..4) == 0).collect();
            let (point, masses) = (dvec3(rng.f64(), rng.f64(), rng.f64()), draft.patch.masses.len());
            let [from, to] = [0; 2].map(|_| rng.usize(..masses.max(1)));
            match rng.u8(..if masses == 0 { 1 } else { 9 }) {
                0 => _ = draft.add_mass(point, rng.bool()),
                1 | 2 => _ = draft.connect(from, to, rng.bool()),
                3 => _ = draft.add_exciter(from, |id, way| Bow::new(id, way).into()),
                4 => _ = draft.add_mic(from, 0.1),
                5 => draft.delete(),
                6 => draft.duplicate(point),
                7 => draft.add_shape(Shape::Ring, 3, 0.5),
                _ => _ = field(Owner::Mass, "Id").write(&mut draft, &rng.u32(..).to_string()),
            }
            assert_eq!(host::check(&draft.patch), Ok(()), "seed {seed}");
            assert!(draft.selection.iter().all(|part| all_parts(&draft.patch).any(|other| other == *part)));
            states.push(draft.patch.clone());
            history.record(draft, false);
        }
        for state in states.iter().rev() {
            assert_eq!(history.now.patch, *state);
            history.step(true);
        }
        states.iter().for_each(|_| history.step(false));
        assert_eq!(Some(&history.now.patch), states.last());
    }
}

#[test]
fn every_field_shows_what_was_typed_into_it() {
    let mut whole = draft_of(
        sproing_files::patch::read(include_bytes!("../../tests/samples/v1/patch.json")).unwrap().patch,
    );
    whole.selection = all_parts(&whole.patch).filter(|part| !matches!(part, Part::Mass(0 | 2))).collect();
    for field in fields::ALL.iter().filter(|field| field.control != fields::Control::Switch) {
        let mut draft = whole.clone();
        field.write(&mut draft, "4").unwrap();
        assert_eq!(field.read(&draft), Some(("4".into(), false)), "{}", field.label);
        assert_ne!(draft.patch, whole.patch, "{}", field.label);
    }
}

#[test]
fn numbers_are_read_as_people_type_them_and_never_guessed() {
    for (typed, value) in [
        ("0", 0.0),
        (" .5", 0.5),
        ("0,125", 0.125),
        ("−2,5", -2.5),
        ("+03.", 3.0),
        ("1 000", 1e3),
        ("2e-3", 2e-3),
    ] {
        assert_eq!(parse_number(typed), Ok(value), "{typed}");
    }
    for typed in ["", "-", ".", "1,000", "12,345.6", "NaN", "inf", "1e999", "1.2.3", "two"] {
        assert!(parse_number(typed).is_err(), "{typed}");
    }
}

#[test]
fn the_camera_finds_again_what_it_draws_from_any_side() {
    let rng = &mut Rng::with_seed(0);
    for _ in 0..200 {
        let mut camera = Camera { orbit: Some((TAU * rng.f64(), 3.1 * rng.f64() - 1.55)), ..Camera::START };
        let world = dvec3(rng.f64(), rng.f64(), rng.f64());
        for axis in [camera.floor(), camera.wall()] {
            assert!(camera.world(camera.point(world), world, axis).distance(world) < 1e-4);
        }
        let about = camera.point(world);
        camera.zoom(3.0, about);
        assert!(camera.point(world).distance(about) < 0.01);
    }
}

#[test]
fn a_spring_can_be_picked_between_close_masses_with_a_finger() {
    let (scene, camera) = (Scene::of(&little_string().patch), Camera { scale: 40.0, ..Camera::START });
    let hit = |x: f64| scene.hit(&camera, camera.point(dvec3(0.4, 0.3, 0.0) * x), 24.0, |_| true);
    assert_eq!([hit(0.9), hit(1.5)], [Some(Part::Mass(1)), Some(Part::Spring(1))]);
    assert_eq!(scene.hit(&camera, vec2(0.0, 0.0), 24.0, |_| true), None);
}
