//! One solid in a scene: asleep, or ringing on one of its meshes, or on its way from one to another.

use std::f64::consts::TAU;

use glam::Vec3;

use super::Solid;
use super::runner::{Rate, Runner};
use crate::dsp::smoothing::{ease, share};

/// The amplitude that an object has, one metre away, when its sweet spot stops it from one metre a second.
const USUAL_AMPLITUDE: f32 = 0.22;
/// In metres a second.
const HARDEST_KICK: f32 = 100.0;
/// About -80 dBFS, one metre away.
const SILENCE: f32 = 1e-4;
/// A mesh that takes over is not heard until its filters have filled, and then fades in.
const WAIT_FRAMES: u64 = 128;
const FADE_SECONDS: f64 = 0.03;
const GAIN_SECONDS: f64 = 0.015;

pub struct Object {
    pub solid: Solid,
    pub position: Vec3,
    pub is_awake: bool,
    /// The level that it should be at, and what should reach each ear.
    pub wanted: usize,
    pub aim: [f32; 2],
    /// The one that is heard, and the one that it took over from.
    pub runners: [Runner; 2],
    /// The frame at which it last changed mesh, until the old one has faded.
    changed: Option<u64>,
    gains: [f32; 2],
    /// `None` for a level that cannot be stepped at this sample rate.
    rates: Vec<Option<Rate>>,
    sample_rate: f64,
    speed: f64,
    /// From the pickup's units to a sample's.
    scale: f32,
}

impl Object {
    pub fn new(solid: &Solid, position: Vec3, sample_rate: f64) -> Self {
        let rates: Vec<_> =
            (0..solid.levels.len()).map(|level| Rate::of(solid, level, sample_rate)).collect();
        let needs_decimator = rates.iter().flatten().any(|rate| rate.substeps > 1);
        let (mass, inward) = solid.levels[0].sweet_spot;
        Self {
            solid: solid.clone(),
            position,
            is_awake: false,
            wanted: 0,
            aim: [0.0; 2],
            runners: [0, 1].map(|_| Runner::new(solid, needs_decimator)),
            changed: None,
            gains: [0.0; 2],
            rates,
            sample_rate,
            speed: 1.0,
            scale: USUAL_AMPLITUDE / solid.loudness(mass, inward),
        }
    }

    /// The wanted level, or the next that can be stepped, with its rate.
    pub fn plan(&self) -> Option<(usize, Rate)> {
        self.rates.iter().enumerate().skip(self.wanted).find_map(|(level, rate)| Some((level, (*rate)?)))
    }

    fn radians_per_frame(&self) -> f64 {
        TAU * self.solid.pitch_hz() * self.speed / self.sample_rate
    }

    fn start(&mut self, (level, rate): (usize, Rate), frame: u64) {
        let radians = self.radians_per_frame();
        self.runners[0].start(&self.solid, level, rate, frame);
        self.runners[0].pace(&self.solid, radians);
    }

    pub fn strike(&mut self, point: Vec3, impulse: Vec3, frame: u64) {
        let Some(plan) = self.plan() else { return };
        if !std::mem::replace(&mut self.is_awake, true) {
            (self.gains, self.changed) = (self.aim, None);
            self.start(plan, frame);
        }
        let (places, point) = (&self.solid.levels[0].lattice.positions, point.as_dvec3() / self.solid.size);
        let distance = |mass: &usize| places[*mass].distance_squared(point).to_bits();
        let mass = (0..places.len()).min_by_key(distance).unwrap_or(0);
        let kick =
            (impulse.as_dvec3() / self.solid.kilograms()).clamp_length_max(HARDEST_KICK.into()).as_vec3();
        for runner in self.runners.iter_mut().take(1 + usize::from(self.changed.is_some())) {
            runner.strike(&self.solid, mass, kick);
        }
    }

    /// Follows the speed of time and the wanted level.
    pub fn tick(&mut self, frame: u64, speed: f64) {
        self.set_speed(speed);
        self.changed
            .take_if(|changed| frame > *changed + WAIT_FRAMES + (FADE_SECONDS * self.sample_rate) as u64);
        if let Some(plan) =
            self.plan().filter(|plan| plan.0 != self.runners[0].level && self.changed.is_none())
        {
            self.runners.swap(0, 1);
            self.start(plan, frame);
            let [new, old] = &mut self.runners;
            new.take_over(&self.solid, old);
            self.changed = Some(frame);
        }
    }

    pub fn set_speed(&mut self, speed: f64) {
        if std::mem::replace(&mut self.speed, speed) != speed && self.is_awake {
            let radians = self.radians_per_frame();
            let running = self.runners.iter_mut().take(1 + usize::from(self.changed.is_some()));
            running.for_each(|runner| runner.pace(&self.solid, radians));
        }
    }

    /// About the amplitude that it has one metre away.
    pub fn loudness(&self) -> f32 {
        if self.is_awake {
            self.runners[0].doubled_energy(&self.solid).sqrt() * self.solid.levels[0].heard * self.scale
        } else {
            0.0
        }
    }

    pub fn is_spent(&self) -> bool {
        let loudness = self.loudness();
        loudness < SILENCE || !loudness.is_finite()
    }

    /// Each mass's displacement, in metres.
    pub fn pose(&self) -> impl Iterator<Item = [f32; 3]> + '_ {
        let metres = (TAU * self.solid.pitch_hz()).recip() as f32;
        self.runners[0].pose().map(move |moved| (moved * metres).into())
    }

    /// Adds stereo frames, from `first` on.
    pub fn mix(&mut self, first: u64, frames: &mut [[f32; 2]]) {
        let ([new, old], levels) = (&mut self.runners, &self.solid.levels[..]);
        let (easing, fading) =
            (share(1.0 / self.sample_rate, GAIN_SECONDS), (FADE_SECONDS * self.sample_rate).recip() as f32);
        for (frame, sum) in (first..).zip(frames) {
            let mut sample = new.sample(&levels[new.level], frame);
            if let Some(changed) = self.changed {
                let faded = (frame.saturating_sub(changed + WAIT_FRAMES) as f32 * fading).min(1.0);
                let before = old.sample(&levels[old.level], frame);
                sample = before + (sample - before) * ease(faded);
            }
            for ((sum, gain), aim) in sum.iter_mut().zip(&mut self.gains).zip(self.aim) {
                *gain += (aim - *gain) * easing;
                *sum += *gain * self.scale * sample;
            }
        }
    }
}
