//! What must hold of every lesson. Each one's own claims are measured in `tests/lessons.setup.js`.

use glam::Vec2;
use sproing_core::{Command, Engine, compile};
use sproing_test_audio::{Take, cents, decibels, note_hz};

use super::ALL;
use crate::diagram::Model;
use crate::diagram::single_patch::{Part, PartHandle, Setup};

const RATE: f64 = 48_000.0;

/// A lesson played as the page would play it.
struct Bench {
    setup: Setup,
    model: Model,
    engine: Engine,
    samples: Vec<f32>,
}

impl Bench {
    fn new(id: &str) -> Self {
        let setup = ALL.iter().find(|(other, _)| *other == id).unwrap().1().setup();
        let patch = setup.starting_patch(0);
        let program = compile(&patch).unwrap();
        let model = Model::new(patch, &program, setup.voices);
        Self { engine: Engine::new(&program, RATE, setup.voices), setup, model, samples: Vec::new() }
    }

    fn slide(&mut self, index: usize, position: usize) {
        let slider = self.setup.sliders[index];
        let program = self.model.edit(&|patch| slider.set(patch, position)).unwrap();
        assert!(self.engine.retune(&program));
    }

    fn drag(&mut self, handle: PartHandle, wanted: Vec2) {
        let offset = handle.reach.dragged(wanted);
        match handle.part {
            Part::Mass { index, .. } | Part::Anchor { index, .. } => {
                let displacement = (offset / self.setup.magnify).extend(0.0).into();
                self.engine.apply(Command::Hold { mass: index as u32, displacement });
                self.run(0.05).engine.apply(Command::LetGo { mass: index as u32 });
            }
            part => {
                let origin = part.origin(&self.model);
                let program = self.model.edit(&|patch| part.place(patch, origin, offset)).unwrap();
                assert!(self.engine.retune(&program));
            }
        }
    }

    /// Does the first thing that a reader would.
    fn play(&mut self) -> &mut Self {
        match self.setup.handles.first().copied() {
            _ if self.setup.has_strike_button => self.engine.apply(Command::Strike { velocity: 1.0 }),
            Some(handle @ PartHandle { part: Part::Mass { tap, .. }, .. }) => self.drag(handle, tap),
            _ => self.engine.apply(Command::NoteOn { channel: 0, note: 60, velocity: 0.75 }),
        }
        self
    }

    fn run(&mut self, seconds: f64) -> &mut Self {
        let start = self.samples.len();
        self.samples.resize(start + 2 * (seconds * RATE) as usize, 0.0);
        self.engine.render(&mut self.samples[start..]);
        self
    }

    fn left(&self) -> Take {
        Take::channel(&self.samples, 0, 2, RATE)
    }

    fn peak_dbfs(&self) -> f64 {
        decibels(Take { samples: self.samples.clone(), rate: RATE }.peak())
    }

    fn runaways(&mut self) -> u32 {
        let mut snapshot = self.engine.blank_snapshot();
        self.engine.snapshot(&mut snapshot);
        snapshot.runaways
    }
}

#[test]
fn silent_diagrams_swing_slowly_enough_to_follow() {
    for (id, _) in ALL.iter().filter(|(_, lesson)| !lesson().setup().is_sounding) {
        let hz = Bench::new(id).model.own_pitch_hz;
        assert!((0.3..1.2).contains(&hz), "{id} swings at {hz} Hz");
    }
}

#[test]
fn an_ordinary_pluck_peaks_between_minus_18_and_minus_3_at_every_slider_corner() {
    for (id, lesson) in ALL.iter().filter(|(_, lesson)| lesson().setup().is_sounding) {
        let sliders = lesson().setup().sliders;
        for corner in 0..1 << sliders.len() {
            let mut bench = Bench::new(id);
            for (index, slider) in sliders.iter().enumerate() {
                bench.slide(index, if corner >> index & 1 == 1 { slider.last } else { 0 });
            }
            let peak = bench.play().run(0.5).peak_dbfs();
            assert!((-18.0..-3.0).contains(&peak), "{id}, corner {corner}: {peak} dBFS");
        }
    }
}

#[test]
fn no_abuse_of_the_controls_needs_the_guard_and_everything_comes_to_rest() {
    for (seed, (id, _)) in (0..).zip(ALL) {
        let mut bench = Bench::new(id);
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..120 {
            for index in 0..bench.setup.sliders.len() {
                bench.slide(index, if random.bool() { bench.setup.sliders[index].last } else { 0 });
            }
            match random.choice(bench.setup.handles.clone()) {
                Some(handle) if random.bool() => {
                    bench.drag(handle, 3.0 * Vec2::from_angle(7.0 * random.f32()))
                }
                _ => _ = bench.play(),
            }
            bench.run(random.f64() * if bench.setup.is_sounding { 0.03 } else { 0.5 });
        }
        assert!(bench.run(60.0).peak_dbfs() <= -1.0 && bench.runaways() == 0, "{id}");
        assert!(!bench.engine.is_ringing(), "{id} never rests");
    }
}

#[test]
fn a_mass_and_both_anchors_can_be_dropped_on_one_spot() {
    let mut bench = Bench::new("two-dimensions");
    let [ball, left, right] = bench.setup.handles[..] else { panic!("three handles") };
    bench.drag(ball, Vec2::NEG_X);
    bench.run(1.0).drag(left, Vec2::X);
    bench.drag(right, Vec2::NEG_X);
    bench.drag(ball, Vec2::ZERO);
    assert_eq!(bench.run(10.0).runaways(), 0);
}

#[test]
fn the_little_string_has_six_partials_in_tune_and_keeps_their_recipe_at_any_speed() {
    let partials = |note: u8| {
        let mut bench = Bench::new("time-dilation");
        bench.engine.apply(Command::NoteOn { channel: 0, note, velocity: 1.0 });
        let period = 1.0 / note_hz(note);
        bench.run(70.0 * period).left().between(20.0 * period, 70.0 * period).partials(60.0)
    };
    let (low, high) = (partials(48), partials(60));
    assert_eq!((low.len(), high.len()), (6, 6));
    for (number, (low, high)) in (1..).zip(low.iter().zip(high)) {
        assert!(cents(low.hz, f64::from(number) * note_hz(48)).abs() < 1.0);
        assert!((low.decibels - high.decibels).abs() < 0.5);
    }
}

#[test]
fn every_note_of_the_time_dilation_lesson_is_in_tune() {
    for note in 21..=108 {
        let mut bench = Bench::new("time-dilation");
        bench.engine.apply(Command::NoteOn { channel: 0, note, velocity: 1.0 });
        let end = 0.1 + 24.0 / note_hz(note);
        assert!(
            cents(bench.run(end).left().between(0.1, end).pitch_hz(), note_hz(note)).abs() < 1.0,
            "note {note}"
        );
    }
}

#[test]
fn moving_one_microphone_changes_nothing_for_the_other() {
    let right_level = |left_mic: Vec2| {
        let mut bench = Bench::new("stereo");
        let handle = bench.setup.handles[1];
        bench.play().run(0.1).drag(handle, left_mic);
        Take::channel(&bench.run(0.6).samples, 1, 2, RATE).between(0.5, 0.7).rms()
    };
    assert!(decibels(right_level(Vec2::ONE) / right_level(Vec2::new(-1.0, 1.0))).abs() < 0.05);
}
