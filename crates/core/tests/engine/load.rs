//! Shedding voices on a slow device, and how soon a key is heard.

use sproing_core::host::{Message, Rack, Snapshot};
use sproing_core::{Command, compile, presets};
use sproing_test_audio::{Take, decibels};

use crate::rig::{RATE, Rig, mallet, string};

/// A rack on a pretend device, where each ringing voice takes a set share of real time.
struct Device {
    rack: Rack,
    samples: Vec<f32>,
}

impl Device {
    fn new() -> Self {
        let mut patch = string(1);
        (patch.damping, mallet(&mut patch).hardness) = (0.0, 0.0);
        let mut rack = Rack::new(RATE);
        rack.receive(
            &Message::Load { slot: 0, program: compile(&patch).unwrap().into(), voices: 8 }.encode(),
        );
        Self { rack, samples: vec![0.0; 512] }
    }

    fn play(&mut self, notes: std::ops::Range<u8>) {
        for note in notes {
            let command = Command::NoteOn { channel: 0, note, velocity: 0.4 };
            self.rack.receive(&Message::Command { slot: 0, command }.encode());
        }
    }

    fn snapshot(&mut self) -> Snapshot {
        let mut bytes = vec![0; Snapshot::most_bytes(3, 8)];
        self.rack.snapshot(0, &mut bytes);
        Snapshot::decode(&bytes).unwrap()
    }

    fn ringing(&mut self) -> Vec<u8> {
        self.snapshot().voices.iter().filter(|voice| voice.ringing).filter_map(|voice| voice.note).collect()
    }

    fn run(&mut self, reports: usize, share_per_voice: f32) {
        for _ in 0..reports {
            let start = self.samples.len();
            self.samples.resize(start + 2 * 1152, 0.0);
            self.rack.render(&mut self.samples[start..]);
            let share = self.ringing().len() as f32 * share_per_voice;
            self.rack.report_load(share);
        }
    }
}

#[test]
fn a_slow_device_sheds_its_oldest_notes_without_a_click_and_gets_them_back_when_it_can() {
    let mut device = Device::new();
    device.play(48..56);
    device.run(10, 0.25);
    assert_eq!((device.ringing(), device.snapshot().voice_limit), (vec![54, 55], 2));
    assert!(decibels(Take::channel(&device.samples, 0, 2, RATE).peak_above(3000.0)) < -66.0);

    device.play(60..61);
    device.run(500, 0.25);
    assert_eq!(device.ringing(), [60, 55]);
    assert!((device.snapshot().load - 0.5).abs() < 0.01);

    device.run(1300, 0.01);
    device.play(70..76);
    assert_eq!(device.ringing().len(), 8);
}

#[test]
fn one_hiccup_sheds_nothing_and_the_last_voice_is_never_shed() {
    let mut device = Device::new();
    device.play(48..52);
    device.run(1, 5.0);
    device.run(5, 0.01);
    assert_eq!(device.ringing().len(), 4);
    device.run(20, 5.0);
    assert_eq!(device.ringing(), [51]);
}

#[test]
fn a_note_is_heard_within_six_milliseconds_even_if_it_must_steal() {
    for rate in [44_100.0, 48_000.0] {
        for held in [0, 4] {
            let mut rig = Rig::at(&presets::harp(), rate);
            // Too soft to be mistaken for the new note.
            (0..held).for_each(|index| _ = rig.note(40 + index, 0.001));
            let take = rig.run(0.1).note(72, 0.75).run(0.1).left().between(0.1, 0.2);
            let onset =
                take.samples.iter().position(|sample| f64::from(sample.abs()) > take.peak() / 100.0).unwrap();
            assert!((onset as f64) < 0.006 * rate, "{} ms with {held} held", 1000.0 * onset as f64 / rate);
        }
    }
}
