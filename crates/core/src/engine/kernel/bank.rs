//! One voice as a sum of modes. Each is a lone mass on a spring with exactly its pitch and decay, so no note needs
//! substeps, and the springs are never visited.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Mat3, Vec3};
use wide::f32x4;

use super::{Energy, Kernel, LANES, Solo};
use crate::engine::glide::Tuning;
use crate::engine::pace::Step;
use crate::engine::sine::sine;
use crate::program::{Body, Modal, Pickup};

/// Radians a sample. Modes fade out between these, which are 0.42 and 0.46 of the sample rate.
const FADING: (f32, f32) = (0.42 * TAU, 0.46 * TAU);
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
    pulls: Vec<f32>,
    drags: Vec<f32>,
    /// The stride that a unit of velocity gives. Zero for a mode that is dropped.
    reaches: Vec<f32>,
    /// One list for each pickup.
    gains: Vec<f32>,
    /// What the lists were made for.
    step: Step,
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
            step: Step { drift: 1.0, drag: -1.0, ..Step::default() },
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
        let is_same_pace =
            (step.drift, step.drag, step.friction) == (self.step.drift, self.step.drag, self.step.friction);
        if is_same_pace && pickups.iter().zip(&self.pickups).all(|(a, b)| a.weight == b.weight) {
            return;
        }
        let (modal, quicker) = (&*self.modal, step.drift / std::mem::replace(&mut self.step, step).drift);
        let sounding = modal.frequencies.partition_point(|frequency| frequency * step.drift < FADING.1);
        self.playing = sounding.next_multiple_of(Modal::GROUP);
        for list in [&mut self.swings, &mut self.strides, &mut self.reaches] {
            list[sounding..].fill(0.0);
        }
        for (mode, frequency) in modal.frequencies[..sounding].iter().enumerate().filter(|_| !is_same_pace) {
            let angle = frequency * step.drift;
            let shrink = -f64::from(-step.drag - step.friction * frequency * angle / 2.0).exp_m1() as f32;
            self.pulls[mode] =
                shrink * shrink + 4.0 * (1.0 - shrink) * (sine(f64::from(angle) / 2.0) as f32).powi(2);
            self.drags[mode] = shrink * (2.0 - shrink);
            self.reaches[mode] = sine(angle.into()) as f32 / frequency;
            self.strides[mode] *= quicker;
        }
        self.pickups.copy_from_slice(pickups);
        for (gains, pickup) in self.gains.chunks_exact_mut(modal.width()).zip(pickups) {
            for ((gain, part), frequency) in
                gains.iter_mut().zip(modal.motions(pickup.mass)).zip(&modal.frequencies)
            {
                *gain = part.dot(pickup.weight)
                    * ((FADING.1 - frequency * step.drift) / (FADING.1 - FADING.0)).clamp(0.0, 1.0);
            }
        }
    }

    /// Stops the modes that have died away. It must be called at fixed frames, to keep the sound the same at any
    /// block size.
    pub fn sweep(&mut self) {
        for (swing, stride) in self.swings.iter_mut().zip(&mut self.strides) {
            if swing.abs().max(stride.abs()) < SPENT {
                (*swing, *stride) = (0.0, 0.0);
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
        (0..solo.nodes.len() as u32).for_each(|mass| solo.set_motion(mass, self.feel(0, mass)));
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
        // So that the next tuning drops what is too high.
        self.step.drag = -1.0;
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
        self.swings.iter_mut().zip(yields()).for_each(|(swing, (_, gives))| *swing = gives.dot(force));
        self.strides.fill(0.0);
        (self.is_held, self.step.drag) = (is_held, -1.0);
    }
}

fn load(group: &[f32]) -> [f32x4; ABREAST] {
    let fours = group.as_chunks::<LANES>().0;
    std::array::from_fn(|index| fours[index].into())
}

impl Kernel for Bank {
    fn advance(&mut self, _: &Tuning, _: &[Step; LANES], heard: &mut [f32x4]) {
        let (pickups, width) = (self.pickups.len(), self.modal.width());
        heard.fill(f32x4::ZERO);
        // A microphone with no channel is two pickups that hear the same.
        let is_mono = pickups == 1 || (pickups == 2 && self.gains[..width] == self.gains[width..]);
        let mut past = [[f32x4::ZERO; ABREAST]; crate::engine::TICK_FRAMES];
        for start in (0..if self.is_held { 0 } else { self.playing }).step_by(Modal::GROUP) {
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
                heard.chunks_exact_mut(pickups).for_each(|heard| heard[0] += weigh(&step(), &gains));
            } else {
                past.iter_mut().take(heard.len() / pickups).for_each(|past| *past = step());
                for (number, gains) in self.gains.chunks_exact(width).enumerate() {
                    let gains = load(&gains[group.clone()]);
                    heard
                        .chunks_exact_mut(pickups)
                        .zip(&past)
                        .for_each(|(heard, past)| heard[number] += weigh(past, &gains));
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
