//! Plays a lesson's patch with no browser.

use glam::Vec2;
use sproing_core::source::Snapshot;
use sproing_core::{Command, Engine, Patch, analysis, compile};
use sproing_test_audio::Take;

use super::string::{USUAL_SWING, shape, strings_of};

pub const RATE: f64 = 48_000.0;
pub const MIDDLE_C_HZ: f64 = 261.625_565;

pub struct Player {
    engine: Engine,
    patch: Patch,
    pub full_scale: f32,
}

impl Player {
    /// It has no room, whose echoes would colour what is measured.
    pub fn of(patch: Patch) -> Self {
        let program = analysis::without_room(compile(&patch).unwrap());
        Self { engine: Engine::new(&program, RATE, 4), patch, full_scale: program.full_scale() }
    }

    pub fn send(&mut self, command: Command) -> &mut Self {
        self.engine.apply(command);
        self
    }

    pub fn press(&mut self, note: u8, velocity: f32) -> &mut Self {
        self.send(Command::NoteOn { channel: 0, note, velocity })
    }

    /// The left channel.
    pub fn run(&mut self, seconds: f64) -> Take {
        let mut samples = vec![0.0; 2 * (seconds * RATE).round() as usize];
        self.engine.render(&mut samples);
        Take::channel(&samples, 0, 2, RATE)
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let mut snapshot = self.engine.blank_snapshot();
        self.engine.snapshot(&mut snapshot);
        assert_eq!(snapshot.runaways, 0);
        snapshot
    }

    /// The first voice's displacements now.
    pub fn pose(&mut self) -> Vec<[f32; 3]> {
        let poses = &self.snapshot().voices[0].poses;
        poses[poses.len() - self.patch.masses.len()..].to_vec()
    }

    /// Its first string's shape now.
    pub fn shape(&mut self) -> Vec<Vec2> {
        let pose = self.pose();
        shape(&strings_of(&self.patch)[0], &pose, USUAL_SWING * self.full_scale)
    }
}

pub fn middle_c(patch: Patch, velocity: f32, seconds: f64) -> Take {
    Player::of(patch).press(60, velocity).run(seconds)
}
