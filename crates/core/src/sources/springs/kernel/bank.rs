//! One voice as a sum of modes. Each is a lone mass on a spring with exactly its pitch and decay, so no note needs
//! substeps, and the springs are never visited.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Mat3, Vec3};
use wide::f32x4;

use super::interface::{Energy, Kernel};
use super::solo::Solo;
use crate::dsp::clock::TICK_FRAMES;
use crate::dsp::simd::LANES;
use crate::program::{Body, Modal, Pickup};
use crate::sources::springs::pace::Step;
use crate::sources::springs::tuning::Tuning;

/// Radians a sample. Modes fade out between these, which are 0.42 and 0.46 of the sample rate.
const FADE_FROM: f32 = 0.42 * TAU;
const FADE_TO: f32 = 0.46 * TAU;
/// Vectors stepped side by side, so that each need not wait for its own last result.
const ABREAST: usize = Modal::GROUP / LANES;
/// A mode that swings less than this is stopped, before it reaches the slow subnormal numbers.
const SPENT: f32 = 1e-22;

/// All lists have an entry for each mode, padded with zeros to whole groups.
pub struct Bank {
    modal: Arc<Modal>,
    swings: Vec<f32>,
    /// How far each swing changes in a step.
    strides: Vec<f32>,
    /// The shares of its swing and of its stride by which each stride falls in a step.
    pulls: Vec<f32>,
    drags: Vec<f32>,
    /// The stride that a unit of velocity gives. Zero for a mode that is dropped.
    reaches: Vec<f32>,
    /// One list for each pickup.
    gains: Vec<f32>,
    /// What the lists were made for.
    step: Step,
    /// Whether the swings have been set from outside since then, so that dropped modes may be moving.
    is_stale: bool,
    pickups: Vec<Pickup>,
    /// The modes that are not dropped, in whole groups.
    playing: usize,
    is_held: bool,
}

impl Bank {
    pub fn new(modal: &Arc<Modal>, pickups: &[Pickup]) -> Self {
        let zeros = || vec![0.0; modal.width()];
        Self {
            modal: Arc::clone(modal),
            swings: zeros(),
            strides: zeros(),
            pulls: zeros(),
            drags: zeros(),
            reaches: zeros(),
            gains: vec![0.0; modal.width() * pickups.len()],
            step: Step { drift: 1.0, ..Step::default() },
            is_stale: true,
            pickups: pickups.to_vec(),
            playing: 0,
            is_held: false,
        }
    }

    pub fn clear(&mut self) {
        self.swings.fill(0.0);
        self.strides.fill(0.0);
        self.is_held = false;
    }

    /// Takes up a voice's pace and the microphones, before it is pushed or stepped.
    pub fn tune(&mut self, step: Step, pickups: &[Pickup]) {
        let old = self.step;
        let is_new_pace =
            self.is_stale || (step.drift, step.drag, step.friction) != (old.drift, old.drag, old.friction);
        if is_new_pace {
            self.set_pace(step);
        }
        if is_new_pace || pickups.iter().zip(&self.pickups).any(|(new, old)| new.weight != old.weight) {
            self.set_pickups(pickups);
        }
    }

    /// Gives each mode exactly its pitch and decay at this pace, and drops those that are too high for it.
    fn set_pace(&mut self, step: Step) {
        let quicker = step.drift / self.step.drift;
        self.step = step;
        self.is_stale = false;

        let sounding = self.modal.frequencies.partition_point(|frequency| frequency * step.drift < FADE_TO);
        self.playing = sounding.next_multiple_of(Modal::GROUP);
        for list in [&mut self.swings, &mut self.strides, &mut self.reaches] {
            list[sounding..].fill(0.0);
        }
        for (mode, frequency) in self.modal.frequencies[..sounding].iter().enumerate() {
            let angle = frequency * step.drift;
            let shrink = -f64::from(-step.drag - step.friction * frequency * angle / 2.0).exp_m1() as f32;
            let half_chord = (f64::from(angle) / 2.0).sin() as f32;
            self.pulls[mode] = shrink * shrink + 4.0 * (1.0 - shrink) * half_chord.powi(2);
            self.drags[mode] = shrink * (2.0 - shrink);
            self.reaches[mode] = f64::from(angle).sin() as f32 / frequency;
            self.strides[mode] *= quicker;
        }
    }

    fn set_pickups(&mut self, pickups: &[Pickup]) {
        self.pickups.copy_from_slice(pickups);
        let modal = &*self.modal;
        for (gains, pickup) in self.gains.chunks_exact_mut(modal.width()).zip(pickups) {
            let modes = modal.motions(pickup.mass).zip(&modal.frequencies);
            for (gain, (motion, frequency)) in gains.iter_mut().zip(modes) {
                let fade = (FADE_TO - frequency * self.step.drift) / (FADE_TO - FADE_FROM);
                *gain = motion.dot(pickup.weight) * fade.clamp(0.0, 1.0);
            }
        }
    }

    /// Stops the modes that have died away. It must be called at fixed frames, to keep the sound the same at any
    /// block size.
    pub fn stop_spent_modes(&mut self) {
        for (swing, stride) in self.swings.iter_mut().zip(&mut self.strides) {
            if swing.abs().max(stride.abs()) < SPENT {
                *swing = 0.0;
                *stride = 0.0;
            }
        }
    }

    pub fn energy(&self) -> Energy {
        let squares = |list: &[f32], by: &dyn Fn(usize) -> f32| -> f32 {
            (0..self.modal.frequencies.len()).map(|mode| (list[mode] * by(mode)).powi(2) / 2.0).sum()
        };
        let kinetic = squares(&self.strides, &|_| 1.0 / self.step.drift);
        Energy { kinetic, total: kinetic + squares(&self.swings, &|mode| self.modal.frequencies[mode]) }
    }

    /// Writes out the masses' motion.
    pub fn unfold(&self, solo: &mut Solo) {
        for mass in 0..solo.nodes.len() as u32 {
            solo.set_motion(mass, self.feel(0, mass));
        }
    }

    /// Takes on as much of the masses' motion as its modes can hold.
    pub fn absorb(&mut self, solo: &Solo, bodies: &[Body]) {
        self.clear();
        for (mass, body) in (0..).zip(bodies).filter(|(_, body)| body.inverse_mass > 0.0) {
            let [displacement, velocity] = solo.motion(mass).map(|vector| vector / body.inverse_mass);
            for ((swing, stride), part) in
                self.swings.iter_mut().zip(&mut self.strides).zip(self.modal.motions(mass))
            {
                *swing += part.dot(displacement);
                *stride += part.dot(velocity) * self.step.drift;
            }
        }
        self.is_stale = true;
    }

    /// Takes the shape that a steady pull on one mass gives, and holds it or lets it go.
    pub fn place(&mut self, mass: u32, displacement: Vec3, is_held: bool) {
        let yields = || {
            self.modal
                .motions(mass)
                .zip(&self.modal.frequencies)
                .map(|(part, frequency)| (part, part / frequency.powi(2)))
        };
        let compliance: Mat3 = yields()
            .map(|(part, gives)| Mat3::from_cols(gives * part.x, gives * part.y, gives * part.z))
            .sum();
        let size = compliance.x_axis.x + compliance.y_axis.y + compliance.z_axis.z;
        // Some directions may have no modes, and an anchor has none at all.
        let force = if size > 0.0 {
            (compliance / size + Mat3::IDENTITY * 1e-4).inverse() * displacement / size
        } else {
            Vec3::ZERO
        };
        for (swing, (_, gives)) in self.swings.iter_mut().zip(yields()) {
            *swing = gives.dot(force);
        }
        self.strides.fill(0.0);
        self.is_held = is_held;
        self.is_stale = true;
    }
}

fn load(group: &[f32]) -> [f32x4; ABREAST] {
    let fours = group.as_chunks::<LANES>().0;
    std::array::from_fn(|index| fours[index].into())
}

impl Kernel for Bank {
    fn advance(&mut self, _: &Tuning, _: &[Step; LANES], heard: &mut [f32x4]) {
        let pickups = self.pickups.len();
        let width = self.modal.width();
        heard.fill(f32x4::ZERO);
        // A microphone with no channel is two pickups that hear the same.
        let is_mono = pickups == 1 || (pickups == 2 && self.gains[..width] == self.gains[width..]);
        let mut past = [[f32x4::ZERO; ABREAST]; TICK_FRAMES];
        let moving = if self.is_held { 0 } else { self.playing };
        for start in (0..moving).step_by(Modal::GROUP) {
            let group = start..start + Modal::GROUP;
            let [mut swings, mut strides, pulls, drags, gains] =
                [&self.swings, &self.strides, &self.pulls, &self.drags, &self.gains]
                    .map(|list| load(&list[group.clone()]));
            let mut step = || {
                for index in 0..ABREAST {
                    strides[index] -= swings[index] * pulls[index] + strides[index] * drags[index];
                    swings[index] += strides[index];
                }
                swings
            };
            if is_mono {
                for heard in heard.chunks_exact_mut(pickups) {
                    heard[0] += weigh(&step(), &gains);
                }
            } else {
                for past in past.iter_mut().take(heard.len() / pickups) {
                    *past = step();
                }
                for (number, gains) in self.gains.chunks_exact(width).enumerate() {
                    let gains = load(&gains[group.clone()]);
                    for (heard, past) in heard.chunks_exact_mut(pickups).zip(&past) {
                        heard[number] += weigh(past, &gains);
                    }
                }
            }
            for (list, values) in [(&mut self.swings, swings), (&mut self.strides, strides)] {
                for (four, value) in list[group.clone()].as_chunks_mut::<LANES>().0.iter_mut().zip(values) {
                    *four = value.to_array();
                }
            }
        }
        for heard in heard.chunks_exact_mut(pickups) {
            for number in (0..pickups).rev() {
                heard[number] = f32x4::splat(heard[if is_mono { 0 } else { number }].reduce_add());
            }
        }
    }

    fn amend(&mut self, _: usize, mass: u32, impulse: Vec3, seconds: f32) {
        let steps_ago = seconds / self.step.drift;
        for (mode, part) in self.modal.motions(mass).enumerate().take(self.playing) {
            let change = part.dot(impulse) * self.reaches[mode];
            self.strides[mode] += change;
            self.swings[mode] += change * steps_ago;
        }
    }

    fn feel(&self, _: usize, mass: u32) -> [Vec3; 2] {
        let sum = |list: &[f32]| {
            Vec3::from(self.modal.rows(mass).map(|row| {
                let pairs = row.as_chunks::<LANES>().0.iter().zip(list.as_chunks::<LANES>().0);
                pairs.fold(f32x4::ZERO, |sum, (&a, &b)| sum + f32x4::from(a) * f32x4::from(b)).reduce_add()
            }))
        };
        [sum(&self.swings), sum(&self.strides) / self.step.drift]
    }
}

#[inline(always)]
fn weigh(swings: &[f32x4; ABREAST], gains: &[f32x4; ABREAST]) -> f32x4 {
    (swings[0] * gains[0] + swings[1] * gains[1]) + (swings[2] * gains[2] + swings[3] * gains[3])
}
