//! Follows a patch's routes for one note.

use std::f64::consts::TAU;

use super::keys::Key;
use super::world::World;
use crate::bow::Gesture;
use crate::dsp::noise::noise;
use crate::dsp::notes::note_hz;
use crate::dsp::smoothing::{ease, share};
use crate::program::Input;
use crate::route::Target;

/// Controllers move in steps, and this smooths them.
const SMOOTHING_SECONDS: f64 = 0.005;
/// An offset this near its goal is put there, so that a voice whose routes stand still costs nothing to follow.
const NEAR_ENOUGH: f32 = 1e-4;
/// However many routes add up, a value is doubled or halved no more often than this.
const MOST_DOUBLINGS: f32 = 12.0;
const MIDDLE_C: u8 = 60;
/// Random routes draw from another part of the noise than the exciters do.
const FIRST_NOISE_INDEX: u32 = 1 << 31;

/// How far the routes have moved each target.
#[derive(Clone, Copy, Default)]
pub struct Offsets([f32; Target::COUNT]);

impl Offsets {
    pub fn of(&self, target: Target) -> f32 {
        self.0[target as usize]
    }

    /// For a target whose unit is doublings.
    pub fn factor(&self, target: Target) -> f32 {
        self.of(target).clamp(-MOST_DOUBLINGS, MOST_DOUBLINGS).exp2()
    }

    pub fn gesture(&self) -> Gesture {
        Gesture {
            speed_factor: self.factor(Target::Strength),
            more_pressure: self.of(Target::Pressure),
            more_noise: self.of(Target::Noise),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Modulation {
    pub offsets: Offsets,
    /// As the routes take them: from -1 to 0, and in octaves above middle C.
    velocity: f32,
    key: f32,
    seed: u32,
    /// Since the note began. They slow down in slow motion.
    seconds: f64,
}

impl Modulation {
    /// A voice with no key counts as a note at the patch's own pitch.
    pub fn begin(world: &World, key: Option<Key>, velocity: f32, seed: u32) -> Self {
        let hz = key.map_or(world.program.pitch_hz(), |key| note_hz(key.sounding));
        let octaves = (hz / note_hz(MIDDLE_C)).log2() as f32;
        Self { velocity: velocity - 1.0, key: octaves, seed, ..Self::default() }.rerouted(world, key)
    }

    /// The same note, with its offsets where this world's routes want them.
    pub fn rerouted(self, world: &World, key: Option<Key>) -> Self {
        Self { offsets: self.goals(world, key), ..self }
    }

    /// Starts again for a strike on a note that still rings, whose values must not jump.
    pub fn glide_into(&mut self, next: Self) {
        *self = Self { offsets: self.offsets, ..next };
    }

    pub fn advance(&mut self, world: &World, key: Option<Key>, seconds: f64) {
        if world.program.wires.is_empty() {
            return;
        }
        self.seconds += seconds * world.clock.speed();
        let kept = 1.0 - share(seconds, SMOOTHING_SECONDS);
        let goals = self.goals(world, key);
        for (offset, goal) in self.offsets.0.iter_mut().zip(goals.0) {
            let left_to_go = (*offset - goal) * kept;
            *offset = if left_to_go.abs() < NEAR_ENOUGH { goal } else { goal + left_to_go };
        }
    }

    fn goals(&self, world: &World, key: Option<Key>) -> Offsets {
        let mut goals = Offsets::default();
        for (number, wire) in (0..).zip(&world.program.wires) {
            let [first, second] = wire.inputs;
            let scale = wire.amount * self.read(second, 2 * number + 1, world, key);
            if scale != 0.0 {
                goals.0[wire.target as usize] += scale * self.read(first, 2 * number, world, key);
            }
        }
        goals
    }

    /// Each input of each route has its own `number`.
    fn read(&self, input: Input, number: u32, world: &World, key: Option<Key>) -> f32 {
        let risen = |seconds: f32| ease((self.seconds as f32 / seconds).min(1.0));
        match (input, key) {
            (Input::Constant(value), _) => value,
            (Input::Velocity, _) => self.velocity,
            (Input::Key, _) => self.key,
            (Input::Random, _) => noise(self.seed, FIRST_NOISE_INDEX + number) as f32,
            (Input::Lfo { hz }, _) => (TAU * (self.seconds * f64::from(hz)).fract()).sin() as f32,
            (Input::Rise { seconds }, _) => risen(seconds),
            (Input::Fall { seconds }, _) => 1.0 - risen(seconds),
            (Input::Pressure, Some(key)) => {
                key.pressure.max(world.channels[usize::from(key.channel)].pressure)
            }
            (Input::Controller(controller), Some(key)) => {
                world.controllers[usize::from(key.channel)][usize::from(controller)]
            }
            (Input::Pressure | Input::Controller(_), None) => 0.0,
        }
    }
}
