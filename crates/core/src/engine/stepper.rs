//! Steps every ringing voice through a few frames, in whichever grouping costs least.

use std::f64::consts::TAU;

use wide::f32x4;

use super::camera::Camera;
use super::kernel::{Folded, Kernel, LANES, Lanes, Motion};
use super::keys::Touch;
use super::pace::Step;
use super::voice::{Voice, World};
use super::{MAX_VOICES, contact};
use crate::FULL;
use crate::program::Program;

/// The most steps that a voice takes in one go.
pub const MAX_STEPS: usize = 256;

/// Rough costs, in the time of one spring in [`Solo`](super::kernel::Solo): a spring in all
/// lanes, and the wait for a step's square root and division, which a small patch has no other work to hide.
const LANES_SPRING: f32 = 2.6;
const STEP_WAIT: f32 = 8.0;

/// Whether to fold every voice. The choice is for an engine's life, because folding adds up the forces on a
/// mass in another order, and so rounds them differently.
pub fn is_better_folded(program: &Program, voices: usize) -> bool {
    let in_lanes = program.coefficients.links.len() * voices.div_ceil(LANES);
    cfg!(feature = "fast-kernels")
        && !program.folded_springs.is_empty()
        && program.folded_springs.len() * voices <= in_lanes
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

impl Stepper {
    pub fn new(program: &Program, voices: usize, fold: bool) -> Self {
        let springs = program.coefficients.links.len() as f32;
        Self {
            folded: fold.then(|| Folded::new(program.rest.len())),
            lanes: (cfg!(feature = "fast-kernels") && voices > 1 && !fold)
                .then(|| Lanes::new(program.rest.len())),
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
        camera: &mut Camera,
        frames: usize,
    ) {
        // Most substeps first, so that voices share lanes with their like and a low one never pays for a high one.
        let (mut queue, mut waiting) = ([0; MAX_VOICES], 0);
        for index in 0..voices.len() {
            if !voices[index].awake {
                continue;
            }
            if let Some(bank) = motions[index].bank() {
                bank.tune(voices[index].pace.step, &world.tuning.pickups);
                take_steps(bank, &[index], world, voices, camera, frames, &mut self.heard);
                continue;
            }
            if motions[index].is_in_row() {
                take_steps(motions[index].kernel(), &[index], world, voices, camera, frames, &mut self.heard);
                continue;
            }
            if let Some(folded) = self.folded.as_mut().filter(|_| cfg!(feature = "fast-kernels")) {
                folded.load(motions[index].solo());
                take_steps(folded, &[index], world, voices, camera, frames, &mut self.heard);
                folded.store(motions[index].change());
                continue;
            }
            let place = queue[..waiting]
                .partition_point(|&other: &usize| voices[other].pace.substeps >= voices[index].pace.substeps);
            queue.copy_within(place..waiting, place + 1);
            (queue[place], waiting) = (index, waiting + 1);
        }

        let mut queue = &queue[..waiting];
        while let Some(&first) = queue.first() {
            let mut group = &queue[..queue.len().min(LANES)];
            let apart: usize = group.iter().map(|&index| voices[index].pace.substeps).sum();
            let together = self.lanes_cost * voices[first].pace.substeps as f32;
            match self.lanes.as_mut().filter(|_| cfg!(feature = "fast-kernels") && together < apart as f32) {
                Some(lanes) => {
                    lanes.load([0, 1, 2, 3].map(|lane| motions[*group.get(lane).unwrap_or(&first)].solo()));
                    take_steps(lanes, group, world, voices, camera, frames, &mut self.heard);
                    group
                        .iter()
                        .enumerate()
                        .for_each(|(lane, &index)| lanes.store(lane, motions[index].change()));
                }
                None => {
                    group = &group[..1];
                    take_steps(
                        motions[first].kernel(),
                        group,
                        world,
                        voices,
                        camera,
                        frames,
                        &mut self.heard,
                    );
                }
            }
            queue = &queue[group.len()..];
        }
    }
}

/// `group` has the voice in each lane, with the most substeps first. One with fewer sits the rest out, so
/// it sounds the same whatever else is playing.
fn take_steps(
    kernel: &mut dyn Kernel,
    group: &[usize],
    world: &World,
    voices: &mut [Voice],
    camera: &mut Camera,
    frames: usize,
    heard: &mut [f32x4],
) {
    let (pickups, total) = (world.tuning.pickups.len(), frames * voices[group[0]].pace.substeps);
    let mut done = 0;
    while done < total {
        let (mut steps, mut until) = ([Step::default(); LANES], total);
        for (lane, &index) in group.iter().enumerate() {
            let voice = &mut voices[index];
            let count = frames * voice.pace.substeps;
            if done < count {
                steps[lane] = voice.take_step();
                let mut pushed =
                    swing_mallets(kernel, lane, voice, world, (index == 0).then_some(&mut *camera));
                if FULL {
                    contact::press(kernel, lane, world.tuning, steps[lane].kick);
                    if voice.driver.is_on() {
                        voice.driver.push(kernel, lane, steps[lane]);
                        voice.vigil.disturb();
                    }
                    pushed |=
                        voice.driver.is_on() || voice.arm.is_down() || !world.tuning.now.contacts.is_empty();
                }
                until =
                    until.min(if pushed || steps[lane].kick != steps[lane].drift { done + 1 } else { count });
            }
        }
        kernel.advance(world.tuning, &steps, &mut heard[done * pickups..until * pickups]);
        for (lane, &index) in group.iter().enumerate().filter(|_| FULL) {
            let voice = &mut voices[index];
            if voice.arm.is_down() && done < frames * voice.pace.substeps {
                let held = voice.key.map(|key| key.touch != Touch::Released);
                voice.arm.rub(kernel, lane, steps[lane], world, &mut voice.slips, held);
                voice.vigil.disturb();
            }
        }
        done = until;
    }

    for (lane, &index) in group.iter().enumerate() {
        let voice = &mut voices[index];
        voice.decimator.extend(frames * voice.pace.substeps);
        for (number, pickup) in world.tuning.pickups.iter().enumerate() {
            let samples = voice.decimator.newest(pickup.channel.into());
            for (sample, heard) in samples.iter_mut().zip(heard.chunks_exact(pickups)) {
                *sample += heard[number].as_array()[lane % LANES];
            }
        }
    }
}

/// Gives one step's worth of each mallet's push, and returns whether there was any.
fn swing_mallets(
    kernel: &mut dyn Kernel,
    lane: usize,
    voice: &mut Voice,
    world: &World,
    mut camera: Option<&mut Camera>,
) -> bool {
    let (seconds, mut pushed) = (voice.pace.step.drift, false);
    for (stroke, head) in voice.strokes.iter_mut().zip(&world.program.mallets) {
        // Only the first mallet's force is drawn.
        let camera = camera.take();
        if stroke.is_pushing() {
            let before = stroke.elapsed;
            let share = stroke.advance(f64::from(seconds) * world.tuning.now.fundamental / TAU);
            kernel.push(lane, head.mass, share * head.impulse);
            voice.vigil.disturb();
            pushed = true;
            if let Some(camera) = camera {
                camera.observe_force(before..stroke.elapsed, share * head.impulse.length() / seconds);
            }
        }
    }
    pushed
}
