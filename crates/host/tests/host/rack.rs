//! Changing a patch's parts while it rings, and playing scores, as the workbench does.

use sproing_core::solids::{Material, Shape, Solid};
use sproing_core::source::{SceneCommand, Snapshot};
use sproing_core::sources::Blueprint;
use sproing_core::sources::scene::PlacedSolid;
use sproing_core::{Command, Engine, Mass, Patch, Spring, compile, presets};
use sproing_host::{Message, Performer, Rack, Score, wire};
use sproing_test_audio::{Take, cents, decibels};

const RATE: f64 = 48_000.0;

/// Rings at 220 Hz and falls 60 dB in 2 s.
fn one_mass() -> Patch {
    serde_json::from_str(include_str!("../../../core/tests/engine/one-mass.json")).unwrap()
}

/// A rack that gets its messages as bytes, as the worklet's does, and records itself.
fn stored(name: &str) -> Patch {
    serde_json::from_str(&sproing_test_audio::stored_preset(name)).unwrap()
}

struct Desk {
    rack: Rack,
    samples: Vec<f32>,
}

impl Desk {
    fn new(patch: &Patch) -> Self {
        let mut desk = Self { rack: Rack::new(RATE), samples: Vec::new() };
        desk.load(patch);
        desk
    }

    fn send(&mut self, message: &Message) -> &mut Self {
        self.rack.handle(wire::decode(&wire::encode(message)).unwrap());
        self
    }

    fn load(&mut self, patch: &Patch) -> &mut Self {
        self.send(&Message::Load { slot: 0, blueprint: Blueprint::patch(compile(patch).unwrap(), 16) })
    }

    fn play(&mut self, events: Vec<(f64, Command)>, seconds: f64) -> &mut Self {
        self.send(&Message::Play { slot: 0, score: Score { events, seconds } })
    }

    fn run(&mut self, seconds: f64) -> Take {
        let start = self.samples.len();
        self.samples.resize(start + 2 * (seconds * RATE) as usize, 0.0);
        self.samples[start..].chunks_mut(256).for_each(|block| self.rack.render(block));
        Take::channel(&self.samples, 0, 2, RATE)
    }

    fn snapshot(&mut self) -> &Snapshot {
        self.rack.snapshot(0).unwrap()
    }
}

fn on(note: u8) -> Command {
    Command::NoteOn { channel: 0, note, velocity: 1.0 }
}

#[test]
fn a_note_rings_on_in_tune_and_without_a_click_when_parts_are_added() {
    let mut patch = one_mass();
    let mut desk = Desk::new(&patch);
    desk.play(vec![(0.0, on(60))], 0.0).run(0.2);
    patch.masses.insert(0, Mass::anchor("other wall", [2.0, 0.0, 0.0]));
    patch.springs.push(Spring::new("ball", "other wall", 3000.0));
    let heard = desk.load(&patch).run(0.4);
    assert!(decibels(heard.between(0.1, 0.6).peak_above(3000.0)) < -66.0);
    assert!(cents(heard.between(0.3, 0.6).pitch_hz(), 261.6256).abs() < 0.1);
    let change = decibels(heard.between(0.21, 0.23).peak() / heard.between(0.18, 0.2).peak());
    assert!((-2.0..0.0).contains(&change), "{change} dB");
}

#[test]
fn a_bowed_note_survives_a_change_of_instrument_and_still_ends() {
    let mut desk = Desk::new(&stored("violin"));
    desk.play(vec![(0.0, on(60)), (2.0, Command::NoteOff { channel: 0, note: 60 })], 2.0).run(0.5);
    let heard = desk.load(&stored("glass")).run(4.0);
    assert!(heard.between(1.5, 2.0).rms() > 0.05 && heard.between(4.2, 4.5).peak() == 0.0);
}

#[test]
fn a_score_is_played_to_the_frame_and_reports_its_progress() {
    let mut desk = Desk::new(&one_mass());
    let heard = desk.play(vec![(0.1001, on(60))], 0.3).run(0.2);
    let mut engine = Engine::new(&compile(&one_mass()).unwrap(), RATE, 4);
    let mut samples = vec![0.0; 2 * 9600];
    let (before, after) = samples.split_at_mut(2 * 4805);
    engine.render(before);
    engine.apply(on(60));
    engine.render(after);
    let direct = Take::channel(&samples, 0, 2, RATE);
    assert!(heard.peak() > 0.1 && heard == direct);
    assert!((desk.snapshot().score_seconds.unwrap() - 0.2).abs() < 1e-6);
    desk.run(0.11);
    assert_eq!(desk.snapshot().score_seconds, None);
}

#[test]
fn with_many_voices_only_the_newest_is_filmed() {
    let mut desk = Desk::new(&one_mass());
    desk.play((0..16).map(|index| (0.01 * f64::from(index), on(60 + index))).collect(), 0.2).run(0.2);
    let snapshot = desk.snapshot();
    assert_eq!(snapshot.voices[snapshot.newest].note, Some(75));
    assert_eq!(snapshot.voices.iter().filter(|voice| !voice.poses.is_empty()).count(), 1);
}

#[test]
fn swapping_one_patch_for_another_makes_no_click_and_ends_in_silence() {
    let mut desk = Desk::new(&one_mass());
    desk.send(&Message::Command { slot: 0, command: Command::Strike { velocity: 1.0 } }).run(2500.0 / RATE);
    let heard = desk.load(&stored("bell")).run(0.15);
    assert!(heard.between(0.02, 0.05).peak() > 0.1);
    assert!(decibels(heard.between(0.02, 0.2).peak_above(3000.0)) < -66.0);
    assert_eq!(heard.between(0.15, 0.2).peak(), 0.0);
}

#[test]
fn commands_rendering_and_snapshots_allocate_nothing_and_a_snapshot_fits_its_room() {
    let bell =
        PlacedSolid { solid: Solid::new(&Shape::bell(), Material::BRONZE, 1.5).unwrap(), position: [0.0; 3] };
    let knock = SceneCommand::Strike { object: 0, point: [0.5, -0.4, 0.0], kick: [-0.3, 0.0, 0.0] };
    let commands =
        [on(60), on(64), Command::Strike { velocity: 1.0 }, Command::Scene(knock), Command::Silence];
    let messages = commands.map(|command| wire::encode(&Message::Command { slot: 0, command }));
    for blueprint in [
        Blueprint::patch(compile(&presets::harp()).unwrap(), 4),
        Blueprint::patch(compile(&presets::clavichord()).unwrap(), 16),
        Blueprint::scene(vec![bell.clone()]),
        Blueprint::scene(vec![bell; 200]),
        Blueprint::Sample { samples: vec![0.5; 48_000], rate: 8000.0 },
    ] {
        let mut bytes = vec![0; wire::snapshot_room(&blueprint)];
        let mut rack = Rack::new(RATE);
        rack.handle(Message::Load { slot: 0, blueprint });
        // Long enough that the tape overflows.
        let mut samples = vec![0.0; 2 * 10_000];
        let mut peak = 0.0_f32;
        let counted = allocation_counter::measure(|| {
            for message in &messages {
                rack.handle(wire::decode(message).unwrap());
                rack.render(&mut samples);
                rack.report_load(0.1);
                wire::encode_into(rack.snapshot(0).unwrap(), &mut bytes).unwrap();
                peak = samples.iter().fold(peak, |peak, sample| peak.max(sample.abs()));
            }
        });
        assert_eq!(counted.count_total, 0);
        assert!(peak > 0.01);
    }
}

#[test]
fn broken_bytes_are_an_error_and_an_empty_slot_has_no_snapshot() {
    let bytes = wire::encode(&Message::Command { slot: 0, command: on(60) });
    assert!(wire::decode::<Message>(&bytes[..bytes.len() - 1]).is_err());
    assert!(Desk::new(&one_mass()).rack.snapshot(1).is_none());
}

#[test]
fn a_scores_wheel_bends_neither_the_live_player_nor_the_next_score() {
    let from_file = |message: &[u8]| {
        let mut performer = Performer::for_file(0, false);
        performer.midi(0, message);
        performer.commands().into_iter().map(|command| (0.0, command)).collect()
    };
    let mut desk = Desk::new(&one_mass());
    desk.play(from_file(&[0xE0, 127, 127]), 9.0).run(0.1);
    let live = desk.send(&Message::Command { slot: 0, command: on(69) }).run(0.4).between(0.15, 0.5);
    assert!(cents(live.pitch_hz(), 440.0).abs() < 1.0);

    desk.send(&Message::Command { slot: 0, command: Command::Silence }).run(0.1);
    let next = desk.play(from_file(&[0x90, 69, 100]), 9.0).run(0.4).between(0.65, 1.0);
    assert!(cents(next.pitch_hz(), 440.0).abs() < 1.0);
}

#[test]
fn the_tape_accounts_for_every_frame_however_late_a_snapshot_is() {
    let mut patch = one_mass();
    patch.damping = 0.1;
    let mut desk = Desk::new(&patch);
    desk.send(&Message::Command { slot: 0, command: on(57) });
    let mut frames = 0.0;
    for seconds in [0.02, 0.25, 0.02, 1.5, 0.02] {
        desk.run(seconds);
        let snapshot = desk.snapshot();
        frames += snapshot.tape_lost + (snapshot.tape.len() / (2 + snapshot.voices.len())) as f32;
    }
    assert_eq!(frames, 1.81 * 48_000.0);
}

#[test]
fn a_pause_fades_out_stops_the_clock_takes_exact_steps_and_carries_on() {
    let mut desk = Desk::new(&one_mass());
    desk.send(&Message::Command { slot: 0, command: Command::Strike { velocity: 1.0 } }).run(0.2);
    desk.send(&Message::Pause { slot: 0, is_paused: true }).run(0.05);
    let clock = |desk: &mut Desk| desk.snapshot().voices[0].clock_seconds;
    let paused_at = clock(&mut desk);
    assert!((paused_at - 0.205).abs() < 0.001, "{paused_at}");

    let quiet_from = desk.samples.len();
    desk.send(&Message::Step { slot: 0, seconds: 1.0 / 64.0 }).run(0.5);
    assert!((clock(&mut desk) - paused_at - 1.0 / 64.0).abs() < 1e-4);
    assert!(desk.samples[quiet_from..].iter().all(|&sample| sample == 0.0));

    let left = desk.send(&Message::Pause { slot: 0, is_paused: false }).run(0.1).samples;
    let peak = |samples: &[f32]| samples.iter().fold(0.0, |most, sample| sample.abs().max(most));
    // It falls 30 dB a second, and about 0.08 s of its own time lie between these two stretches.
    let fall = decibels(f64::from(peak(&left[left.len() - 2400..]) / peak(&left[9120..9600])));
    assert!((fall + 2.4).abs() < 0.5, "{fall} dB");
    // No step is steeper than those of the sine itself.
    let steepest = left[4800..].windows(2).fold(0.0, |most, pair| (pair[1] - pair[0]).abs().max(most));
    assert!(steepest < 1.05 * peak(&left[4800..]) * std::f32::consts::TAU * 220.0 / 48_000.0);
}
