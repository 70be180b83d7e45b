//! One solid in a scene: asleep, or ringing on one of its meshes, or on its way from one to another.

use glam::Vec3;

use super::loud_partials::RingingPartials;
use super::solid::Solid;
use super::step::Rate;
use super::stepper::Stepper;
use crate::dsp::clock::TICK_FRAMES;
use crate::dsp::smoothing::{ease, share};

/// The amplitude that an object has, one metre away, when its sweet spot stops it from one metre a second.
const USUAL_AMPLITUDE: f32 = 0.22;
/// In metres a second.
const HARDEST_KICK: f64 = 100.0;
/// An amplitude of about -80 dBFS, one metre away.
const SILENCE: f32 = 1e-4;
/// A mesh that takes over is not heard until its filters have filled, and then fades in.
const WAIT_FRAMES: u64 = 128;
const FADE_SECONDS: f64 = 0.03;
/// The time constant with which each ear's gain follows the object's place.
const GAIN_SECONDS: f64 = 0.015;

/// A change from one mesh to another.
#[derive(Clone, Copy)]
struct Handover {
    /// The frame at which the new mesh started.
    started_at: u64,
    /// The share of the sound's power that is in its overtones.
    overtone_share: f32,
}

impl Handover {
    /// Both meshes have the same fundamental, so a plain cross-fade keeps that steady. Their overtones are unrelated,
    /// and would lose half of their power half way through, so the sum is raised to make up for it.
    fn cross_fade(self, old: f32, new: f32, new_share: f32) -> f32 {
        let power_left = 1.0 - 2.0 * new_share * (1.0 - new_share) * self.overtone_share;
        (old + (new - old) * new_share) / power_left.sqrt()
    }
}

pub struct Object {
    pub solid: Solid,
    pub position: Vec3,
    pub is_awake: bool,
    pub wanted_level: usize,
    /// The gains for the left and the right ear that its place calls for.
    pub wanted_gains: [f32; 2],
    /// The stepper that is heard, and the one that it took over from.
    pub runners: [Stepper; 2],
    partials: RingingPartials,
    /// The latest change of mesh, until the old one has faded.
    handover: Option<Handover>,
    /// The simulated time since it was last struck.
    age_seconds: f64,
    gains: [f32; 2],
    /// Each level's rate, or `None` for one that cannot be stepped at this sample rate.
    rates: Vec<Option<Rate>>,
    sample_rate: f64,
    /// The speed of time.
    speed: f64,
    /// The factor from the pickup's units to a sample's.
    scale: f32,
}

impl Object {
    pub fn new(solid: &Solid, position: Vec3, sample_rate: f64) -> Self {
        let turn_per_frame = solid.angular_frequency() / sample_rate;
        let mut rates = Vec::new();
        for (level, mesh) in solid.levels.iter().enumerate() {
            rates.push(Rate::of(mesh, level == 0, turn_per_frame, solid.losses()));
        }
        let needs_decimator = rates.iter().flatten().any(|rate| rate.substeps > 1);
        Self {
            solid: solid.clone(),
            position,
            is_awake: false,
            wanted_level: 0,
            wanted_gains: [0.0; 2],
            runners: std::array::from_fn(|_| Stepper::new(solid, needs_decimator)),
            partials: RingingPartials::default(),
            handover: None,
            age_seconds: 0.0,
            gains: [0.0; 2],
            rates,
            sample_rate,
            speed: 1.0,
            scale: USUAL_AMPLITUDE / solid.sweet_spot_loudness(),
        }
    }

    /// The wanted level, or the next coarser one that can be stepped, with its rate.
    fn playable_level(&self) -> Option<(usize, Rate)> {
        self.rates
            .iter()
            .enumerate()
            .skip(self.wanted_level)
            .find_map(|(level, rate)| Some((level, (*rate)?)))
    }

    fn turn_per_frame(&self) -> f64 {
        self.solid.angular_frequency() * self.speed / self.sample_rate
    }

    /// How many of the steppers are running.
    fn running(&self) -> usize {
        if self.handover.is_some() { 2 } else { 1 }
    }

    fn start(&mut self, level: usize, rate: Rate, frame: u64) {
        self.runners[0].start(&self.solid, level, rate, frame);
        self.runners[0].set_turn_per_frame(&self.solid, self.turn_per_frame());
    }

    pub fn strike(&mut self, point: Vec3, impulse: Vec3, frame: u64) {
        let Some((level, rate)) = self.playable_level() else { return };
        if !self.is_awake {
            self.is_awake = true;
            self.gains = self.wanted_gains;
            self.handover = None;
            self.start(level, rate, frame);
            self.partials = RingingPartials::default();
            self.tune_partials();
        }
        self.age_seconds = 0.0;
        let mass = self.nearest_mass(point);
        let kick = (impulse.as_dvec3() / self.solid.kilograms()).clamp_length_max(HARDEST_KICK).as_vec3();
        for index in 0..self.running() {
            self.runners[index].strike(&self.solid, mass, kick);
        }
        self.partials.strike(&self.solid.levels[0].loud_partials, mass, kick);
    }

    fn tune_partials(&mut self) {
        self.partials.tune(&self.solid.levels[0].loud_partials, self.solid.losses(), self.turn_per_frame());
    }

    /// The mass of the finest mesh that is nearest to a point in metres.
    fn nearest_mass(&self, point: Vec3) -> usize {
        let point = point.as_dvec3() / self.solid.size;
        let distances =
            self.solid.levels[0].lattice.positions.iter().map(|position| position.distance_squared(point));
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(mass, _)| mass)
    }

    /// Follows the speed of time and the wanted level. It is called once in each `TICK_FRAMES`.
    pub fn tick(&mut self, frame: u64, speed: f64) {
        self.set_speed(speed);
        self.partials.tick();
        self.age_seconds += speed * TICK_FRAMES as f64 / self.sample_rate;
        if let Some(handover) = self.handover {
            if frame <= handover.started_at + WAIT_FRAMES + (FADE_SECONDS * self.sample_rate) as u64 {
                return;
            }
            self.handover = None;
        }
        if let Some((level, rate)) = self.playable_level()
            && level != self.runners[0].level
        {
            self.runners.swap(0, 1);
            self.start(level, rate, frame);
            let [new, old] = &mut self.runners;
            let overtone_share = new.take_over(&self.solid, old, self.age_seconds);
            self.handover = Some(Handover { started_at: frame, overtone_share });
        }
    }

    pub fn set_speed(&mut self, speed: f64) {
        let has_changed = speed != self.speed;
        self.speed = speed;
        if has_changed && self.is_awake {
            self.tune_partials();
            for index in 0..self.running() {
                self.runners[index].set_turn_per_frame(&self.solid, self.turn_per_frame());
            }
        }
    }

    /// About the amplitude that it has one metre away.
    pub fn loudness(&self) -> f32 {
        if !self.is_awake {
            return 0.0;
        }
        let stepper = &self.runners[0];
        let mesh = &self.solid.levels[stepper.level];
        (stepper.motion.doubled_energy(mesh).sqrt() * mesh.fundamental_gain).hypot(self.partials.amplitude())
            * self.scale
    }

    /// Whether it has died away, or has run away and must be stopped.
    pub fn is_silent(&self) -> bool {
        let loudness = self.loudness();
        loudness < SILENCE || !loudness.is_finite()
    }

    /// Each mass's displacement, in metres.
    pub fn pose(&self) -> impl Iterator<Item = [f32; 3]> + '_ {
        let metres = self.solid.angular_frequency().recip() as f32;
        self.runners[0].motion.displacements().map(move |displacement| (displacement * metres).into())
    }

    /// Adds stereo frames, from `first` on.
    pub fn mix(&mut self, first: u64, frames: &mut [[f32; 2]]) {
        let [new, old] = &mut self.runners;
        let levels = &self.solid.levels[..];
        let gain_easing = share(1.0 / self.sample_rate, GAIN_SECONDS);
        let fade_per_frame = (FADE_SECONDS * self.sample_rate).recip() as f32;
        for (frame, sums) in (first..).zip(frames) {
            let mut sample = new.sample(&levels[new.level], frame);
            if let Some(handover) = self.handover {
                let progress = (frame.saturating_sub(handover.started_at + WAIT_FRAMES) as f32
                    * fade_per_frame)
                    .min(1.0);
                let old_sample = old.sample(&levels[old.level], frame);
                sample = handover.cross_fade(old_sample, sample, ease(progress));
            }
            sample += self.partials.next_sample();
            for ((sum, gain), wanted) in sums.iter_mut().zip(&mut self.gains).zip(self.wanted_gains) {
                *gain += (wanted - *gain) * gain_easing;
                *sum += *gain * self.scale * sample;
            }
        }
    }
}
