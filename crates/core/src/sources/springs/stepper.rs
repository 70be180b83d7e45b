//! Steps every ringing voice through a stretch of frames, in whichever grouping costs least.

use std::cmp::Reverse;
use std::f64::consts::TAU;

use wide::f32x4;

use super::kernel::{Folded, Kernel, Lanes, press_contacts};
use super::keys::Touch;
use super::motion::Motion;
use super::pace::Step;
use super::voice::Voice;
use super::world::World;
use crate::dsp::simd::LANES;
use crate::dsp::substeps::MAX_STEPS;
use crate::program::Program;
use crate::source::Recorder;

pub const MAX_VOICES: usize = 16;

/// Rough costs, in the time of one spring in [`Solo`](super::kernel::Solo): a spring in all
/// lanes, and the wait for a step's square root and division, which a small patch has no other work to hide.
const LANES_SPRING: f32 = 2.6;
const STEP_WAIT: f32 = 8.0;

/// Whether to fold every voice. The choice is for an engine's life, because folding adds up the forces on a
/// mass in another order, and so rounds them differently.
pub fn is_better_folded(program: &Program, voices: usize) -> bool {
    let work_folded = program.folded_springs.len() * voices;
    let work_in_lanes = program.coefficients.links.len() * voices.div_ceil(LANES);
    !program.folded_springs.is_empty() && work_folded <= work_in_lanes
}

pub struct Stepper {
    folded: Option<Folded>,
    /// `None` with too few voices to be worth its memory.
    lanes: Option<Lanes>,
    /// What each pickup read after each step.
    heard: Vec<f32x4>,
    /// How many voices' worth of time a step of all lanes takes.
    lanes_cost: f32,
}

/// What stays the same for every kernel that is run in one stretch.
struct Stretch<'a> {
    world: &'a World,
    voices: &'a mut [Voice],
    recorder: &'a mut Recorder,
    heard: &'a mut [f32x4],
    frames: usize,
}

impl Stepper {
    pub fn new(program: &Program, voices: usize, is_folded: bool) -> Self {
        let springs = program.coefficients.links.len() as f32;
        Self {
            folded: is_folded.then(|| Folded::new(program.rest.len())),
            lanes: (voices > 1 && !is_folded).then(|| Lanes::new(program.rest.len())),
            heard: vec![f32x4::ZERO; MAX_STEPS * program.coefficients.pickups.len()],
            lanes_cost: (STEP_WAIT + LANES_SPRING * springs) / (STEP_WAIT + springs),
        }
    }

    /// Leaves each awake voice's steps in its decimator.
    pub fn run(
        &mut self,
        world: &World,
        voices: &mut [Voice],
        motions: &mut [Motion],
        recorder: &mut Recorder,
        frames: usize,
    ) {
        let mut stretch = Stretch { world, voices, recorder, heard: &mut self.heard, frames };

        // Voices with a kernel of their own go at once. The others wait, since they may share lanes.
        let mut queue = [0; MAX_VOICES];
        let mut waiting = 0;
        for (index, motion) in motions.iter_mut().enumerate() {
            if !stretch.voices[index].awake {
                continue;
            }
            if let Some(bank) = motion.bank() {
                bank.tune(stretch.voices[index].pace.step, &world.tuning.pickups);
                stretch.take_steps(bank, &[index]);
            } else if motion.is_in_row() {
                stretch.take_steps(motion.kernel(), &[index]);
            } else if let Some(folded) = &mut self.folded {
                folded.load(motion.solo());
                stretch.take_steps(folded, &[index]);
                folded.store(motion.change());
            } else {
                queue[waiting] = index;
                waiting += 1;
            }
        }

        // Most substeps first, so that voices share lanes with their like and a low one never pays for a high one.
        queue[..waiting].sort_unstable_by_key(|&index| (Reverse(stretch.steps_of(index)), index));
        let mut queue = &queue[..waiting];
        while let Some(&first) = queue.first() {
            let group = &queue[..queue.len().min(LANES)];
            let substeps = |index: usize| stretch.voices[index].pace.substeps as f32;
            let cost_apart: f32 = group.iter().map(|&index| substeps(index)).sum();
            let cost_together = self.lanes_cost * substeps(first);
            match &mut self.lanes {
                Some(lanes) if cost_together < cost_apart => {
                    // A spare lane gets a copy of the first voice, and stands still.
                    lanes.load([0, 1, 2, 3].map(|lane| motions[*group.get(lane).unwrap_or(&first)].solo()));
                    stretch.take_steps(lanes, group);
                    for (lane, &index) in group.iter().enumerate() {
                        lanes.store(lane, motions[index].change());
                    }
                    queue = &queue[group.len()..];
                }
                _ => {
                    stretch.take_steps(motions[first].kernel(), &[first]);
                    queue = &queue[1..];
                }
            }
        }
    }
}

impl Stretch<'_> {
    fn steps_of(&self, voice: usize) -> usize {
        self.frames * self.voices[voice].pace.substeps
    }

    /// `group` has the voice in each lane, with the most substeps first. One with fewer sits the rest out, so
    /// it sounds the same whatever else is playing.
    fn take_steps(&mut self, kernel: &mut dyn Kernel, group: &[usize]) {
        let pickups = self.world.tuning.pickups.len();
        let total = self.steps_of(group[0]);
        let mut done = 0;
        while done < total {
            // The kernel runs by itself until something else must act on one of its lanes.
            let mut until = total;
            let mut steps = [Step::default(); LANES];
            for (lane, &voice) in group.iter().enumerate() {
                if done < self.steps_of(voice) {
                    let step = self.voices[voice].take_step();
                    let is_pushed = self.push(kernel, lane, voice, step);
                    let is_steady = !is_pushed && step.kick == step.drift;
                    until = until.min(if is_steady { self.steps_of(voice) } else { done + 1 });
                    steps[lane] = step;
                }
            }
            kernel.advance(&self.world.tuning, &steps, &mut self.heard[done * pickups..until * pickups]);
            for (lane, &voice) in group.iter().enumerate() {
                if self.voices[voice].arm.is_down() && done < self.steps_of(voice) {
                    self.rub_bows(kernel, lane, voice, steps[lane]);
                }
            }
            done = until;
        }
        for (lane, &voice) in group.iter().enumerate() {
            self.feed_decimator(lane, voice);
        }
    }

    /// Applies what acts on a voice before a step. Returns whether anything may act on the next one.
    fn push(&mut self, kernel: &mut dyn Kernel, lane: usize, index: usize, step: Step) -> bool {
        let is_struck = self.swing_mallets(kernel, lane, index);
        let tuning = &self.world.tuning;
        press_contacts(kernel, lane, tuning, step.kick);
        let voice = &mut self.voices[index];
        if voice.driver.is_on() {
            voice.driver.push(kernel, lane, step);
            voice.energy_monitor.disturb();
        }
        is_struck || voice.driver.is_on() || voice.arm.is_down() || !tuning.now.contacts.is_empty()
    }

    /// Gives one step's worth of each mallet's push, and returns whether there was any.
    fn swing_mallets(&mut self, kernel: &mut dyn Kernel, lane: usize, index: usize) -> bool {
        let voice = &mut self.voices[index];
        let seconds = voice.pace.step.drift;
        let mut is_struck = false;
        for (number, (stroke, head)) in voice.strokes.iter_mut().zip(&self.world.program.mallets).enumerate()
        {
            if !stroke.is_pushing() {
                continue;
            }
            let began = stroke.elapsed;
            let share = stroke.advance(f64::from(seconds) * self.world.tuning.now.fundamental / TAU);
            kernel.push(lane, head.mass, share * head.impulse);
            voice.energy_monitor.disturb();
            is_struck = true;
            // Only the force of the first voice's first mallet is drawn.
            if index == 0 && number == 0 {
                self.recorder.observe_force(began..stroke.elapsed, share * head.impulse.length() / seconds);
            }
        }
        is_struck
    }

    fn rub_bows(&mut self, kernel: &mut dyn Kernel, lane: usize, index: usize, step: Step) {
        let voice = &mut self.voices[index];
        let is_key_down = voice.key.map(|key| key.touch != Touch::Released);
        voice.arm.rub(kernel, lane, step, self.world, &mut voice.slips, is_key_down);
        voice.energy_monitor.disturb();
    }

    /// Adds up what the pickups of each channel heard in one lane.
    fn feed_decimator(&mut self, lane: usize, index: usize) {
        let steps = self.steps_of(index);
        let pickups = &self.world.tuning.pickups;
        let decimator = &mut self.voices[index].decimator;
        decimator.extend(steps);
        for (number, pickup) in pickups.iter().enumerate() {
            let samples = decimator.newest(pickup.channel.into());
            for (sample, heard) in samples.iter_mut().zip(self.heard.chunks_exact(pickups.len())) {
                *sample += heard[number].as_array()[lane % LANES];
            }
        }
    }
}
