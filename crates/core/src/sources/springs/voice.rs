//! The life of one voice: woken, struck, damped, faded and put to sleep.

use std::f64::consts::TAU;

use glam::Vec3;

use super::driver::Driver;
use super::energy_monitor::EnergyMonitor;
use super::excitation::{Blow, Excitation};
use super::kernel::Stringing;
use super::keys::{Channel, Key, Touch};
use super::listening::Listening;
use super::modulation::Modulation;
use super::motion::Motion;
use super::pace::{Pace, Playing, Step};
use super::world::World;
use crate::bow::Arm;
use crate::dsp::decimator::Decimator;
use crate::dsp::fader::{Fader, Gains};
use crate::dsp::gate::Gate;
use crate::dsp::notes::doubled;
use crate::dsp::smoothing::share;
use crate::program::Program;
use crate::route::Target;

const LN_1000: f64 = 6.907_755_278_982_137;
const BEND_SECONDS: f64 = 0.004;
/// Full pressure doubles the time that a note rings this many times.
const FULL_PRESSURE_DOUBLINGS: f64 = 2.0;
/// A hand on one mass calms the others, with this damping ratio at the fundamental.
const HAND_DAMPING: f64 = 0.6;
/// However many routes add up, they bend a note and turn it up or down no further than this.
const WIDEST_ROUTED_SEMITONES: f32 = 48.0;
const LOUDEST_ROUTED_DECIBELS: f32 = 40.0;
/// Masses that drift would thump, so a floppy patch is filtered from this share of the note's frequency down.
const DRIFT_CUTOFF: f64 = 0.8;
const SHORTEST_OPENING_SECONDS: f32 = 0.002;

/// What a voice does once it has faded out.
#[derive(Clone, Copy)]
pub enum Next {
    Rest,
    Strike(Blow),
    /// Starts from rest, with its driver.
    Drive,
    /// Starts from the world's `release_shape`.
    Release,
}

pub struct Voice {
    pub awake: bool,
    pub key: Option<Key>,
    pub next: Option<Next>,
    /// How often a note has cut off another that was still sounding.
    pub steals: u32,
    /// Simulated seconds since the voice was woken.
    pub clock_seconds: f64,
    /// Simulated seconds per second, before slow motion.
    pub dilation: f64,
    /// Whether a hand holds one of its free masses.
    pub calmed: bool,
    /// Whether its note began with no velocity, which only lifts the damper.
    pub is_unstruck: bool,
    pub pace: Pace,
    pub excitation: Excitation,
    pub modulation: Modulation,
    pub driver: Driver,
    pub listening: Listening,
    pub decimator: Decimator,
    pub fader: Fader,
    pub gate: Gate,
    pub energy_monitor: EnergyMonitor,
    /// `None` while it runs at the patch's own speed.
    pub pitch_hz: Option<f64>,
    /// The bend, on its way to where the wheel is.
    semitones: f32,
    last_drift: f32,
    /// What `pace` was planned for.
    planned: Option<Playing>,
}

impl Voice {
    pub fn new(program: &Program, sample_rate: f64) -> Self {
        Self {
            awake: false,
            key: None,
            next: None,
            steals: 0,
            clock_seconds: 0.0,
            dilation: 1.0,
            calmed: false,
            is_unstruck: false,
            pace: Pace::default(),
            excitation: Excitation::new(program),
            modulation: Modulation::default(),
            driver: Driver::default(),
            listening: Listening::new(program.coefficients.pickups.len()),
            decimator: Decimator::new(program.tracks()),
            fader: Fader::new(sample_rate),
            gate: Gate::shut(sample_rate as f32),
            energy_monitor: EnergyMonitor::default(),
            pitch_hz: None,
            semitones: 0.0,
            last_drift: 0.0,
            planned: None,
        }
    }

    /// Starts a sleeping voice's time, with its gate still shut.
    pub fn wake(
        &mut self,
        world: &World,
        motion: &mut Motion,
        pitch_hz: Option<f64>,
        modulation: Modulation,
    ) {
        self.awake = true;
        self.pitch_hz = pitch_hz;
        self.modulation = modulation;
        self.semitones = self.channel(world).semitones;
        self.fader.jump_to(self.gains(world));
        self.clock_seconds = 0.0;
        self.last_drift = 0.0;
        self.energy_monitor = EnergyMonitor::default();
        self.energy_monitor.disturb();
        self.planned = None;
        self.plan(world, 1);
        self.decimator.restart(self.pace.substeps);
        self.listening.forget();
        self.block_drift(world);
        if let Some(bank) = motion.bank() {
            let stringing = Stringing {
                dilation: self.dilation as f32,
                sample_seconds: (self.dilation / world.clock.sample_rate) as f32,
                has_substeps: self.pace.substeps > 1,
                bending: modulation.offsets.factor(Target::Bending),
                bridge: modulation.offsets.factor(Target::Bridge),
            };
            bank.string(&world.program, stringing);
        }
    }

    /// Wakes it at the patch's own speed, for a hand or a driver. The routes take that as a note of full velocity.
    pub fn wake_at_own_speed(&mut self, world: &World, motion: &mut Motion) {
        self.is_unstruck = false;
        self.wake(world, motion, None, Modulation::begin(world, None, 1.0, 0));
    }

    /// Wakes it on the note whose key is still down, with no blow.
    pub fn resume(&mut self, world: &World, motion: &mut Motion) {
        self.wake(world, motion, self.pitch_hz, self.modulation);
        self.open(world);
    }

    /// Stops the voice's time, leaving its masses where they are.
    pub fn sleep(&mut self, world: &World) {
        self.awake = false;
        self.gate = Gate::shut(world.clock.sample_rate as f32);
        self.excitation.stop();
        self.driver = Driver::default();
    }

    pub fn lift_bows_and_driver(&mut self) {
        self.excitation.arm = Arm::default();
        self.driver = Driver::default();
    }

    /// Fades out over `seconds`, or not at all if nothing sounds, and then does `next`.
    pub fn fade_then(&mut self, seconds: f32, next: Next, world: &World, motion: &mut Motion) {
        self.gate.close(seconds);
        self.driver = Driver::default();
        self.next = Some(next);
        self.proceed(world, motion);
    }

    /// Fades out over `seconds`, and comes to rest.
    pub fn stop(&mut self, seconds: f32, world: &World, motion: &mut Motion) {
        if let Some(key) = &mut self.key {
            key.touch = Touch::Released;
        }
        self.fade_then(seconds, Next::Rest, world, motion);
    }

    /// Whether it is awake, and not on its way to rest.
    pub fn will_ring(&self) -> bool {
        self.awake && !matches!(self.next, Some(Next::Rest))
    }

    /// Does what is next, if the fade is over.
    pub fn proceed(&mut self, world: &World, motion: &mut Motion) {
        if !self.gate.is_shut() {
            return;
        }
        let Some(next) = self.next.take() else { return };
        motion.clear(world);
        let driver = self.driver;
        self.sleep(world);
        match next {
            Next::Strike(blow) => {
                self.wake(
                    world,
                    motion,
                    blow.pitch_hz,
                    Modulation::begin(world, self.key, blow.velocity, blow.seed),
                );
                self.gate.open(0.0);
                self.is_unstruck = true;
                self.strike(world, blow, 1.0);
            }
            Next::Drive => {
                self.wake_at_own_speed(world, motion);
                self.gate.open(0.0);
                self.driver = driver;
            }
            Next::Release => {
                motion.set_all(&world.tuning.now.point_masses, |mass| {
                    Some([*world.release_shape.get(mass)?, Vec3::ZERO])
                });
                self.wake_at_own_speed(world, motion);
                self.open(world);
            }
            Next::Rest => {}
        }
    }

    /// `room` is the greatest strength that the strike may have.
    pub fn strike(&mut self, world: &World, blow: Blow, room: f32) {
        let modulation = Modulation::begin(world, self.key, blow.velocity, blow.seed);
        self.is_unstruck &= blow.velocity == 0.0;
        self.excitation.begin(world, blow, room, &modulation.offsets);
        self.modulation.glide_into(modulation);
    }

    /// Whether its key is down or held by the pedal, if it has a key.
    pub fn is_key_down(&self) -> Option<bool> {
        self.key.map(|key| key.touch != Touch::Released)
    }

    pub fn is_held_silently(&self) -> bool {
        self.is_unstruck && self.is_key_down() == Some(true)
    }

    /// Lets a displaced voice be heard. Any quicker than half a swing, and the offset would thump.
    pub fn open(&mut self, world: &World) {
        self.gate.open((self.period_seconds(world) as f32 / 2.0).max(SHORTEST_OPENING_SECONDS));
    }

    pub fn block_drift(&mut self, world: &World) {
        if world.program.is_floppy {
            self.gate.raise_cutoff((DRIFT_CUTOFF / self.period_seconds(world)) as f32);
        }
    }

    /// The real time that one swing takes.
    pub fn period_seconds(&self, world: &World) -> f64 {
        TAU / (world.tuning.now.fundamental * self.dilation * world.clock.speed())
    }

    /// Follows whatever has changed in the last `seconds`.
    pub fn repace(&mut self, world: &World, seconds: f64) {
        // While it fades out for another note, its key is already that note's, but its sound is not.
        if self.next.is_none() {
            self.modulation.advance(world, self.key, seconds);
            self.excitation.arm.gesture = self.modulation.offsets.gesture();
            self.fader.glide_to(self.gains(world));
        }
        let wheel = self.channel(world).semitones;
        if self.semitones != wheel {
            let remaining = (self.semitones - wheel) * (1.0 - share(seconds, BEND_SECONDS));
            self.semitones = if remaining.abs() > 1e-4 { wheel + remaining } else { wheel };
        }
        // Substeps only ever rise during a note, so a wobbling wheel cannot make them flutter.
        let substeps = self.pace.substeps;
        self.plan(world, substeps);
        if self.pace.substeps != substeps {
            self.decimator.change(self.pace.substeps);
        }
    }

    /// Takes the next step's numbers. Velocity lives between steps, so its kick straddles two of them.
    pub fn take_step(&mut self) -> Step {
        let step = self.pace.step;
        let kick = (self.last_drift + step.drift) / 2.0;
        self.last_drift = step.drift;
        Step { kick, ..step }
    }

    fn channel(&self, world: &World) -> Channel {
        self.key.map_or_else(Channel::default, |key| world.channels[usize::from(key.channel)])
    }

    fn gains(&self, world: &World) -> Gains {
        let (channel, offsets) = (self.channel(world), &self.modulation.offsets);
        let decibels = offsets.of(Target::Gain).min(LOUDEST_ROUTED_DECIBELS);
        Gains::new(
            channel.gain * 10_f32.powf(decibels / 20.0),
            (channel.pan + offsets.of(Target::Pan)).clamp(-1.0, 1.0),
        )
    }

    fn plan(&mut self, world: &World, least_substeps: usize) {
        let fundamental = world.tuning.now.fundamental;
        self.dilation = self.pitch_hz.map_or(1.0, |hz| TAU * hz / fundamental);
        let offsets = &self.modulation.offsets;
        let routed = offsets.of(Target::Pitch).clamp(-WIDEST_ROUTED_SEMITONES, WIDEST_ROUTED_SEMITONES);
        self.dilation *= doubled(f64::from(self.semitones + routed) / 12.0);
        let action = &world.program.action;
        let mut playing = Playing {
            dilation: self.dilation,
            slow_motion: world.clock.speed(),
            damping: offsets.factor(Target::Damping).into(),
            friction: offsets.factor(Target::Friction).into(),
            damper: 0.0,
        };
        match self.key {
            _ if self.calmed => playing.damper = HAND_DAMPING * fundamental * self.dilation,
            Some(Key { touch: Touch::Released, .. }) => {
                let stretch = f64::from(offsets.factor(Target::Release));
                playing.damper = action.release_seconds.map_or(0.0, |seconds| LN_1000 / (seconds * stretch));
            }
            Some(key) if action.pressure_sustains => {
                let pressure = key.pressure.max(self.channel(world).pressure);
                let loss = doubled(-FULL_PRESSURE_DOUBLINGS * f64::from(pressure));
                playing.damping *= loss;
                playing.friction *= loss;
            }
            _ => {}
        }
        let tuning = &world.tuning;
        if self.planned != Some(playing) || tuning.is_gliding() {
            let sample_rate = world.clock.sample_rate;
            self.pace = Pace::plan(&tuning.now, tuning.top_frequency, sample_rate, playing, least_substeps);
        }
        // A glide ends with one last change, so its plans are not remembered.
        self.planned = if tuning.is_gliding() { None } else { Some(playing) };
    }
}
