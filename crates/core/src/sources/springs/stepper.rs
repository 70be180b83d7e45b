//! Steps every ringing voice through a stretch of frames, in whichever grouping costs least.

use wide::f32x4;

use super::folding::Folding;
use super::kernel::{Bank, Borrower, Folded, Kernel, Lanes, apply_own_losses, press_contacts};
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

pub struct Stepper {
    /// It is behind a pointer so that the first page, which never folds, can leave its code out.
    folded: Option<Box<dyn Borrower>>,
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
    pub fn new(program: &Program, voices: usize) -> Self {
        let springs = program.coefficients.links.len() as f32;
        Self {
            folded: None,
            lanes: (voices > 1).then(|| Lanes::new(program.rest.len())),
            heard: vec![f32x4::ZERO; MAX_STEPS * program.coefficients.pickups.len()],
            lanes_cost: (STEP_WAIT + LANES_SPRING * springs) / (STEP_WAIT + springs),
        }
    }

    pub fn fold(&mut self, folding: &Folding) {
        self.folded = Some(Box::new(Folded::new(folding)));
        self.lanes = None;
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
                stretch.sum_modes(bank, index);
            } else if motion.is_in_row() {
                stretch.take_steps(motion.kernel(), &[index]);
            } else if let Some(folded) = &mut self.folded {
                folded.load(motion.solo());
                stretch.take_steps(folded.as_mut(), &[index]);
                folded.store(motion.change());
            } else {
                // Most substeps first, so that voices share lanes with their like and a low one never pays for a high one.
                let steps = stretch.steps_of(index);
                let place = queue[..waiting].partition_point(|&other| stretch.steps_of(other) >= steps);
                queue.copy_within(place..waiting, place + 1);
                queue[place] = index;
                waiting += 1;
            }
        }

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
        for &voice in group {
            let voice = &mut self.voices[voice];
            voice.excitation.weigh_bowed_masses(kernel, self.world, voice.pace.step);
        }
        let mut done = 0;
        while done < total {
            // The kernel runs by itself until something else must act on one of its lanes.
            let mut until = total;
            let mut steps = [Step::default(); LANES];
            for (lane, &voice) in group.iter().enumerate() {
                if done < self.steps_of(voice) {
                    let step = self.voices[voice].take_step();
                    let is_pushed = self.push(kernel, lane, voice, step, done);
                    let is_steady = !is_pushed && step.kick == step.drift;
                    until = until.min(if is_steady { self.steps_of(voice) } else { done + 1 });
                    steps[lane] = step;
                }
            }
            kernel.advance(&self.world.tuning, &steps, &mut self.heard[done * pickups..until * pickups]);
            for (lane, &voice) in group.iter().enumerate() {
                if self.voices[voice].excitation.arm.is_down() && done < self.steps_of(voice) {
                    self.rub_bows(kernel, lane, voice, steps[lane]);
                }
            }
            done = until;
        }
        for (lane, &voice) in group.iter().enumerate() {
            self.listen(lane, voice);
        }
    }

    /// Steps one voice's modes. They go a step at a time while anything acts on them, and freely after that.
    fn sum_modes(&mut self, bank: &mut Bank, index: usize) {
        let world = self.world;
        let pickups = world.tuning.pickups.len();
        let total = self.steps_of(index);
        let voice = &mut self.voices[index];
        let step = voice.pace.step;
        bank.tune(step, &world.program, &world.tuning.pickups);
        voice.excitation.weigh_bowed_masses(bank, world, step);

        let substeps = voice.pace.substeps;
        let answers = voice.is_held_silently() && world.program.body.is_some();

        let mut done = 0;
        let mut is_pushed = true;
        while done < total {
            is_pushed = is_pushed && self.excite(bank, 0, index, step, done);
            let is_bowed = self.voices[index].excitation.arm.is_down();
            let is_touched = is_pushed || answers || bank.has_stepped_springs();
            if !is_touched && !is_bowed {
                break;
            }
            if !is_touched && !bank.is_held() && world.program.bows.len() == 1 {
                let voice = &mut self.voices[index];
                let is_key_down = voice.is_key_down();
                let rub = voice.excitation.lone_bow(world, step, is_key_down);
                bank.run_bowed(&mut self.heard[done * pickups..total * pickups], rub);
                voice.energy_monitor.disturb();
                done = total;
                break;
            }
            if answers {
                bank.shake(world.program.bridge_newtons * world.shaking.at(done / substeps));
            }
            bank.press_stepped_springs(world, step.kick);
            bank.step_once();
            if is_bowed {
                self.rub_bows(bank, 0, index, step);
            }
            bank.listen(&mut self.heard[done * pickups..]);
            done += 1;
        }
        bank.advance(&world.tuning, &[step; LANES], &mut self.heard[done * pickups..total * pickups]);
        self.listen(0, index);
    }

    /// Applies what acts on a voice's springs before a step. Returns whether anything may act on the next one.
    fn push(&mut self, kernel: &mut dyn Kernel, lane: usize, index: usize, step: Step, done: usize) -> bool {
        let World { program, tuning, .. } = self.world;
        let is_excited = self.excite(kernel, lane, index, step, done);
        press_contacts(kernel, lane, tuning, step.kick);
        if program.has_own_losses {
            apply_own_losses(kernel, lane, &tuning.now, step);
        }
        is_excited
            || self.voices[index].excitation.arm.is_down()
            || !tuning.now.contacts.is_empty()
            || program.has_own_losses
    }

    /// Gives one step's worth of each strike, of the driver and of incoming sound, and returns whether there was any.
    /// The voice has `done` so many steps of this stretch.
    fn excite<K: Kernel + ?Sized>(
        &mut self,
        kernel: &mut K,
        lane: usize,
        index: usize,
        step: Step,
        done: usize,
    ) -> bool {
        let voice = &mut self.voices[index];
        let (is_struck, is_driven) = (voice.excitation.is_striking(), voice.driver.is_on());
        if is_struck {
            // Only the force on the first voice is drawn.
            let recorder = (index == 0).then_some(&mut *self.recorder);
            voice.excitation.strike(kernel, lane, self.world, step.drift, recorder);
        }
        if is_driven {
            voice.driver.push(kernel, lane, step);
        }
        let mut is_excited = is_struck || is_driven;
        if self.world.incoming.is_sounding()
            && voice.is_key_down() != Some(false)
            && let Some((mass, force)) = self.world.program.inlet
            && let Some(sample) = self.world.incoming.at(done / voice.pace.substeps)
        {
            kernel.push(lane, mass, force * (sample * step.kick));
            is_excited = true;
        }
        if is_excited {
            voice.energy_monitor.disturb();
        }
        is_excited
    }

    #[inline]
    fn rub_bows<K: Kernel + ?Sized>(&mut self, kernel: &mut K, lane: usize, index: usize, step: Step) {
        let voice = &mut self.voices[index];
        let is_key_down = voice.is_key_down();
        voice.excitation.rub(kernel, lane, self.world, step, is_key_down);
        voice.energy_monitor.disturb();
    }

    /// Hands what the pickups heard in one lane to that voice's decimator.
    fn listen(&mut self, lane: usize, index: usize) {
        let heard = &self.heard[..self.steps_of(index) * self.world.tuning.pickups.len()];
        let voice = &mut self.voices[index];
        voice.listening.feed(&mut voice.decimator, heard, lane, voice.pace.step.drift, self.world);
    }
}
