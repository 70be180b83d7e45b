//! Everything that puts energy into one voice: mallets, plectra, hammers and bows.

use std::f64::consts::TAU;

use super::hammer::Flight;
use super::kernel::Kernel;
use super::mallet::Stroke;
use super::modulation::Offsets;
use super::pace::Step;
use super::world::World;
use crate::bow::{Arm, Rub};
use crate::program::Program;
use crate::route::Target;
use crate::source::Recorder;

/// A strike on a ringing note waits at most this many periods for its moment.
const LONGEST_WAIT: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Blow {
    /// `None` for the patch's own speed.
    pub pitch_hz: Option<f64>,
    pub velocity: f32,
    pub seed: u32,
}

pub struct Excitation {
    /// One for each mallet or plectrum.
    strokes: Vec<Stroke>,
    /// One for each hammer.
    flights: Vec<Flight>,
    pub arm: Arm,
    /// One for each bow.
    rubs: Vec<Rub>,
    /// While a strike waits for its moment.
    wait: Option<Wait>,
}

#[derive(Clone, Copy)]
struct Wait {
    periods_left: f32,
    was_approaching: bool,
}

impl Excitation {
    pub fn new(program: &Program) -> Self {
        Self {
            strokes: vec![Stroke::default(); program.mallets.len()],
            flights: vec![Flight::default(); program.hammers.len()],
            arm: Arm::default(),
            rubs: vec![Rub::default(); program.bows.len()],
            wait: None,
        }
    }

    pub fn stop(&mut self) {
        self.strokes.fill(Stroke::default());
        self.flights.fill(Flight::default());
        self.arm = Arm::default();
        self.wait = None;
    }

    /// `room` is the greatest strength that the strike may have, where full velocity has 1.
    pub fn begin(&mut self, world: &World, blow: Blow, room: f32, offsets: &Offsets) {
        let program = &world.program;
        let strength = blow.velocity.min(room) * offsets.factor(Target::Strength);
        for (index, (stroke, head)) in (0..).zip(self.strokes.iter_mut().zip(&program.mallets)) {
            let seed = blow.seed.wrapping_mul(64).wrapping_add(index);
            *stroke = Stroke::begin(head, blow.velocity, strength, seed, offsets);
        }
        for (flight, head) in self.flights.iter_mut().zip(&program.hammers) {
            *flight = Flight::begin(head, strength, world.tuning.now.fundamental as f32, offsets);
        }
        if !self.rubs.is_empty() {
            self.arm = Arm::begin(blow.velocity, blow.seed, offsets.gesture());
            self.rubs.fill(Rub::default());
        }
    }

    /// Holds the strike back until the struck mass turns to move away from it. Then it adds to the ring, where at
    /// another moment it might cancel it.
    pub fn wait_for_swing(&mut self) {
        self.wait = Some(Wait { periods_left: LONGEST_WAIT, was_approaching: false });
    }

    pub fn is_first_mallet_pushing(&self) -> bool {
        self.strokes.first().is_some_and(Stroke::is_pushing)
    }

    pub fn is_striking(&self) -> bool {
        self.strokes.iter().any(Stroke::is_pushing) || self.flights.iter().any(Flight::is_flying)
    }

    /// Gives one step's worth of each push, before the step. The first mallet's force is shown to the recorder.
    pub fn strike<K: Kernel + ?Sized>(
        &mut self,
        kernel: &mut K,
        lane: usize,
        world: &World,
        seconds: f32,
        mut recorder: Option<&mut Recorder>,
    ) {
        let periods = f64::from(seconds) * world.tuning.now.fundamental / TAU;
        if self.is_still_waiting(kernel, lane, &world.program, periods as f32) {
            return;
        }
        for (stroke, head) in self.strokes.iter_mut().zip(&world.program.mallets) {
            let recorder = recorder.take();
            if !stroke.is_pushing() {
                continue;
            }
            let began = stroke.elapsed;
            let share = stroke.advance(periods);
            kernel.push(lane, head.mass, share * head.impulse);
            if let Some(recorder) = recorder {
                recorder.observe_force(began..stroke.elapsed, share * head.impulse.length() / seconds);
            }
        }
        for (flight, head) in self.flights.iter_mut().zip(&world.program.hammers) {
            if flight.is_flying() {
                let velocity = kernel.velocity_along(lane, head.mass, head.direction);
                let mobility = kernel.mobility(&world.tuning, head.mass, head.direction);
                kernel.push(
                    lane,
                    head.mass,
                    flight.press(head, velocity, mobility, seconds) * head.direction,
                );
            }
        }
    }

    fn is_still_waiting<K: Kernel + ?Sized>(
        &mut self,
        kernel: &K,
        lane: usize,
        program: &Program,
        periods: f32,
    ) -> bool {
        let Some(wait) = &mut self.wait else { return false };
        let mallets = program.mallets.iter().map(|head| (head.mass, head.impulse));
        let hammers = program.hammers.iter().map(|head| (head.mass, head.direction));
        let velocity =
            mallets.chain(hammers).next().map_or(0.0, |(mass, way)| kernel.velocity_along(lane, mass, way));
        wait.periods_left -= periods;
        wait.was_approaching |= velocity < 0.0;
        if wait.periods_left <= 0.0 || (wait.was_approaching && velocity >= 0.0) {
            self.wait = None;
        }
        self.wait.is_some()
    }

    /// Finds how readily each bowed mass gives way. That holds until the voice's pace changes.
    pub fn weigh_bowed_masses<K: Kernel + ?Sized>(&mut self, kernel: &K, world: &World, step: Step) {
        for (rub, hair) in self.rubs.iter_mut().zip(&world.program.bows) {
            let mobility = kernel.mobility(&world.tuning, hair.mass, hair.direction);
            self.arm.prepare(hair, rub, mobility, step.damping_scale);
        }
    }

    /// For a patch with one bow. What it returns moves the arm on by a step, and turns the bowed mass's velocity into the
    /// impulse that friction gave it.
    #[inline]
    pub fn lone_bow(
        &mut self,
        world: &World,
        step: Step,
        is_key_down: Option<bool>,
    ) -> impl FnMut(f32) -> f32 {
        let periods = step.drift * (world.tuning.now.fundamental * TAU.recip()) as f32;
        let (arm, rub) = (&mut self.arm, &mut self.rubs[0]);
        move |velocity| {
            arm.advance(step.drift, periods, is_key_down);
            arm.rub(rub, velocity, step.kick)
        }
    }

    /// Corrects the step just taken for each bow's friction.
    #[inline]
    pub fn rub<K: Kernel + ?Sized>(
        &mut self,
        kernel: &mut K,
        lane: usize,
        world: &World,
        step: Step,
        is_key_down: Option<bool>,
    ) {
        let periods = step.drift * (world.tuning.now.fundamental * TAU.recip()) as f32;
        self.arm.advance(step.drift, periods, is_key_down);
        for (rub, hair) in self.rubs.iter_mut().zip(&world.program.bows) {
            let velocity = kernel.velocity_along(lane, hair.mass, hair.direction);
            let impulse = self.arm.rub(rub, velocity, step.kick);
            kernel.amend(lane, hair.mass, impulse * hair.direction, step.drift);
        }
    }
}
