//! Changing a patch's parts while it rings, and playing scores, as the workbench does.

use sproing_core::host::{Message, Rack, Score, Shape, Snapshot};
use sproing_core::{Command, Mallet, Mass, Mic, Patch, Spring, compile, presets};
use sproing_test_audio::{Take, cents, decibels};

use crate::rig::{RATE, Rig, one_mass};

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
        assert!(self.rack.receive(&message.encode()));
        self
    }

    fn load(&mut self, patch: &Patch) -> &mut Self {
        self.send(&Message::Load { slot: 0, program: Box::new(compile(patch).unwrap()), voices: 16 })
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

    fn snapshot(&mut self, masses: usize) -> Snapshot {
        let mut bytes = vec![0; Snapshot::most_bytes(masses, 16)];
        let length = self.rack.snapshot(0, &mut bytes);
        Snapshot::decode(&bytes[..length]).unwrap()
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
    let mut desk = Desk::new(&presets::named("violin").unwrap());
    desk.play(vec![(0.0, on(60)), (2.0, Command::NoteOff { channel: 0, note: 60 })], 2.0).run(0.5);
    let heard = desk.load(&presets::named("glass").unwrap()).run(4.0);
    assert!(heard.between(1.5, 2.0).rms() > 0.05 && heard.between(4.2, 4.5).peak() == 0.0);
}

#[test]
fn a_score_is_played_to_the_frame_and_reports_its_progress() {
    let mut desk = Desk::new(&one_mass());
    let heard = desk.play(vec![(0.1001, on(60))], 0.3).run(0.2);
    let direct = Rig::new(&one_mass()).run(0.1001).note(60, 1.0).run(0.0999).left();
    assert!(heard.peak() > 0.1 && heard == direct);
    assert!((desk.snapshot(2).score_seconds.unwrap() - 0.2).abs() < 1e-6);
    desk.run(0.11);
    assert_eq!(desk.snapshot(2).score_seconds, None);
}

#[test]
fn with_many_voices_only_the_newest_is_filmed() {
    let mut desk = Desk::new(&one_mass());
    desk.play((0..16).map(|index| (0.01 * f64::from(index), on(60 + index))).collect(), 0.2).run(0.2);
    let snapshot = desk.snapshot(2);
    assert_eq!(snapshot.voices[snapshot.newest].note, Some(75));
    assert_eq!(snapshot.voices.iter().filter(|voice| !voice.poses.is_empty()).count(), 1);
}

#[test]
fn generated_shapes_rest_where_they_are_placed_and_ring_near_middle_c() {
    for shape in [Shape::String, Shape::Ring, Shape::Net, Shape::Bar] {
        for (size, tension) in [(shape.sizes().0, 0.05), (7, 0.5), (16, 0.2), (7, 0.0)] {
            let mut patch = shape.build(size, tension);
            let [x, y, z] = patch.masses.iter().find(|mass| mass.id == "bead 1").unwrap().position;
            patch.exciters.push(Mallet::new("bead 1", [0.0, -1.0, 0.0]).into());
            patch.mics.push(Mic::new("bead 1", [x, y + 1.0, z]));
            let program = compile(&patch).unwrap();
            let error = cents(program.pitch_hz(), 261.6256);
            // A bar's rails pull its slices straight on, and its pitch has no closed form.
            assert!(
                error.abs() < if shape == Shape::Bar { 2000.0 } else { 0.01 },
                "{shape:?} {size}: {error} cents"
            );
            for (rest, mass) in program.rest_positions().zip(&patch.masses) {
                assert!(
                    (0..3).all(|axis| (f64::from(rest[axis]) - mass.position[axis]).abs() < 1e-6),
                    "{shape:?}"
                );
            }
        }
    }
}
