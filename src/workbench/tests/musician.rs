//! A musician's sliders, ready bodies, joined shapes and dragged partials, measured in the sound.

use sproing_core::builders::{ReadyBody, Shape};
use sproing_core::{Command, Engine, Patch, analysis, compile, presets};
use sproing_test_audio::{Take, cents, decibels, note_hz};

use super::draft_of;
use crate::workbench::model::body::add_ready_body;
use crate::workbench::model::shapes::{add_shape, join_shape};
use crate::workbench::model::voicing::Knob;
use crate::workbench::model::{BeadString, Draft, NoteMode, Outline, Scene, blank_patch, phrases};

fn middle_c(patch: &Patch, seconds: f64) -> Take {
    let mut engine = Engine::new(&analysis::without_room(compile(patch).unwrap()), 48_000.0, 1);
    engine.apply(Command::NoteOn { channel: 0, note: 60, velocity: 0.8 });
    let mut samples = vec![0.0; 2 * (seconds * 48_000.0) as usize];
    engine.render(&mut samples);
    Take::channel(&samples, 0, 2, 48_000.0)
}

fn string(beads: usize) -> Draft {
    let mut draft = draft_of(blank_patch());
    add_shape(&mut draft, Shape::String, beads, 0.5);
    draft
}

fn turned(mut draft: Draft, knob: Knob, step: usize) -> Draft {
    let mode = |patch: &Patch| Some(NoteMode::of(patch, &compile(patch).unwrap()));
    let before = mode(&draft.patch);
    knob.set(&mut draft, before, step).unwrap();
    assert_eq!(knob.read(&draft.patch, mode(&draft.patch)).unwrap().step, step);
    draft
}

fn decay_seconds(patch: &Patch) -> f64 {
    let take = middle_c(patch, 0.6);
    let [early, late] = [0.1, 0.4].map(|from| take.between(from, from + 0.2).amplitude_at(note_hz(60)));
    60.0 * 0.3 / decibels(early / late)
}

#[test]
fn decay_is_in_seconds_and_brightness_leaves_it_alone() {
    // A third of the way from 0.1 s to 100 s, by equal ratios.
    let wanted = 0.1 * 1000_f64.powf(0.33);
    for draft in [string(8), draft_of(presets::named("bar").unwrap())] {
        let draft = turned(draft, Knob::Decay, 33);
        let [dull, bright] = [35, 90].map(|step| turned(draft.clone(), Knob::Brightness, step).patch);
        for patch in [&dull, &bright] {
            assert!(
                (decay_seconds(patch) / wanted - 1.0).abs() < 0.1,
                "{}: {} s",
                patch.name,
                decay_seconds(patch)
            );
        }
        let overtones = |patch: &Patch| middle_c(patch, 0.3).between(0.15, 0.3).rms_within(600.0..9000.0);
        assert!(decibels(overtones(&bright) / overtones(&dull)) > 10.0);
    }
}

#[test]
fn a_strike_in_the_middle_leaves_out_the_second_partial() {
    let second_hz = note_hz(60) * 2.0 * (std::f64::consts::PI / 16.0).cos();
    let [end, middle] = [1, 3]
        .map(|step| middle_c(&turned(string(7), Knob::Position, step).patch, 0.4).amplitude_at(second_hz));
    assert!(decibels(middle / end) < -40.0);
}

#[test]
fn every_slider_of_every_preset_reads_back_what_it_was_set_to() {
    for name in ["guitar", "violin", "drum", "piano"] {
        let patch = presets::named(name).unwrap();
        for (knob, step) in
            [(Knob::Position, 4), (Knob::Hardness, 30), (Knob::Release, 100), (Knob::Room, 40)]
        {
            turned(draft_of(patch.clone()), knob, step);
        }
    }
    turned(string(6), Knob::Body, 60);
}

#[test]
fn each_ready_body_keeps_a_string_in_tune_and_level_and_replaces_the_last() {
    let mut draft = string(8);
    for (body, name) in ReadyBody::ALL {
        add_ready_body(&mut draft, body).unwrap();
        assert_eq!(analysis::examine(&draft.patch).unwrap().1, None, "{name}");
        let take = middle_c(&draft.patch, 0.5);
        assert!(cents(take.partial_near(note_hz(60), 0.03).unwrap().hz, note_hz(60)).abs() < 5.0, "{name}");
        assert!((-24.0..-4.0).contains(&decibels(take.peak())), "{name}: {}", take.peak());
        assert!(draft.patch.masses.len() < 400);
    }
    assert!(
        add_ready_body(&mut draft_of(blank_patch()), ReadyBody::Harp)
            .unwrap_err()
            .to_string()
            .contains("anchored string")
    );
}

#[test]
fn a_joined_shape_is_played_through_its_spring() {
    let mut draft = string(6);
    join_shape(&mut draft, Shape::Skin, 3, 0.5).unwrap();
    assert_eq!((draft.patch.exciters.len(), draft.patch.mics.len()), (1, 2));
    draft.patch_mut().mics.remove(0);
    assert!(middle_c(&draft.patch, 0.3).peak() > 0.01);
}

#[test]
fn a_dragged_partial_moves_and_the_others_stay() {
    let mut draft = string(5);
    let before = BeadString::of(&Scene::new(&draft.patch)).unwrap();
    before.retune(draft.patch_mut(), 2, 3.0);
    let heard = middle_c(&draft.patch, 0.5);
    let equal_beads = |n: f64| (n * std::f64::consts::PI / 12.0).sin() / (std::f64::consts::PI / 12.0).sin();
    for ratio in [1.0, equal_beads(2.0), 3.0, equal_beads(4.0)] {
        let hz = ratio * note_hz(60);
        assert!(cents(heard.partial_near(hz, 0.02).unwrap().hz, hz).abs() < 3.0, "×{ratio}");
    }
    assert!(BeadString::of(&Scene::new(&presets::marimba().into())).is_none());
}

#[test]
fn a_guitar_is_a_string_over_a_plate_and_every_phrase_ends_its_notes() {
    let outline = Outline::of(&Scene::new(&presets::named("guitar").unwrap().into()));
    assert_eq!((outline.strings.len(), outline.faces.len()), (65, 0));
    assert!(outline.body_faces.len() >= 16 * 11);
    for patch in presets::all() {
        let score = phrases::score(&patch, false);
        assert!(score.events.len() == 2 * score.notes() && score.events.last().unwrap().0 <= score.seconds);
    }
}
