//! Shedding voices on a slow device, and how soon a key is heard.

use sproing_core::source::Snapshot;
use sproing_core::{Command, Engine, Patch, compile, presets};
use sproing_test_audio::{Take, cents, decibels, note_hz};

use crate::rig::{RATE, Rig, mallet, stored, string};

/// An engine on a pretend device, whose load the test makes up.
struct Device {
    engine: Engine,
    samples: Vec<f32>,
}

impl Device {
    fn new() -> Self {
        let mut patch = string(1);
        patch.damping = 0.0;
        mallet(&mut patch).hardness = 0.0;
        Self::playing(&patch)
    }

    fn playing(patch: &Patch) -> Self {
        Self { engine: Engine::new(&compile(patch).unwrap(), RATE, 8), samples: vec![0.0; 512] }
    }

    fn play(&mut self, notes: impl IntoIterator<Item = u8>) {
        for note in notes {
            self.engine.apply(Command::NoteOn { channel: 0, note, velocity: 0.4 });
        }
    }

    fn snapshot(&mut self) -> Snapshot {
        let mut snapshot = self.engine.blank_snapshot();
        self.engine.snapshot(&mut snapshot);
        snapshot
    }

    fn ringing(&mut self) -> Vec<u8> {
        self.snapshot().voices.iter().filter(|voice| voice.ringing).filter_map(|voice| voice.note).collect()
    }

    /// Renders 24 ms for each report. Each ringing voice takes a set share of real time.
    fn run(&mut self, reports: usize, share_per_voice: f32) {
        for _ in 0..reports {
            let start = self.samples.len();
            self.samples.resize(start + 2 * 1152, 0.0);
            self.engine.render(&mut self.samples[start..]);
            let share = self.ringing().len() as f32 * share_per_voice;
            self.engine.report_load(share);
        }
    }
}

#[test]
fn an_overloaded_clavichord_lets_its_oldest_keys_up_and_says_so() {
    let chord = [48, 53, 59, 64];
    let sounding_after = |share: f32| {
        let mut device = Device::playing(&presets::clavichord());
        device.play(chord);
        device.run(3, share);
        device.run(30, 0.5);
        let partials = Take::channel(&device.samples, 0, 2, RATE).between(0.4, 0.79).partials(50.0);
        let is_heard =
            |note: &u8| partials.iter().any(|partial| cents(partial.hz, note_hz(*note)).abs() < 10.0);
        (chord.into_iter().filter(is_heard).collect::<Vec<_>>(), device.snapshot().voice_limit)
    };
    assert_eq!(sounding_after(0.5), (chord.to_vec(), None));
    // Four strings take 105% of the time, so two would take about the 55% that is aimed for.
    assert_eq!(sounding_after(1.05), (vec![59, 64], Some(2)));
}

#[test]
fn a_single_note_that_is_far_too_much_is_silenced_after_two_seconds_of_crackle() {
    for mut device in [Device::new(), Device::playing(&presets::clavichord())] {
        device.play([48]);
        // 83 reports are two seconds.
        device.run(75, 1.85);
        assert!(device.engine.is_ringing());
        device.run(10, 1.85);
        assert!(!device.engine.is_ringing());
    }
}

#[test]
fn a_slow_device_sheds_its_oldest_notes_without_a_click_and_gets_them_back_when_it_can() {
    let mut device = Device::new();
    device.play(48..56);
    device.run(10, 0.25);
    assert_eq!((device.ringing(), device.snapshot().voice_limit), (vec![54, 55], Some(2)));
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
            let mut rig = Rig::at(&stored("harp"), rate);
            // Too soft to be mistaken for the new note.
            (0..held).for_each(|index| _ = rig.note(40 + index, 0.001));
            let take = rig.run(0.1).note(72, 0.75).run(0.1).left().between(0.1, 0.2);
            let onset =
                take.samples.iter().position(|sample| f64::from(sample.abs()) > take.peak() / 100.0).unwrap();
            assert!((onset as f64) < 0.006 * rate, "{} ms with {held} held", 1000.0 * onset as f64 / rate);
        }
    }
}
