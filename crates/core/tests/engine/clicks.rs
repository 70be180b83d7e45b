//! These sounds have no partials above 1.2 kHz, so whatever lies above 3 kHz is a click.

use sproing_core::Command;
use sproing_test_audio::{Take, decibels};

use crate::rig::{ALONG, Rig, chain, mallet, one_mass, stored};

/// Cutting these sounds off dead gives about -20.
const CLICK_DBFS: f64 = -66.0;

#[track_caller]
fn assert_smooth(take: &Take) {
    assert!(take.peak() > 0.05, "nothing sounded");
    let click = decibels(take.peak_above(3000.0));
    assert!(click < CLICK_DBFS, "a click of {click:.1} dBFS");
}

fn plucked() -> Rig {
    let mut patch = one_mass();
    patch.full_scale = Some(1.0);
    let mut rig = Rig::new(&patch);
    rig.run(0.01).pluck(1, [0.4, 0.0, 0.0]).run(0.1);
    rig
}

#[test]
fn grabbing_dragging_and_letting_go() {
    for phase in 0..8 {
        let mut rig = plucked();
        rig.run(f64::from(phase) / 1760.0);
        for x in [0.1, -0.3, 0.5, -0.45] {
            rig.send(Command::Hold { mass: 1, displacement: [x, 0.0, 0.0] }).run(0.016);
        }
        assert_smooth(&rig.send(Command::LetGo { mass: 1 }).run(0.2).left());
    }
}

#[test]
fn a_pluck_does_not_thump() {
    assert!(plucked().left().peak() < 0.4 * 1.1);
    let mut rig = plucked();
    rig.send(Command::Silence).run(0.2).send(Command::SlowMotion { speed: 0.007 });
    rig.pluck(1, [0.4, 0.0, 0.0]).run(1.0).send(Command::Hold { mass: 1, displacement: [0.0; 3] }).run(0.2);
    assert!(decibels(rig.left().between(0.3, 1.5).peak()) < -35.0);
}

#[test]
fn jumping_sliders() {
    let mut patch = one_mass();
    patch.full_scale = Some(1.0);
    let mut rig = plucked();
    for (stiffness, kilograms, damping) in
        [(7600.0, 0.00025, 1.0), (480.0, 0.004, 1.0), (7600.0, 0.001, 30.0)]
    {
        (patch.springs[0].stiffness, patch.masses[1].mass, patch.damping) =
            (stiffness, Some(kilograms), damping);
        rig.retune(&patch).run(0.25);
    }
    assert_smooth(&rig.left());
    assert!(rig.left().peak() < 0.45, "sliding pumped up the swing");
}

#[test]
fn jumping_microphones() {
    let mut patch = one_mass();
    patch.full_scale = Some(1.0);
    let mut rig = plucked();
    for position in [[0.0, 0.0, 0.0], [1.0, 1.0, 0.0], [2.0, 0.3, 0.0]] {
        patch.mics[0].position = position;
        rig.retune(&patch).run(0.05);
    }
    assert_smooth(&rig.run(0.3).left());
}

#[test]
fn switching_slow_motion() {
    let mut rig = plucked();
    for (speed, seconds) in [(0.007, 0.4), (1.0, 0.3), (0.007, 1.2), (1.0, 1.2)] {
        rig.send(Command::SlowMotion { speed }).run(seconds);
    }
    assert_smooth(&rig.left());
}

#[test]
fn resetting() {
    assert_smooth(&plucked().send(Command::Silence).run(0.1).left());
}

#[test]
fn stealing_and_repeating_notes() {
    let mut patch = one_mass();
    mallet(&mut patch).hardness = 0.0;
    let mut rig = Rig::new(&patch);
    rig.run(0.01);
    for note in [48, 52, 55, 59, 62, 65, 65, 45, 45] {
        rig.note(note, 0.8).run(0.0437);
    }
    assert_eq!(rig.snapshot().voices.iter().map(|voice| voice.steals).sum::<u32>(), 3);
    assert_smooth(&rig.left());
}

#[test]
fn a_stolen_note_steps_no_more_than_a_fresh_one() {
    let fresh = Rig::new(&stored("harp")).note(72, 1.0).run(0.1).left().largest_step();
    let mut rig = Rig::new(&stored("harp"));
    rig.note(36, 1.0).note(40, 1.0).note(43, 1.0).note(47, 1.0).run(0.3).note(72, 1.0).run(0.1);
    assert!(rig.left().between(0.29, 0.4).largest_step() < 1.5 * fresh);
}

#[test]
fn bending_through_changes_of_the_substep_count() {
    // The light mass needs substeps from about 130 Hz up, but a soft mallet on the heavy one leaves it quiet.
    let mut patch = chain(&[0.001, 0.000_000_3], 1000.0, 0.5, ALONG);
    (patch.damping, patch.internal_friction) = (0.0, 1e-7);
    mallet(&mut patch).hardness = 0.0;
    let mut rig = Rig::new(&patch);
    rig.note(45, 1.0).run(0.3);
    for step in 1..=120 {
        rig.send(Command::Bend { channel: 0, semitones: step as f32 * 0.3 }).run(0.005);
    }
    assert_smooth(&rig.left().between(0.25, 0.9));
}
