//! How a patch is heard: what its microphones sense, its body and its room.

use std::f64::consts::TAU;

use sproing_core::{Body, Command, Mass, Method, Mic, Patch, Room, Sense, Spring, compile};
use sproing_test_audio::{cents, decibels, note_hz};

use crate::rig::{ALONG, Rig, chain, mallet, one_mass, play};

#[test]
fn velocity_and_acceleration_add_6_and_12_decibels_an_octave() {
    // Two equal masses between walls ring at 1 and the root of 3.
    for engine in [Method::Springs, Method::Modes] {
        let mut patch = chain(&[0.001; 2], 2000.0, 1.0, ALONG);
        patch.engine = engine;
        let mut amplitudes = |sense| {
            patch.mics[0].sense = sense;
            let heard = play(&patch, 57, 0.5, 0.3).between(0.1, 0.3);
            [220.0, 220.0 * 3_f64.sqrt()].map(|hz| heard.amplitude_at(hz))
        };
        let plain = amplitudes(Sense::Displacement);
        for (sense, power) in [(Sense::Velocity, 1.0), (Sense::Acceleration, 2.0)] {
            let [low, high] = amplitudes(sense);
            assert!(decibels(low / plain[0]).abs() < 0.05);
            assert!((decibels(high / plain[1]) - power * decibels(3_f64.sqrt())).abs() < 0.05, "{sense:?}");
        }
    }
}

const BOX_HZ: f64 = 150.0;
const BOX_DECAY: f64 = 20.0;

/// The one mass, whose wall is a bridge on a second mass. Only that is heard.
fn on_a_box(engine: Method, box_kilograms: f64) -> Patch {
    let mut patch = one_mass();
    patch.engine = engine;
    patch.masses.push(Mass::free("box", [0.0, -1.0, 0.0], box_kilograms));
    patch.masses.push(Mass::anchor("floor", [-1.0, -1.0, 0.0]));
    patch.springs.push(Spring::new("floor", "box", box_kilograms * (TAU * BOX_HZ).powi(2)));
    let mut body = Body::new("wall", "box", [1.0, 0.0, 0.0]);
    body.damping = BOX_DECAY;
    patch.body = Some(body);
    patch.mics = vec![Mic::new("box", [1.0, -1.0, 0.0])];
    patch.mics[0].gain = 0.1;
    mallet(&mut patch).hardness = 1.0;
    patch
}

#[test]
fn a_body_keeps_its_pitch_and_passes_each_note_as_a_driven_mass_would() {
    for engine in [Method::Springs, Method::Modes] {
        let mut patch = on_a_box(engine, 1000.0);
        patch.damping = 0.0;
        let response = |hz: f64| ((BOX_HZ.powi(2) - hz * hz) * TAU).hypot(2.0 * BOX_DECAY * hz).recip();
        let gain = |note| {
            let heard = play(&patch, note, 0.5, 0.8);
            let own = heard.between(0.0, 0.2).partial_near(BOX_HZ, 0.1).unwrap().hz;
            assert!(cents(own, BOX_HZ).abs() < 5.0, "note {note}: {own} Hz");
            decibels(heard.between(0.6, 0.8).amplitude_at(note_hz(note)) / response(note_hz(note)))
        };
        assert!((gain(40) - gain(57)).abs() < 0.3 && (gain(76) - gain(57)).abs() < 0.3, "{engine:?}");
    }
}

#[test]
fn a_note_on_the_bodys_resonance_is_drained_as_theory_says() {
    const KILOGRAMS: f64 = 10.0;
    let mut patch = on_a_box(Method::Modes, KILOGRAMS);
    patch.damping = 0.0;
    patch.natural_speed = true;
    patch.springs[0].stiffness = 0.001 * (TAU * BOX_HZ).powi(2);
    // The wall gives way like a dashpot of 2 × decay × mass, in series with the spring.
    let rate = patch.springs[0].stiffness / (2.0 * 2.0 * BOX_DECAY * KILOGRAMS);
    let found = 1000_f64.ln() / play(&patch, 60, 0.5, 1.5).between(0.5, 1.5).decay_seconds();
    assert!((found / rate - 1.0).abs() < 0.03, "{found}, not {rate}");
}

#[test]
fn a_body_that_is_put_together_wrongly_is_refused_with_the_cause() {
    type Case = (fn(&mut Patch), &'static str);
    let cases: [Case; 4] = [
        (|patch| patch.body.as_mut().unwrap().bridge = "ball".into(), "\"ball\""),
        (|patch| patch.body.as_mut().unwrap().mass = "floor".into(), "\"floor\""),
        (|patch| patch.body.as_mut().unwrap().bridge = "floor".into(), "\"floor\""),
        (|patch| patch.springs.push(Spring::new("ball", "box", 1.0)), "body"),
    ];
    for (spoil, words) in cases {
        let mut patch = on_a_box(Method::Modes, 1.0);
        spoil(&mut patch);
        let said = compile(&patch).unwrap_err().to_string();
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_room_echoes_for_its_seconds_on_both_sides_and_then_is_silent() {
    for seconds in [0.6, 2.0] {
        let mut patch = one_mass();
        let mut room = Room::new(0.5);
        room.seconds = seconds;
        (patch.room, patch.damping) = (Some(room), 400.0);
        let mut rig = Rig::new(&patch);
        let (left, right) = (rig.strike().run(seconds).left(), rig.channel(1));
        let tail = left.between(0.2 * seconds, seconds);
        assert!((tail.decay_seconds() / seconds - 1.0).abs() < 0.15, "{} s", tail.decay_seconds());
        assert!(
            left != right && decibels(tail.rms() / right.between(0.2 * seconds, seconds).rms()).abs() < 2.0
        );
        assert!(rig.engine.is_ringing() && !rig.run(seconds).engine.is_ringing());
        assert!(!rig.strike().run(0.1).send(Command::Silence).run(0.05).engine.is_ringing());
    }
}

#[test]
fn presets_sound_the_same_at_any_block_size_and_allocate_nothing() {
    for name in ["piano", "violin", "sitar", "gong"] {
        let patch = sproing_core::presets::named(name).unwrap();
        let render = |block: usize| {
            let (mut rig, mut samples) = (Rig::new(&patch), vec![0.0; 2 * 8820]);
            let counted = allocation_counter::measure(|| {
                for note in [48, 60, 64, 96] {
                    rig.note(note, 1.0);
                }
                samples.chunks_mut(2 * block).for_each(|block| rig.engine.render(block));
            });
            assert_eq!(counted.count_total, 0);
            samples
        };
        assert!(render(1) == render(441), "{name}");
    }
}
