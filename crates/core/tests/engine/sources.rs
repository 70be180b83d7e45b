//! What holds of every kind of source.

use sproing_core::solids::{Material, Shape, Solid};
use sproing_core::source::SceneCommand;
use sproing_core::sources::Blueprint;
use sproing_core::sources::scene::PlacedSolid;
use sproing_core::{Command, Engine, compile, presets};
use sproing_test_audio::{Take, cents};

use crate::modal_solids::bar;
use crate::rig::{RATE, Rig, stored};

/// Each kind, with a command that makes it sound for over a second.
fn every_kind() -> [(&'static str, Blueprint, Command); 5] {
    let note = Command::NoteOn { channel: 0, note: 50, velocity: 0.9 };
    let bell = Solid::new(&Shape::bell(), Material::BRONZE, 1.5).unwrap();
    let scene = Blueprint::scene(vec![PlacedSolid { solid: bell, position: [0.0, 0.0, -1.0] }]);
    let knock = SceneCommand::Strike { object: 0, point: [0.5, -0.4, 0.0], kick: [-0.3, 0.0, 0.0] };
    let tap = SceneCommand::Strike { object: 0, point: [0.5, 0.01, 0.0], kick: [0.0, -1.0, 0.0] };
    [
        ("springs", Blueprint::patch(compile(&stored("harp")).unwrap(), 4), note),
        ("clavichord", Blueprint::patch(compile(&presets::clavichord()).unwrap(), 1), note),
        ("scene", scene, Command::Scene(knock)),
        ("modal solid", Blueprint::modal_solid(&bar(Material::STEEL, 0.4)), Command::Scene(tap)),
        ("sample", tone(0.5), Command::Strike { velocity: 1.0 }),
    ]
}

/// Two seconds of 500 Hz, recorded at 8 kHz.
fn tone(amplitude: f32) -> Blueprint {
    let sample = |index: u16| amplitude * (std::f32::consts::TAU * f32::from(index % 16) / 16.0).sin();
    Blueprint::Sample { samples: (0..16_000).map(sample).collect(), rate: 8000.0 }
}

fn render(engine: &mut Engine, frames: usize, block_frames: usize) -> Take {
    let mut samples = vec![0.0; 2 * frames];
    for block in samples.chunks_mut(2 * block_frames) {
        engine.render(block);
    }
    Take::channel(&samples, 0, 2, RATE)
}

#[test]
fn the_size_of_a_block_changes_nothing_even_across_a_silence() {
    for (kind, blueprint, sound) in every_kind() {
        let release = Command::NoteOff { channel: 0, note: 50 };
        let slow = Command::SlowMotion { speed: 0.5 };
        let [whole, pieces] = [4801, 37].map(|block_frames| {
            let mut engine = Engine::from_blueprint(&blueprint, RATE);
            [sound, Command::Silence, sound, release, slow].map(|command| {
                engine.apply(command);
                render(&mut engine, 4801, block_frames)
            })
        });
        assert!(whole[2].peak() > 0.01, "{kind}");
        assert!(whole == pieces, "{kind}");
    }
}

#[test]
fn silence_is_a_fade_that_is_over_in_fifty_milliseconds() {
    for (kind, blueprint, sound) in every_kind() {
        let mut engine = Engine::from_blueprint(&blueprint, RATE);
        engine.apply(sound);
        let before = render(&mut engine, 9600, 128).between(0.15, 0.2);
        engine.apply(Command::Silence);
        let after = render(&mut engine, 4800, 128);
        assert!(after.between(0.002, 0.01).peak() > before.peak() / 4.0, "{kind} is cut off");
        assert_eq!(after.between(0.05, 0.1).peak(), 0.0, "{kind}");
        assert!(!engine.is_ringing(), "{kind}");
    }
}

#[test]
fn a_sample_keeps_its_pitch_and_level_at_the_engine_s_rate() {
    let mut engine = Engine::from_blueprint(&tone(0.5), RATE);
    engine.apply(Command::Strike { velocity: 1.0 });
    let take = render(&mut engine, 48_000, 128).between(0.1, 1.0);
    assert!(cents(take.pitch_hz(), 500.0).abs() < 0.1);
    assert!((take.peak() - 0.5).abs() < 0.005);
}

#[test]
fn a_source_that_gives_no_numbers_is_stopped_and_reported() {
    let mut engine = Engine::from_blueprint(&tone(f32::NAN), RATE);
    engine.apply(Command::Strike { velocity: 1.0 });
    assert!(render(&mut engine, 4800, 128).samples.iter().all(|&sample| sample == 0.0));
    let mut snapshot = engine.blank_snapshot();
    engine.snapshot(&mut snapshot);
    assert_eq!((snapshot.runaways, engine.is_ringing()), (1, false));
}

#[test]
fn a_clavichord_that_runs_away_says_so_and_plays_the_next_note_as_if_new() {
    let patch = presets::clavichord();
    let mut rig = Rig::new(&patch);
    rig.note(50, 0.8).run(0.1);
    rig.engine.release_from(&vec![[f32::NAN; 3]; patch.masses.len()]);
    let snapshot = rig.run(0.1).snapshot();
    assert_eq!(snapshot.runaways, 1);
    assert!(snapshot.tape.iter().chain(&rig.interleaved).all(|sample| sample.is_finite()));

    let next = rig.note(57, 0.8).run(0.2).left().between(0.2, 0.4);
    let fresh = Rig::new(&patch).note(57, 0.8).run(0.2).left();
    assert!((next.rms() / fresh.rms() - 1.0).abs() < 0.01);
}
