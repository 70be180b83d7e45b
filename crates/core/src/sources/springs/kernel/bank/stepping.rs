//! Moves the modes on, and lets the exciters feel and push them.

use glam::Vec3;
use wide::f32x4;

use super::group::{ABREAST, Group, weigh};
use super::state::Bank;
use super::stepped_springs;
use crate::dsp::clock::TICK_FRAMES;
use crate::dsp::resonance::Resonance;
use crate::dsp::simd::{LANES, fours};
use crate::sources::springs::kernel::interface::Kernel;
use crate::sources::springs::pace::Step;
use crate::sources::springs::tuning::Tuning;
use crate::sources::springs::world::World;

impl Bank {
    pub fn has_stepped_springs(&self) -> bool {
        !self.stepped.is_empty()
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// Gives each stepped spring's impulse for one step.
    #[inline]
    pub fn press_stepped_springs(&mut self, world: &World, seconds: f32) {
        let (swings, strides) = (&self.swings[..self.playing], &mut self.strides[..self.playing]);
        stepped_springs::press(&mut self.stepped, swings, strides, world, seconds);
    }

    /// Gives one step's worth of the shaking that so many newtons on the bridge cause.
    pub fn shake(&mut self, newtons: f32) {
        let impulse = newtons * self.step.drift;
        let modes = self.swings.iter_mut().zip(&mut self.strides).zip(&self.resonances[..self.playing]);
        let answers = fours(&self.answers[0]).zip(fours(&self.answers[1]));
        for (((swing, stride), resonance), (of_swing, of_velocity)) in modes.zip(answers) {
            *swing += (of_swing * impulse) & resonance.reach.simd_gt(f32x4::ZERO);
            *stride += of_velocity * resonance.reach * impulse;
        }
    }

    /// Takes one step, for a voice that something acts on between steps.
    #[inline]
    pub fn step_once(&mut self) {
        let swings = self.swings[..if self.is_held { 0 } else { self.playing }].as_chunks_mut::<ABREAST>().0;
        let strides = self.strides.as_chunks_mut::<ABREAST>().0;
        let groups = swings.iter_mut().zip(strides).zip(self.resonances.as_chunks::<ABREAST>().0);
        for ((swings, strides), resonances) in groups {
            for index in 0..ABREAST {
                step(&mut swings[index], &mut strides[index], &resonances[index]);
            }
        }
    }

    /// Writes what each pickup reads now.
    #[inline(always)]
    pub fn listen(&self, heard: &mut [f32x4]) {
        for (number, (pickup, &twin)) in self.pickups.iter().zip(&self.twins).enumerate() {
            heard[number] = if twin == number {
                let motion = if pickup.reads_velocity() { &self.strides } else { &self.swings };
                let gains = self.gains[number * motion.len()..].as_chunks::<ABREAST>().0;
                let groups = motion[..self.playing].as_chunks::<ABREAST>().0.iter().zip(gains);
                f32x4::splat(
                    groups.fold(f32x4::ZERO, |sum, (motion, gains)| sum + weigh(motion, gains)).reduce_add(),
                )
            } else {
                heard[twin]
            };
        }
    }

    /// The sum over the playing modes of `motion` times a row of the shapes.
    #[inline(always)]
    pub(super) fn sum_playing(&self, motion: &[f32x4], row: &[f32]) -> f32 {
        sum(&motion[..self.playing], row)
    }

    /// Takes `STEPS` steps for each reading of a mode from memory, and returns the first pickup's sums after each. The
    /// pickup must read displacement.
    #[inline(always)]
    fn stream<const STEPS: usize>(&mut self) -> [f32x4; STEPS] {
        let mut sums = [f32x4::ZERO; STEPS];
        let motions = self.swings[..self.playing].iter_mut().zip(&mut self.strides);
        for ((swing, stride), (resonance, &gain)) in motions.zip(self.resonances.iter().zip(&self.gains)) {
            let (mut new_swing, mut new_stride, resonance) = (*swing, *stride, *resonance);
            for sum in &mut sums {
                step(&mut new_swing, &mut new_stride, &resonance);
                *sum += new_swing * gain;
            }
            (*swing, *stride) = (new_swing, new_stride);
        }
        sums
    }

    /// Steps a voice whose pickups all read the same displacement. With two steps at a time, the processor has enough
    /// to do between loads, and never waits long for a result.
    fn run_with_one_reading(&mut self, heard: &mut [f32x4]) {
        let pickups = self.pickups.len();
        for heard in heard.chunks_mut(2 * pickups) {
            let sums = if heard.len() > pickups { self.stream::<2>() } else { [self.stream::<1>()[0]; 2] };
            let (first, second) = heard.split_at_mut(pickups);
            first.fill(f32x4::splat(sums[0].reduce_add()));
            second.fill(f32x4::splat(sums[1].reduce_add()));
        }
    }

    /// Takes up to a tick's worth of steps, one group of modes at a time, and lets each pickup read them afterwards.
    fn run_freely(&mut self, heard: &mut [f32x4]) {
        let pickups = self.pickups.len();
        let vectors = self.swings.len();
        let mut past = [[Group::default(); 2]; TICK_FRAMES];
        for start in (0..self.playing).step_by(ABREAST) {
            let mut swings = group(&self.swings, start);
            let mut strides = group(&self.strides, start);
            let resonances: [Resonance; ABREAST] = group(&self.resonances, start);
            for past in past.iter_mut().take(heard.len() / pickups) {
                for index in 0..ABREAST {
                    step(&mut swings[index], &mut strides[index], &resonances[index]);
                }
                *past = [swings, strides];
            }
            for number in (0..pickups).filter(|&number| self.twins[number] == number) {
                let gains = group(&self.gains, number * vectors + start);
                let read = usize::from(self.pickups[number].reads_velocity());
                for (heard, past) in heard.chunks_exact_mut(pickups).zip(&past) {
                    heard[number] += weigh(&past[read], &gains);
                }
            }
            self.swings[start..start + ABREAST].copy_from_slice(&swings);
            self.strides[start..start + ABREAST].copy_from_slice(&strides);
        }
        for heard in heard.chunks_exact_mut(pickups) {
            for (number, &twin) in self.twins.iter().enumerate().rev() {
                heard[number] = f32x4::splat(heard[twin].reduce_add());
            }
        }
    }
}

impl Kernel for Bank {
    fn advance(&mut self, _: &Tuning, _: &[Step; LANES], heard: &mut [f32x4]) {
        let is_one_reading = self.twins.iter().all(|&twin| twin == 0) && !self.pickups[0].reads_velocity();
        if is_one_reading && !self.is_held {
            return self.run_with_one_reading(heard);
        }
        heard.fill(f32x4::ZERO);
        if !self.is_held {
            for heard in heard.chunks_mut(TICK_FRAMES * self.pickups.len()) {
                self.run_freely(heard);
            }
        }
    }

    #[inline]
    fn amend(&mut self, _: usize, mass: u32, impulse: Vec3, seconds: f32) {
        let steps_ago = seconds / self.step.drift;
        for axis in 0..3 {
            if impulse[axis] != 0.0
                && let Some(row) = self.modal.moving_row(mass, axis)
            {
                let modes =
                    self.swings.iter_mut().zip(&mut self.strides).zip(&self.resonances[..self.playing]);
                for (((swing, stride), resonance), part) in modes.zip(fours(row)) {
                    let change = part * resonance.reach * impulse[axis];
                    *stride += change;
                    *swing += change * steps_ago;
                }
            }
        }
    }

    fn feel(&self, _: usize, mass: u32) -> [Vec3; 2] {
        [self.at_mass(&self.swings, mass), self.at_mass(&self.strides, mass) / self.step.drift]
    }

    #[inline]
    fn velocity_along(&self, _: usize, mass: u32, direction: Vec3) -> f32 {
        let mut stride = 0.0;
        for axis in 0..3 {
            if direction[axis] != 0.0
                && let Some(row) = self.modal.moving_row(mass, axis)
            {
                stride += direction[axis] * self.sum_playing(&self.strides, row);
            }
        }
        stride / self.step.drift
    }

    /// A mass gives way less readily than it would alone, since the highest modes are missing.
    fn mobility(&self, _: &Tuning, mass: u32, direction: Vec3) -> f32 {
        let [x, y, z] = self.modal.rows(mass).map(fours);
        let mut sum = f32x4::ZERO;
        for (((x, y), z), resonance) in x.zip(y).zip(z).zip(&self.resonances[..self.playing]) {
            let part = x * direction.x + y * direction.y + z * direction.z;
            sum += part * part * resonance.reach;
        }
        sum.reduce_add() / self.step.drift
    }
}

#[inline(always)]
fn step(swing: &mut f32x4, stride: &mut f32x4, resonance: &Resonance) {
    *stride -= *swing * resonance.pull + *stride * resonance.drag;
    *swing += *stride;
}

#[inline(always)]
fn group<T: Copy>(list: &[T], start: usize) -> [T; ABREAST] {
    std::array::from_fn(|index| list[start + index])
}

/// The sum of `motion`, which is in whole groups, times a row of the shapes.
#[inline(always)]
pub(super) fn sum(motion: &[f32x4], row: &[f32]) -> f32 {
    let parts = row.as_chunks::<LANES>().0.as_chunks::<ABREAST>().0;
    let groups = motion.as_chunks::<ABREAST>().0.iter().zip(parts);
    groups.fold(f32x4::ZERO, |sum, (motion, parts)| sum + weigh(motion, &parts.map(f32x4::from))).reduce_add()
}
