//! A bow plays the note at its default settings, and the builder is told when other settings stop it.

use sproing_core::builders::Shape;
use sproing_core::{Bow, Method, Mic, Patch, analysis};
use sproing_test_audio::{cents, note_hz};

use crate::rig::{one_mass, play};

/// A taut string of equal beads, bowed at the bead that is nearest to a share of its length.
fn bowed(beads: usize, share: f64, damping: f64, pressure: f64) -> Patch {
    let mut patch = Shape::String.build(beads, 0.6);
    let bead = &patch.masses[((share * (beads + 1) as f64).round() as usize).max(1)];
    let mut bow = Bow::new(&bead.id, [0.0, 1.0, 0.0]);
    bow.pressure = pressure;
    patch.mics.push(Mic::new(&bead.id, [bead.position[0], 1.0, 0.0]));
    patch.exciters.push(bow.into());
    patch.damping = damping;
    patch
}

fn error(patch: &Patch, note: u8) -> f64 {
    let [from, to] = [200.0, 260.0].map(|periods| periods / note_hz(note));
    cents(play(patch, note, 0.8, to).between(from, to).pitch_hz(), note_hz(note))
}

fn remark(patch: &Patch) -> String {
    analysis::examine(patch).unwrap().1.map(|remark| remark.words).unwrap_or_default()
}

#[test]
fn any_taut_string_bowed_between_a_tenth_and_a_third_settles_within_10_cents() {
    for beads in (1..=16).chain([20, 24, 31, 40, 64, 100, 256]) {
        for share in [0.1, 0.17, 0.25, 1.0 / 3.0] {
            for (damping, engine) in [(3.0, Method::Springs), (0.0, Method::Springs), (1.0, Method::Modes)] {
                let mut patch = bowed(beads, share, damping, 0.5);
                patch.engine = engine;
                let error = error(&patch, 57);
                assert!(error.abs() < 10.0, "{beads} beads at {share}, damping {damping}: {error} cents");
            }
        }
    }
}

#[test]
fn a_low_note_is_bowed_firmly_enough_for_losses_that_do_not_follow_the_pitch() {
    let mut patch = bowed(1, 0.5, 5.0, 0.5);
    patch.decay_tracking = 0.0;
    let heard = play(&patch, 36, 0.8, 4.0);
    assert!(heard.between(3.5, 4.0).rms() > 0.02);
}

#[test]
fn a_mass_whose_higher_modes_are_far_easier_to_bow_still_sounds_on_the_top_key() {
    // A light bead on a stiff spring rides on the heavy one.
    let mut patch = one_mass();
    patch.masses.push(sproing_core::Mass::free("rider", [2.0, 0.0, 0.0], 1e-5));
    patch.springs.push(sproing_core::Spring::new("ball", "rider", 1200.0));
    patch.exciters = vec![Bow::new("rider", [1.0, 0.0, 0.0]).into()];
    patch.engine = Method::Modes;
    assert!(error(&patch, 108).abs() < 10.0 && play(&patch, 108, 0.8, 0.2).between(0.1, 0.2).rms() > 0.01);
}

#[test]
fn settings_that_lose_the_note_are_named() {
    assert_eq!(remark(&bowed(4, 0.2, 3.0, 0.5)), "");

    let flat = bowed(1, 0.5, 3.0, 0.8);
    let said: f64 = remark(&flat).split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(
        remark(&flat).contains("cents flat") && (said + error(&flat, 60)).abs() < 10.0,
        "{}",
        remark(&flat)
    );

    let whistling = bowed(4, 0.2, 3.0, 0.85);
    assert!(remark(&whistling).contains("whistles"), "{}", remark(&whistling));
    assert!(error(&whistling, 60) > 1000.0);

    let light = bowed(1, 0.5, 30.0, 0.02);
    assert!(remark(&light).contains("too lightly"), "{}", remark(&light));
    let level = |patch: &Patch| play(patch, 60, 0.8, 1.0).between(0.9, 1.0).rms();
    assert!(level(&light) < 0.03 * level(&bowed(1, 0.5, 30.0, 0.5)));
}
