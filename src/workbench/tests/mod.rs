//! The parts of the editor that know no browser.

mod drawings;
mod first_instrument;
mod musician;

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec3, dvec3, vec2};
use sproing_core::analysis;
use sproing_core::builders::Shape;
use sproing_core::{Command, Engine, Exciter, Patch, Signal, Target, compile, presets};
use sproing_test_audio::{Take, cents, decibels};

use super::fields::{Control, Reading, acoustics, exciter, instrument, mass, mic, route, spring};
use super::model::arranging::{delete_selection, duplicate_selection};
use super::model::building::{ExciterKind, MassKind, SpringKind, add_exciter, add_mass, add_mic, add_spring};
use super::model::numbers::parse_number;
use super::model::routing;
use super::model::shapes::{self, add_shape};
use super::model::{Camera, Draft, History, Orbit, Origin, Part, Scene, UndoStep, all_parts, blank_patch};

fn draft_of(patch: sproing_core::Patch) -> Draft {
    Draft::new(patch, Origin::Address("".into()))
}

/// An anchor, a mass and another anchor in a slanting line, joined up.
fn little_string() -> Draft {
    let mut draft = draft_of(blank_patch());
    for (index, kind) in [MassKind::Anchor, MassKind::Free, MassKind::Anchor].into_iter().enumerate() {
        add_mass(&mut draft, dvec3(0.4, 0.3, 0.0) * index as f64, kind).unwrap();
    }
    for end in [0, 2] {
        add_spring(&mut draft, end, 1, SpringKind::Ordinary).unwrap();
    }
    draft
}

#[test]
fn a_new_mallet_and_microphone_face_the_way_that_sounds_slack_or_taut() {
    for (tension, stiffness_share) in [("0", 1.0), ("25", 0.25)] {
        let mut draft = little_string();
        draft.selection = all_parts(&draft.patch).collect();
        spring::TENSION.write(&mut draft, tension).unwrap();
        spring::STIFFNESS.write(&mut draft, "500 N/m").unwrap();
        mass::MASS.write(&mut draft, "2").unwrap();
        add_exciter(&mut draft, 1, ExciterKind::Mallet).unwrap();
        add_mic(&mut draft, 1, 0.2).unwrap();
        let (program, remark) = analysis::examine(&draft.patch).unwrap();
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
        (add_spring(&mut draft, 1, 1, SpringKind::Ordinary), "two different ends"),
        (add_spring(&mut draft, 0, 2, SpringKind::Ordinary), "two anchors"),
        (add_spring(&mut draft, 1, 0, SpringKind::Ordinary), "joined already"),
        (add_exciter(&mut draft, 0, ExciterKind::Bow), "cannot be played"),
        (add_mic(&mut draft, 0, 0.2), "nothing to hear"),
        (add_mass(&mut draft, DVec3::ZERO, MassKind::Free), "there already"),
    ] {
        assert!(outcome.unwrap_err().to_string().contains(words), "{words}");
    }
    assert_eq!(draft.patch, little_string().patch);
}

/// Eight beads, nine springs and two microphones.
fn bead_harp() -> Patch {
    sproing_files::patch::read(include_bytes!("../../../tests/samples/v1/presets/harp.json")).unwrap().patch
}

#[test]
fn a_duplicate_of_everything_rings_alike_and_deleting_it_leaves_the_original() {
    let mut draft = draft_of(bead_harp());
    draft.selection = all_parts(&draft.patch).collect();
    duplicate_selection(&mut draft, DVec3::NEG_Y);
    assert_eq!([draft.patch.masses.len(), draft.patch.springs.len(), draft.patch.mics.len()], [20, 18, 4]);
    assert!((compile(&draft.patch).unwrap().pitch_hz() - 261.6256).abs() < 0.01);
    draft.selection.retain(|part| matches!(part, Part::Mass(_)));
    delete_selection(&mut draft);
    assert_eq!(*draft.patch, bead_harp());
}

#[test]
fn each_generated_shape_plays_at_once_at_a_usable_level() {
    for (shape, size) in shapes::ALL.into_iter().flat_map(|shape| [(shape, 3), (shape, 6), (shape, 16)]) {
        let mut draft = draft_of(blank_patch());
        add_shape(&mut draft, shape, size, 0.5);
        let (program, remark) = analysis::examine(&draft.patch).unwrap();
        let mut engine = Engine::new(&program, 48_000.0, 1);
        let mut samples = vec![0.0; 48_000];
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
        let mut rng = Rng::with_seed(seed);
        let mut history = History::new(little_string());
        let mut states = vec![history.current().patch.clone()];
        for _ in 0..40 {
            let mut draft = history.current().clone();
            draft.selection = all_parts(&draft.patch).filter(|_| rng.u8(..4) == 0).collect();
            let point = dvec3(rng.f64(), rng.f64(), rng.f64());
            let masses = draft.patch.masses.len();
            let [from, to] = [0; 2].map(|_| rng.usize(..masses.max(1)));
            match rng.u8(..if masses == 0 { 1 } else { 9 }) {
                0 => {
                    let kind = if rng.bool() { MassKind::Anchor } else { MassKind::Free };
                    _ = add_mass(&mut draft, point, kind);
                }
                1 | 2 => {
                    let kind = if rng.bool() { SpringKind::Contact } else { SpringKind::Ordinary };
                    _ = add_spring(&mut draft, from, to, kind);
                }
                3 => _ = add_exciter(&mut draft, from, ExciterKind::Bow),
                4 => _ = add_mic(&mut draft, from, 0.1),
                5 => delete_selection(&mut draft),
                6 => duplicate_selection(&mut draft, point),
                7 => add_shape(&mut draft, Shape::Ring, 3, 0.5),
                _ => _ = mass::ID.write(&mut draft, &rng.u32(..).to_string()),
            }
            assert_eq!(analysis::check(&draft.patch), Ok(()), "seed {seed}");
            assert!(draft.selection.iter().all(|part| all_parts(&draft.patch).any(|other| other == *part)));
            states.push(draft.patch.clone());
            history.record(draft, UndoStep::Single);
        }
        for state in states.iter().rev() {
            assert_eq!(history.current().patch, *state);
            history.undo();
        }
        for _ in &states {
            history.redo();
        }
        assert_eq!(Some(&history.current().patch), states.last());
    }
}

#[test]
fn every_field_shows_what_was_typed_into_it() {
    let mut whole = draft_of(
        sproing_files::patch::read(include_bytes!("../../../tests/samples/v1/patch.json")).unwrap().patch,
    );
    whole.selection = all_parts(&whole.patch).filter(|part| !matches!(part, Part::Mass(0 | 2))).collect();
    // Between them, these have every kind of part.
    let others = ["piano", "clavichord"].map(|name| {
        let mut draft = draft_of(presets::named(name).unwrap());
        draft.select_only(Part::Exciter(0));
        draft
    });
    let groups = [
        mass::ALL,
        spring::ALL,
        exciter::ALL,
        mic::ALL,
        instrument::ALL,
        instrument::PHYSICS,
        instrument::KEYS,
        acoustics::ROOM,
        acoustics::BODY,
    ];
    for field in groups.into_iter().flatten().filter(|field| field.control != Control::Switch) {
        let typed = if let Control::Choice(options) = field.control { options[1] } else { "4" };
        let before = [&whole].into_iter().chain(&others).find(|draft| field.read(draft).is_some()).unwrap();
        let mut draft = before.clone();
        field.write(&mut draft, typed).unwrap();
        assert_eq!(
            field.read(&draft),
            Some(Reading { text: typed.into(), is_mixed: false }),
            "{}",
            field.label
        );
        assert_ne!(draft.patch, before.patch, "{}", field.label);
    }
}

#[test]
fn a_route_is_built_field_by_field_and_brings_and_takes_its_macro() {
    let mut draft = little_string();
    routing::add_route(draft.patch_mut());
    assert_eq!(routing::describe(&draft.patch.routes[0]), "Wave 5.5 Hz × Mod wheel → Pitch");
    for (label, typed) in [
        ("From", "Macro"),
        ("Its name", "Swell"),
        ("Times", "Fall"),
        ("That one’s time", "2"),
        ("To", "Gain"),
        ("Amount", "-6"),
    ] {
        let field = route::ALL.iter().find(|field| field.label == label).unwrap();
        field.write_at(&mut draft, 0, typed).unwrap();
        assert_eq!(field.read_at(&draft.patch, 0).unwrap().text, typed);
        assert_eq!(analysis::check(&draft.patch), Ok(()));
    }
    let swell =
        sproing_core::Route::new(Signal::Macro("Swell".into()), Target::Gain, -6.0).times(Signal::Fall(2.0));
    route::MACRO_VALUE.write_at(&mut draft, 0, "85").unwrap();
    assert_eq!((&draft.patch.routes[..], draft.patch.macros.len()), (&[swell][..], 1));
    assert!((draft.patch.macros[0].value - 0.7).abs() < 1e-12);
    routing::remove_route(draft.patch_mut(), 0);
    assert_eq!(draft.patch, little_string().patch);
}

#[test]
fn a_body_is_made_by_a_switch_follows_a_new_id_and_goes_with_its_bridge() {
    let guitar = presets::named("guitar").unwrap();
    let foot = guitar.masses.iter().position(|mass| mass.id == guitar.body.as_ref().unwrap().mass).unwrap();
    let mut draft = draft_of(guitar);
    draft.select_only(Part::Mass(foot));
    mass::IS_BODY.write(&mut draft, "false").unwrap();
    assert_eq!(draft.patch.body, None);
    mass::IS_BODY.write(&mut draft, "true").unwrap();
    assert!(analysis::body_size(&compile(&draft.patch).unwrap()) > 100);

    draft.select_only(Part::Mass(0));
    mass::ID.write(&mut draft, "saddle").unwrap();
    assert_eq!(draft.patch.body.as_ref().unwrap().bridge, "saddle");
    delete_selection(&mut draft);
    assert_eq!((&draft.patch.body, analysis::check(&draft.patch)), (&None, Ok(())));
}

#[test]
fn a_mallet_becomes_a_hammer_as_hard_as_itself() {
    let mut draft = draft_of(bead_harp());
    draft.select_only(Part::Exciter(0));
    exciter::IS_HAMMER.write(&mut draft, "true").unwrap();
    assert!(matches!(&draft.patch.exciters[0], Exciter::Hammer(hammer) if hammer.hardness == 0.88));
}

#[test]
fn a_refused_value_is_explained_in_the_units_that_are_shown() {
    let mut draft = draft_of(bead_harp());
    draft.selection = all_parts(&draft.patch).collect();
    for (field, typed, message) in [
        (mass::MASS, "0", "Mass must be between 0.000001 and 1000000000000 g."),
        (spring::TENSION, "101", "Tension must be between -1000 and 100 %."),
        (spring::STIFFNESS, "", "Stiffness: that is not a number."),
        (mic::CHANNEL, "8", "Channel must be between 0 and 7."),
        (mic::CHANNEL, "1.5", "Channel must be a whole number."),
    ] {
        assert_eq!(field.write(&mut draft, typed).unwrap_err().to_string(), message);
    }
    assert_eq!(*draft.patch, bead_harp());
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
        let orbit = Orbit { turn: TAU * rng.f64(), tilt: 3.1 * rng.f64() - 1.55 };
        let mut camera = Camera { orbit: Some(orbit), ..Camera::START };
        let world = dvec3(rng.f64(), rng.f64(), rng.f64());
        for axis in [camera.grid_axis(), camera.aiming_axis()] {
            assert!(camera.unproject(camera.project(world), world, axis).distance(world) < 1e-4);
        }
        let about = camera.project(world);
        camera.zoom(3.0, about);
        assert!(camera.project(world).distance(about) < 0.01);
    }
}

#[test]
fn a_spring_can_be_picked_between_close_masses_with_a_finger() {
    let scene = Scene::new(&little_string().patch);
    let camera = Camera { scale: 40.0, ..Camera::START };
    let hit = |x: f64| scene.hit(&camera, camera.project(dvec3(0.4, 0.3, 0.0) * x), 24.0, |_| true);
    assert_eq!([hit(0.9), hit(1.5)], [Some(Part::Mass(1)), Some(Part::Spring(1))]);
    assert_eq!(scene.hit(&camera, vec2(0.0, 0.0), 24.0, |_| true), None);
}
