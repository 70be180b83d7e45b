//! Patches with known answers, and an engine that records itself.

use sproing_core::source::Snapshot;
use sproing_core::{
    Command, Engine, Exciter, Mallet, Mass, Mic, Patch, Program, Signal, Spring, compile, presets,
};
use sproing_test_audio::{BEAD_PATCHES, Take, stored_preset};

pub const RATE: f64 = 48_000.0;

pub struct Rig {
    pub engine: Engine,
    pub interleaved: Vec<f32>,
    rate: f64,
}

impl Rig {
    pub fn new(patch: &Patch) -> Self {
        Self::at(patch, RATE)
    }

    pub fn at(patch: &Patch, rate: f64) -> Self {
        Self::playing(&compile(patch).unwrap(), rate)
    }

    pub fn playing(program: &Program, rate: f64) -> Self {
        Self { engine: Engine::new(program, rate, 4), interleaved: Vec::new(), rate }
    }

    pub fn send(&mut self, command: Command) -> &mut Self {
        self.engine.apply(command);
        self
    }

    pub fn note(&mut self, note: u8, velocity: f32) -> &mut Self {
        self.send(Command::NoteOn { channel: 0, note, velocity })
    }

    pub fn release(&mut self, note: u8) -> &mut Self {
        self.send(Command::NoteOff { channel: 0, note })
    }

    pub fn strike(&mut self) -> &mut Self {
        self.send(Command::Strike { velocity: 1.0 })
    }

    pub fn pluck(&mut self, mass: u32, displacement: [f32; 3]) -> &mut Self {
        self.send(Command::Hold { mass, displacement }).send(Command::LetGo { mass })
    }

    pub fn retune(&mut self, patch: &Patch) -> &mut Self {
        assert!(self.engine.retune(&compile(patch).unwrap()));
        self
    }

    pub fn run(&mut self, seconds: f64) -> &mut Self {
        let start = self.interleaved.len();
        self.interleaved.resize(start + (seconds * self.rate).round() as usize * self.engine.channels(), 0.0);
        self.engine.render(&mut self.interleaved[start..]);
        self
    }

    pub fn channel(&self, channel: usize) -> Take {
        Take::channel(&self.interleaved, channel, self.engine.channels(), self.rate)
    }

    pub fn left(&self) -> Take {
        self.channel(0)
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let mut snapshot = self.engine.blank_snapshot();
        self.engine.snapshot(&mut snapshot);
        snapshot
    }

    pub fn notes(&mut self) -> Vec<Option<u8>> {
        self.snapshot().voices.iter().map(|voice| voice.note).collect()
    }
}

/// Rings at 220 Hz and falls 60 dB in 2 s.
pub fn one_mass() -> Patch {
    serde_json::from_str(include_str!("one-mass.json")).unwrap()
}

/// A preset as release 1 stored it.
pub fn stored(name: &str) -> Patch {
    serde_json::from_str(&stored_preset(name)).unwrap()
}

/// A preset with no room, and none of the vibrato, noise or chance that would blur a measurement.
pub fn steady(name: &str) -> Patch {
    let mut patch = presets::named(name).unwrap();
    patch.room = None;
    patch.routes.retain(|route| !matches!(route.from, Signal::Lfo(_) | Signal::Fall(_) | Signal::Random));
    if let Exciter::Bow(bow) = &mut patch.exciters[0] {
        bow.noise = 0.0;
    }
    patch
}

/// The left channel of one held note.
pub fn play(patch: &Patch, note: u8, velocity: f32, seconds: f64) -> Take {
    Rig::new(patch).note(note, velocity).run(seconds).left()
}

pub fn all_stored() -> Vec<Patch> {
    BEAD_PATCHES.into_iter().chain(["clavichord"]).map(stored).collect()
}

pub fn mallet(patch: &mut Patch) -> &mut Mallet {
    let Exciter::Mallet(mallet) = &mut patch.exciters[0] else { panic!("not a mallet") };
    mallet
}

pub const ALONG: [f64; 3] = [0.8, 0.6, 0.0];
pub const ACROSS: [f64; 3] = [-0.6, 0.8, 0.0];

/// Equal springs at unit spacing on an oblique line, struck and heard at the first mass in one direction.
pub fn chain(kilograms: &[f64], stiffness: f64, rest_length: f64, direction: [f64; 3]) -> Patch {
    let mut patch = Patch::new("chain");
    let place = |index: usize| ALONG.map(|part| part * index as f64);
    patch.masses.push(Mass::anchor("0", place(0)));
    patch.masses.extend(
        (1..).zip(kilograms).map(|(index, &mass)| Mass::free(&index.to_string(), place(index), mass)),
    );
    patch.masses.push(Mass::anchor("end", place(kilograms.len() + 1)));
    let spring =
        |pair: &[Mass]| Spring::new(&pair[0].id, &pair[1].id, stiffness).with_rest_length(rest_length);
    patch.springs = patch.masses.windows(2).map(spring).collect();
    patch.exciters.push(Mallet::new("1", direction).into());
    patch.mics.push(Mic::new("1", [0, 1, 2].map(|axis| ALONG[axis] + direction[axis])));
    patch
}

/// A taut string on which every note falls 60 dB in 2 s.
pub fn string(masses: usize) -> Patch {
    let mut patch = chain(&vec![0.001; masses], 4000.0, 0.75, ACROSS);
    (patch.damping, patch.decay_tracking) = (1000_f64.ln() / 2.0, 0.0);
    patch
}
