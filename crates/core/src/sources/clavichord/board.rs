//! The soundboard, as its modes: pulled on at the bridge, and heard by its acceleration, as radiated sound is.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use wide::f32x4;

use crate::dsp::resonance::SPENT;
use crate::program::{Modal, PointMass, Program};

/// At this frequency, in rad/s, a microphone hears as much of a board as it does of any other patch.
const REFERENCE: f32 = TAU as f32 * 440.0;
/// Modes that turn further in a step are left out.
const FASTEST_TURN: f64 = 1.5;
/// About the peak of a knock on the board, as a share of full scale.
const KNOCK_LEVEL: f32 = 0.25;
/// A knock moves at most this many of the lowest modes.
const KNOCKED_MODES: usize = 64;
/// The estimate of how far the bridge flattens a string is improved this many times.
const FLATTENING_ROUNDS: usize = 8;
/// The frequency at which the bridge rocks, in rad/s, and twice its damping ratio.
const ROCKING: f32 = TAU as f32 * 3000.0;
const ROCKING_LOSS: f32 = 1.0;

/// Four modes.
#[derive(Clone, Copy, Default)]
struct Modes {
    swing: f32x4,
    speed: f32x4,
    acceleration: f32x4,
    /// The square of the frequency, twice the decay rate, and the motion at the bridge.
    pull: f32x4,
    drag: f32x4,
    at_bridge: f32x4,
}

/// The bridge, as it rocks on the board. It stands in for the board's modes above those that its mesh has, and is too
/// stiff for the strings to feel.
#[derive(Default)]
struct Rocking {
    swing: f32,
    speed: f32,
    acceleration: f32,
}

pub struct Board {
    /// Where the bridge is, in metres.
    pub bridge: f32,
    modal: Arc<Modal>,
    modes: Vec<Modes>,
    /// For each channel, what it hears of each mode.
    gains: Vec<Vec<f32>>,
    rocking: Rocking,
    rocking_gain: f32,
    /// Each mass, or zero for an anchor.
    kilograms: Vec<f32>,
    step_rate: f64,
}

/// One over the mass that the board seems to have at the bridge, to a very quick push.
fn mobility(modes: &[Modes]) -> f32 {
    modes.iter().map(|modes| (modes.at_bridge * modes.at_bridge).reduce_add()).sum()
}

impl Board {
    pub fn new(program: &Program, step_rate: f64) -> Option<Self> {
        let (bridge_mass, direction) = program.bridge?;
        let modal = program.modal.clone()?;
        let coefficients = &program.coefficients;

        let mut modes = vec![Modes::default(); modal.width() / 4];
        for (index, (&frequency, motion)) in
            modal.frequencies.iter().zip(modal.motions(bridge_mass)).enumerate()
        {
            let turn = f64::from(frequency) / step_rate;
            if turn < FASTEST_TURN {
                let friction = coefficients.internal_friction * f64::from(frequency * frequency);
                let drag = 2.0 * coefficients.damping + friction;
                let (four, lane) = (&mut modes[index / 4], index % 4);
                four.pull.as_mut_array()[lane] = (2.0 * step_rate * (turn / 2.0).sin()).powi(2) as f32;
                four.drag.as_mut_array()[lane] = drag.min(step_rate / 2.0) as f32;
                four.at_bridge.as_mut_array()[lane] = motion.dot(direction);
            }
        }

        let mut gains = vec![vec![0.0; modal.width()]; program.channels];
        for pickup in &coefficients.pickups {
            let channel = &mut gains[usize::from(pickup.track)];
            for (gain, motion) in channel.iter_mut().zip(modal.motions(pickup.mass)) {
                *gain += motion.dot(pickup.weight) / (REFERENCE * REFERENCE);
            }
        }

        let weigh = |point_mass: &PointMass| {
            if point_mass.inverse_mass > 0.0 { point_mass.inverse_mass.recip() } else { 0.0 }
        };
        let kilograms = coefficients.point_masses.iter().map(weigh).collect();
        let rocking_gain = program.bridge_weight * mobility(&modes) / (REFERENCE * REFERENCE);
        let rocking = Rocking::default();
        Some(Self { bridge: 0.0, modal, modes, gains, rocking, rocking_gain, kilograms, step_rate })
    }

    pub fn channels(&self) -> usize {
        self.gains.len()
    }

    pub fn masses(&self) -> usize {
        self.kilograms.len()
    }

    /// The impedance beyond which all the strings together would be too stiff for so light a board to step.
    pub fn heaviest_string(&self) -> f64 {
        self.step_rate / f64::from(100.0 * mobility(&self.modes))
    }

    /// The share by which the bridge flattens a string of this pitch and impedance: one that gives is like a longer
    /// string. That depends on how fast the note fades, which depends on the bridge too.
    pub fn flattening(&self, hz: f64, impedance: f64) -> f64 {
        let radians = (TAU * hz) as f32;
        let scale = (2.0 * hz * impedance) as f32;
        // Both are shares of the string's angular frequency.
        let mut flattening = 0.0_f32;
        let mut decay = 0.0;
        for _ in 0..FLATTENING_ROUNDS {
            let decay_rate = f32x4::splat(decay * radians);
            flattening = 0.0;
            decay = 0.0;
            for modes in &self.modes {
                let decay_rate = decay_rate.min(modes.drag * 0.35);
                let stiffness = modes.pull - radians * radians + decay_rate * (decay_rate - modes.drag);
                let loss = (modes.drag - decay_rate * 2.0) * radians;
                let gives =
                    modes.at_bridge * modes.at_bridge * scale / (stiffness * stiffness + loss * loss + 1.0);
                flattening += (gives * stiffness).reduce_add();
                decay += (gives * loss).reduce_add();
            }
        }
        flattening.clamp(-0.02, 0.02).into()
    }

    pub fn step(&mut self, newtons: f32, seconds: f32) {
        let mut bridge = f32x4::ZERO;
        for modes in &mut self.modes {
            modes.acceleration =
                modes.at_bridge * newtons - modes.pull * modes.swing - modes.drag * modes.speed;
            modes.speed += modes.acceleration * seconds;
            modes.swing += modes.speed * seconds;
            bridge += modes.swing * modes.at_bridge;
        }
        self.bridge = bridge.reduce_add();

        let rocking = &mut self.rocking;
        rocking.acceleration = newtons - ROCKING * (ROCKING * rocking.swing + ROCKING_LOSS * rocking.speed);
        rocking.speed += rocking.acceleration * seconds;
        rocking.swing += rocking.speed * seconds;
        if rocking.swing.abs().max(rocking.speed.abs()) < SPENT {
            *rocking = Rocking::default();
        }
    }

    pub fn heard(&self, channel: usize) -> f32 {
        self.sum(&self.gains[channel], |modes| modes.acceleration)
            + self.rocking_gain * self.rocking.acceleration
    }

    fn sum(&self, weights: &[f32], part: impl Fn(&Modes) -> f32x4) -> f32 {
        let fours = self.modes.iter().zip(weights.as_chunks::<4>().0);
        fours
            .fold(f32x4::ZERO, |sum, (modes, &weights)| sum + part(modes) * f32x4::from(weights))
            .reduce_add()
    }

    /// Adds velocities in proportion to these, as strong as makes a modest sound.
    pub fn knock(&mut self, velocity: &dyn Fn(usize) -> Vec3) {
        let loudest_gain = self.gains.iter().flatten().fold(0.0, |most, gain| gain.abs().max(most));
        let mut speeds = [0.0; KNOCKED_MODES];
        let mut loudness = f32::MIN_POSITIVE;
        for (mode, (speed, frequency)) in speeds.iter_mut().zip(&self.modal.frequencies).enumerate() {
            let is_left_out = self.modes[mode / 4].pull.as_array()[mode % 4] == 0.0;
            if !is_left_out {
                *speed = self.speed_of_mode(mode, velocity);
                loudness += (*speed * frequency).abs() * self.gains[0][mode].abs().max(0.2 * loudest_gain);
            }
        }
        let strength = (KNOCK_LEVEL / loudness).min(1e12);
        for (modes, &speeds) in self.modes.iter_mut().zip(speeds.as_chunks::<4>().0) {
            modes.speed += f32x4::from(speeds) * strength;
        }
    }

    /// How much of the masses' velocities falls to one mode.
    fn speed_of_mode(&self, mode: usize, velocity: &dyn Fn(usize) -> Vec3) -> f32 {
        let mut speed = 0.0;
        for (mass, kilograms) in self.kilograms.iter().enumerate() {
            let motion = Vec3::from(self.modal.rows(mass as u32).map(|row| row[mode]));
            speed += (velocity(mass) * kilograms).dot(motion);
        }
        speed
    }

    pub fn clear(&mut self) {
        for modes in &mut self.modes {
            modes.swing = f32x4::ZERO;
            modes.speed = f32x4::ZERO;
            modes.acceleration = f32x4::ZERO;
        }
        self.rocking = Rocking::default();
        self.bridge = 0.0;
    }

    /// Adds each mass's displacement to a list.
    pub fn add_pose(&self, poses: &mut Vec<[f32; 3]>) {
        for (mass, &kilograms) in (0..).zip(&self.kilograms) {
            poses.push(if kilograms > 0.0 {
                self.modal.rows(mass).map(|row| self.sum(row, |modes| modes.swing))
            } else {
                [0.0; 3]
            });
        }
    }
}
