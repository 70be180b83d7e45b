//! Up to four voices that share one set of SIMD lanes.

use std::f64::consts::TAU;

use wide::f32x4;

use super::camera::Camera;
use super::lanes::{LANES, Lanes};
use super::pace::Step;
use super::vigil::Verdict;
use super::voice::{Voice, World};
use crate::program::{MAX_CHANNELS, Program};

/// A voice this far over full scale has run away, whatever its energy says.
const RUNAWAY_SAMPLE: f32 = 1000.0;
/// A still voice further than this share of full scale from its rest shape stays where it is.
const AT_REST: f32 = 1e-4;

pub struct Bank {
    pub lanes: Lanes,
    pub voices: Vec<Voice>,
    /// How often the guard has had to reset a voice.
    pub runaways: u32,
}

impl Bank {
    pub fn new(program: &Program, sample_rate: f64, voices: usize) -> Self {
        Self {
            lanes: Lanes::new(program.rest.len()),
            voices: (0..voices).map(|lane| Voice::new(lane, program, sample_rate)).collect(),
            runaways: 0,
        }
    }

    pub fn is_awake(&self) -> bool {
        self.voices.iter().any(|voice| voice.awake)
    }

    /// Adds one frame to `mix`. `first` is the index of this bank's first voice.
    pub fn render_frame(&mut self, world: &World, camera: &mut Camera, first: usize, mix: &mut [f32]) {
        let substeps = self.voices.iter().filter(|voice| voice.awake).map(|voice| voice.pace.substeps);
        for substep in 0..substeps.max().unwrap_or(0) {
            self.step(world, camera, first, substep);
        }
        for voice in self.voices.iter_mut().filter(|voice| voice.awake) {
            let frame = &mut [0.0; MAX_CHANNELS][..world.program.channels];
            frame
                .iter_mut()
                .enumerate()
                .for_each(|(channel, sample)| *sample = voice.decimator.output(channel));
            if !voice.gate.is_shut() && !frame.iter().all(|sample| sample.abs() < RUNAWAY_SAMPLE) {
                self.runaways += 1;
                self.lanes.clear(voice.lane);
                voice.sleep(world);
            } else {
                voice.clock += voice.dilation * world.slow_motion / world.sample_rate;
                camera.observe(first + voice.lane, frame, || self.lanes.pose(voice.lane));
                voice.gate.pass(frame, mix);
            }
            voice.proceed(world, &mut self.lanes);
        }
    }

    /// A voice that needs fewer substeps than its neighbours sits the rest out. So it sounds the same
    /// whatever else is playing.
    fn step(&mut self, world: &World, camera: &mut Camera, first: usize, substep: usize) {
        let stepping = |voice: &&mut Voice| voice.awake && substep < voice.pace.substeps;
        let coefficients = &world.tuning.now;
        let mut steps = [Step::default(); LANES];
        for voice in self.voices.iter_mut().filter(stepping) {
            steps[voice.lane] = voice.take_step();
            for (index, (stroke, head)) in voice.strokes.iter_mut().zip(&world.program.mallets).enumerate() {
                if stroke.is_pushing() {
                    let (seconds, before) = (steps[voice.lane].drift, stroke.elapsed);
                    let share = stroke.advance(f64::from(seconds) * coefficients.fundamental / TAU);
                    let inverse_mass = coefficients.bodies[head.mass as usize].inverse_mass;
                    self.lanes.nudge(voice.lane, head.mass, share * inverse_mass * head.impulse);
                    voice.vigil.disturb();
                    if (first + voice.lane, index) == (0, 0) {
                        camera.observe_force(before..stroke.elapsed, share * head.impulse.length() / seconds);
                    }
                }
            }
        }
        self.lanes.step(coefficients, &steps);

        let mut heard = [f32x4::ZERO; MAX_CHANNELS];
        for pickup in &world.tuning.pickups {
            heard[usize::from(pickup.channel)] += self.lanes.project(pickup.mass, pickup.weight);
        }
        for voice in self.voices.iter_mut().filter(stepping) {
            voice.decimator.push(|channel| heard[channel].as_array()[voice.lane]);
        }
    }

    /// Puts spent voices to sleep and resets any that has run away. `seconds` have passed since the last time.
    pub fn keep_vigil(&mut self, world: &World, seconds: f64) {
        let energies = self.lanes.energies(&world.tuning.now);
        for voice in self.voices.iter_mut().filter(|voice| voice.awake) {
            let period = voice.period_seconds(world);
            match voice.vigil.look(energies[voice.lane], world.program.silent_energy, seconds, period) {
                Verdict::Ringing => continue,
                Verdict::Still if self.lanes.farthest(voice.lane) > AT_REST * world.program.full_scale => {
                    self.lanes.halt(voice.lane);
                }
                Verdict::Still => self.lanes.clear(voice.lane),
                Verdict::Runaway => {
                    self.runaways += 1;
                    self.lanes.clear(voice.lane);
                }
            }
            voice.sleep(world);
            voice.proceed(world, &mut self.lanes);
        }
    }
}
