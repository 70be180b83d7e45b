//! Solids that are played as their true modes.

use std::sync::{Arc, LazyLock};

use glam::{Vec3, vec3};
use sproing_core::solids::Material;
use sproing_core::solids::modal::ModalSolid;
use sproing_core::source::SceneCommand;
use sproing_core::sources::Blueprint;
use sproing_core::{Command, Engine, analysis};
use sproing_elements::{Effort, solve};
use sproing_shapes::{Mesh, Object, Vibrations, plain};
use sproing_test_audio::{Take, cents, decibels, note_hz};

use crate::rig::{RATE, Rig};

static BAR: LazyLock<Arc<Vibrations>> = LazyLock::new(|| solved(&plain::block([1.0, 0.02, 0.1]), 48));
static GLASS: LazyLock<Arc<Vibrations>> = LazyLock::new(|| solved(&built_in("wine-glass"), 112));

fn built_in(name: &str) -> Mesh {
    (Object::named(name).unwrap().mesh)()
}

fn solved(mesh: &Mesh, modes: usize) -> Arc<Vibrations> {
    Arc::new(solve(mesh, 0.28, Effort { bricks: 150, elements: 150, modes }).unwrap())
}

pub fn bar(material: Material, metres: f64) -> ModalSolid {
    ModalSolid::new(Arc::clone(&BAR), material, metres, None).unwrap()
}

fn glass() -> ModalSolid {
    ModalSolid::new(Arc::clone(&GLASS), Material::GLASS, 0.175, None).unwrap()
}

fn strike(solid: &ModalSolid, (point, direction): (Vec3, Vec3), speed: f32) -> Take {
    let mut engine = Engine::from_blueprint(&Blueprint::modal_solid(solid), RATE);
    let mut samples = vec![0.0; RATE as usize];
    let blow = SceneCommand::Strike { object: 0, point: point.into(), kick: (direction * speed).into() };
    let counted = allocation_counter::measure(|| {
        engine.apply(Command::Scene(blow));
        engine.render(&mut samples);
    });
    assert_eq!(counted.count_total, 0);
    Take::channel(&samples, 0, 2, RATE)
}

fn from_above(along: f32) -> (Vec3, Vec3) {
    (vec3(along - 0.5, 0.01, 0.0), Vec3::NEG_Y)
}

/// A slender free bar rings at 1.028 c t / L².
#[test]
fn a_bar_rings_at_the_pitch_of_its_material_and_size() {
    for material in [Material::STEEL, Material::ALUMINIUM, Material::CERAMIC, Material::BRONZE] {
        for metres in [0.15, 0.3] {
            let expected = 1.028 * (material.youngs_modulus / material.density).sqrt() * 0.02 / metres;
            let heard = strike(&bar(material, metres), from_above(0.0), 1.0).partials(30.0)[0].hz;
            assert!(cents(heard, expected).abs() < 5.0, "{heard} Hz, not {expected}");
        }
    }
}

#[test]
fn a_blow_at_a_node_leaves_that_mode_out() {
    let solid = bar(Material::STEEL, 0.3);
    let [end, node, middle] = [0.0, 0.224, 0.5].map(|along| strike(&solid, from_above(along), 1.0));
    let loss = |take: &Take, hz: f64| decibels(end.amplitude_at(hz) / take.amplitude_at(hz));
    let [first, second] = [0, 1].map(|mode| solid.partials()[mode].hz);
    // At the first mode's node, the second moves half as far as at the end.
    let losses = [first, second].map(|hz| loss(&node, hz));
    assert!(losses[0] > 18.0 && (losses[1] - 6.0).abs() < 1.5, "{losses:?} dB");
    // In the middle, the first mode moves 0.608 as far as at the end.
    assert!((loss(&middle, first) - 4.3).abs() < 0.5 && loss(&middle, second) > 18.0);
}

#[test]
fn the_marimba_bar_is_still_a_fifth_of_the_way_along() {
    let solid = ModalSolid::new(solved(&built_in("marimba-bar"), 12), Material::WOOD, 0.266, None).unwrap();
    let [end, fifth] = [-0.5, -0.3].map(|x| strike(&solid, (vec3(x, 0.04, 0.0), Vec3::NEG_Y), 1.0));
    assert!(decibels(end.amplitude_at(solid.note_hz()) / fifth.amplitude_at(solid.note_hz())) > 12.0);
}

#[test]
fn a_harder_blow_is_louder_and_brighter() {
    let solid = glass();
    let [soft, hard] = [0.25, 2.0].map(|speed| strike(&solid, solid.sweet_spot(), speed));
    assert!(hard.rms() > 5.0 * soft.rms());
    assert!(
        hard.brightness_hz() > 1.3 * soft.brightness_hz(),
        "{} and {}",
        soft.brightness_hz(),
        hard.brightness_hz()
    );
}

#[test]
fn a_glass_sparkles_and_rings_on_where_a_plank_knocks() {
    let [glass, plank] =
        [glass(), bar(Material::WOOD, 0.3)].map(|solid| strike(&solid, solid.sweet_spot(), 2.0));
    let top = |take: &Take| take.partials(60.0).last().unwrap().hz;
    let fall = |take: &Take| decibels(take.between(0.4, 0.5).rms() / take.between(0.0, 0.1).rms());
    assert!(top(&glass) > 12_000.0 && fall(&glass) > -20.0, "{} Hz, {} dB", top(&glass), fall(&glass));
    assert!(top(&plank) < 6000.0 && fall(&plank) < -45.0, "{} Hz, {} dB", top(&plank), fall(&plank));
}

#[test]
fn a_glass_on_a_slender_stem_takes_its_note_from_the_bowl() {
    let thin_stem =
        |at: glam::DVec3| if (8.0..62.0).contains(&at.y) { at * glam::dvec3(0.75, 1.0, 0.75) } else { at };
    let solid =
        ModalSolid::new(solved(&built_in("wine-glass").map(thin_stem), 24), Material::GLASS, 0.175, None)
            .unwrap();
    assert!(solid.lowest_hz() < 550.0 && cents(solid.note_hz(), 634.0).abs() < 30.0, "{}", solid.note_hz());
}

#[test]
fn its_patch_sounds_as_it_does() {
    let solid = glass();
    let (point, direction) = solid.sweet_spot();
    let struck = strike(&solid, (point, direction), 1.0);
    let played = Rig::new(&solid.patch("Glass", point, direction)).strike().run(0.5).left();
    for partial in struck.partials(20.0) {
        let difference = decibels(played.amplitude_at(partial.hz) / struck.amplitude_at(partial.hz));
        assert!(difference.abs() < 3.0, "{difference} dB at {} Hz", partial.hz);
    }
}

#[test]
fn at_any_size_its_patch_plays_in_tune_from_the_keys() {
    for material in [Material::STEEL, Material::WOOD, Material::PLASTIC] {
        for metres in [0.01, 0.3, 100.0] {
            let solid = bar(material, metres);
            let (point, direction) = solid.sweet_spot();
            let patch = solid.patch("Bar", point, direction);
            assert!(analysis::examine(&patch).unwrap().1.is_none_or(|remark| !remark.is_silent));
            for note in [45, 69, 93] {
                let take = Rig::new(&patch).note(note, 0.8).run(0.4).left();
                let heard = take.partials(30.0)[0].hz;
                assert!(cents(heard, note_hz(note)).abs() < 5.0, "{metres} m, note {note}: {heard} Hz");
                assert!((0.03..0.9).contains(&take.peak()), "{metres} m, note {note}: {}", take.peak());
            }
        }
    }
}
