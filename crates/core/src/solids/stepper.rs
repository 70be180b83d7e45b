//! Steps one mesh of a solid at its own rate, and gives its sound at the audio rate.

use glam::{DMat2, DVec2, Vec3, dvec2};

use super::level::Level;
use super::motion::Motion;
use super::solid::Solid;
use super::step::{Rate, Step};
use super::survey::HANDOVER_RADIANS;
use crate::dsp::decimator::Decimator;
use crate::dsp::hermite;

/// How many frames the decimator's output is behind the masses.
const DECIMATOR_LAG_FRAMES: u64 = 12;
/// Enough for `HANDOVER_RADIANS` of a fundamental at 70 Hz. In a shorter stretch, overtones near the fundamental would
/// be mistaken for it.
const KEPT_SAMPLES: usize = 4096;
/// How many of those are given out to be drawn.
const SHOWN_SAMPLES: usize = 512;

pub struct Stepper {
    /// Which of the solid's meshes it steps.
    pub level: usize,
    pub rate: Rate,
    pub(super) motion: Motion,
    decimator: Option<Decimator>,
    /// A ring of the latest samples, at the mesh's own rate.
    samples: Vec<f32>,
    /// How many samples there have been.
    sample_count: usize,
    /// The frame that the newest sample belongs to.
    clock: u64,
}

impl Stepper {
    pub fn new(solid: &Solid, needs_decimator: bool) -> Self {
        let most_masses = solid.levels.iter().map(|level| level.shape.len()).fold(0, usize::max);
        Self {
            level: 0,
            rate: Rate::default(),
            motion: Motion::with_capacity(most_masses),
            decimator: needs_decimator.then(|| Decimator::new(1)),
            samples: vec![0.0; KEPT_SAMPLES],
            sample_count: 0,
            clock: 0,
        }
    }

    /// Starts from rest. It runs two samples ahead of `frame`, so that interpolation never has to guess one.
    pub fn start(&mut self, solid: &Solid, level: usize, rate: Rate, frame: u64) {
        self.level = level;
        self.rate = rate;
        self.clock = frame + 2 * rate.stride as u64;
        self.samples.fill(0.0);
        self.sample_count = 0;
        self.motion.reset(&solid.levels[level]);
        if let Some(decimator) = &mut self.decimator {
            decimator.restart(rate.substeps);
        }
    }

    /// Sets how many radians the fundamental turns in a frame.
    pub fn set_turn_per_frame(&mut self, solid: &Solid, radians: f64) {
        self.motion.step =
            Step::new(radians * self.rate.stride as f64 / self.rate.substeps as f64, solid.losses());
    }

    /// Kicks one of the finest mesh's masses. A coarse mesh may be unable to bend there as the finest does, so it gets
    /// the same fundamental, and overtones that are as loud.
    pub fn strike(&mut self, solid: &Solid, mass: usize, kick: Vec3) {
        let mesh = &solid.levels[self.level];
        let mut fundamental = solid.levels[0].shape[mass].dot(kick);
        if self.level == 0 {
            self.motion.kick_overtones_at(mesh, mass, kick);
        } else {
            let gain = mesh.fundamental_gain;
            let whole = solid.survey.loudness(mass, kick) / gain;
            // A near neighbour of the fundamental can cancel part of it, and leave the whole quieter than it is alone.
            fundamental = fundamental.max(-whole).min(whole);
            let overtone_power = gain * gain * (whole * whole - fundamental * fundamental);
            self.motion.kick_overtones_under_pickup(
                mesh,
                solid.survey.strength_for(self.level, overtone_power),
                0,
            );
        }
        self.motion.add_fundamental(mesh, [0.0, fundamental]);
    }

    /// Takes up another mesh's sound at the moment that its masses have reached: the fundamental exactly, and
    /// overtones that are as loud. It must just have been started and given its turn.
    ///
    /// The overtones are made as dull as friction would have left them `age_seconds` after a strike. Fresh ones would
    /// sound like a second strike. Returns their share of the sound's power.
    pub fn take_over(&mut self, solid: &Solid, old: &Self, age_seconds: f64) -> f32 {
        let mesh = &solid.levels[self.level];
        self.clock = (old.clock + old.lag_frames()).saturating_sub(self.lag_frames());
        let fundamental = old.motion.fundamental(&solid.levels[old.level]);
        self.motion.add_fundamental(mesh, fundamental);

        let overtone_power = old.overtone_power().max(0.0);
        let fastest_decay_rate = solid.losses().friction * mesh.top.powi(2) / 2.0;
        let wanted_passes = (fastest_decay_rate * age_seconds * solid.angular_frequency()).round() as usize;
        let (strength, passes) = solid.survey.smoothed_kick_for(self.level, overtone_power, wanted_passes);
        self.motion.kick_overtones_under_pickup(mesh, strength, passes);

        let [displacement, velocity] = fundamental;
        let fundamental_power =
            mesh.fundamental_gain.powi(2) * (displacement * displacement + velocity * velocity);
        overtone_power / (overtone_power + fundamental_power).max(f32::MIN_POSITIVE)
    }

    /// The power of what is left of the last few periods, once the fundamental that fits them best is taken away.
    fn overtone_power(&self) -> f32 {
        let turn = self.motion.step.turn * self.rate.substeps as f64;
        let decay = self.motion.step.decay.powi(self.rate.substeps as i32);
        let count = ((HANDOVER_RADIANS / turn) as usize).min(KEPT_SAMPLES).min(self.sample_count);
        // The fit is by least squares to a decaying cosine and sine, which are followed back in time.
        let one_sample_back = dvec2(turn.cos(), turn.sin()) / decay;
        let mut waves = DVec2::X;
        let mut overlaps = DMat2::IDENTITY * 1e-9;
        let mut matches = DVec2::ZERO;
        let mut energy = 0.0;
        for age in 1..=count {
            let sample = f64::from(self.sample_of_age(age));
            overlaps += DMat2::from_cols(waves * waves.x, waves * waves.y);
            matches += waves * sample;
            energy += sample * sample;
            waves = waves.rotate(one_sample_back);
        }
        let unexplained = energy - matches.dot(overlaps.inverse() * matches);
        (2.0 * unexplained / (overlaps.x_axis.x + overlaps.y_axis.y)) as f32
    }

    fn lag_frames(&self) -> u64 {
        if self.rate.substeps > 1 { DECIMATOR_LAG_FRAMES } else { 0 }
    }

    /// The newest sample has an age of 1.
    #[inline(always)]
    fn sample_of_age(&self, age: usize) -> f32 {
        self.samples[self.sample_count.wrapping_sub(age) % KEPT_SAMPLES]
    }

    /// What the pickup hears at a frame. Frames must be asked for in order.
    #[inline]
    pub fn sample(&mut self, mesh: &Level, frame: u64) -> f32 {
        let stride = self.rate.stride as u64;
        while self.clock <= frame + stride {
            self.samples[self.sample_count % KEPT_SAMPLES] = self.next_sample(mesh);
            self.sample_count = self.sample_count.wrapping_add(1);
            self.clock += stride;
        }
        let latest =
            [self.sample_of_age(4), self.sample_of_age(3), self.sample_of_age(2), self.sample_of_age(1)];
        let frames_past_second = (frame + 2 * stride).saturating_sub(self.clock) as u32;
        hermite(latest, frames_past_second as f32 / self.rate.stride as f32)
    }

    fn next_sample(&mut self, mesh: &Level) -> f32 {
        match &mut self.decimator {
            Some(decimator) if self.rate.substeps > 1 => {
                let mut sample = [0.0];
                decimator.extend(self.rate.substeps);
                decimator.newest(0).fill_with(|| self.motion.advance(mesh));
                decimator.output(0, &mut sample);
                sample[0]
            }
            _ => self.motion.advance(mesh),
        }
    }

    /// The latest samples at the mesh's own rate, oldest first.
    pub fn samples(&self) -> impl Iterator<Item = f32> + '_ {
        (1..=SHOWN_SAMPLES).rev().map(|age| self.sample_of_age(age))
    }
}
