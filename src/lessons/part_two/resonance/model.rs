//! The driven string: what theory predicts of it, and what has been measured.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};
use sproing_core::{Command, Mode, Patch};

use crate::diagram::{Model, Track};
use crate::lessons::part_two::patches::{mallet_over, mic_over, string};

/// The mass that is pushed.
pub const DRIVEN: usize = 1;
pub const MIDDLE: usize = 2;
const PUSH_NEWTONS: f32 = 1.0;
/// Frequencies are counted in steps of the slider.
pub const HZ_PER_STEP: f32 = 2.0;
pub const LOWEST_STEP: usize = 50;
pub const HIGHEST_STEP: usize = 230;
/// A sweep goes on by so much at a time. A greater change is a leap.
const SWEEP_HZ: f32 = 4.0;
/// After a change, the old swing takes this many of its time constants to fade from the reading.
const SETTLING: f64 = 2.6;
/// After a leap it takes this many times as long.
const LEAP_FACTOR: f64 = 2.5;

pub struct Resonance {
    pub hz: f32,
    /// Per second.
    pub decay_rate: f64,
    pub is_driven: bool,
    pub is_sweeping: bool,
    /// Each frequency that has been tried, rising, and the swing in metres that was measured there.
    pub measured: Vec<Vec2>,
    modes: Vec<Mode>,
    /// The simulated time left before a reading counts.
    unsettled_seconds: f64,
    /// The voice's clock when that was reckoned.
    clock_seconds: f64,
}

impl Default for Resonance {
    fn default() -> Self {
        let mut resonance = Self {
            hz: 132.0,
            decay_rate: decay_rate_at(4.0),
            is_driven: false,
            is_sweeping: false,
            measured: Vec::new(),
            modes: Vec::new(),
            unsettled_seconds: 0.0,
            clock_seconds: 0.0,
        };
        resonance.modes = sproing_core::modes(&resonance.patch(), 9).unwrap_or_default();
        resonance
    }
}

pub fn decay_rate_at(position: f64) -> f64 {
    12.0 * (position / 4.0).exp2()
}

impl Resonance {
    pub fn patch(&self) -> Patch {
        let mut patch = string(3, 0.9, 160.0);
        patch.exciters = vec![mallet_over(&patch, DRIVEN, 0.7, None).into()];
        patch.mics = vec![mic_over(&patch, DRIVEN)];
        patch.damping = self.decay_rate;
        patch.full_scale = Some(0.018);
        patch
    }

    /// The swing in metres at a frequency. Each mode answers as one mass on one spring would.
    pub fn predicted(&self, hz: f32) -> f32 {
        let omega = TAU * hz;
        let loss = 2.0 * self.decay_rate as f32 * TAU * hz;
        // Each answer is a complex number, so that the modes add with their phases.
        let answer = |mode: &Mode| {
            let resistance = vec2((TAU * mode.hz as f32).powi(2) - omega * omega, loss);
            PUSH_NEWTONS * mode.shape[DRIVEN][1].powi(2) * resistance / resistance.length_squared()
        };
        self.modes.iter().map(answer).sum::<Vec2>().length()
    }

    pub fn set_damping(&mut self, decay_rate: f64) {
        self.decay_rate = decay_rate;
        // The engine takes a quarter of a second to glide there.
        self.unsettled_seconds = 0.5;
        self.measured.clear();
    }

    /// Changes the push, and returns the command that tells the engine.
    pub fn drive(&mut self, hz: f32, is_driven: bool) -> Command {
        let is_leap = !self.is_driven || (hz - self.hz).abs() > SWEEP_HZ;
        let settling_seconds = SETTLING / self.decay_rate * if is_leap { LEAP_FACTOR } else { 1.0 };
        self.unsettled_seconds = self.unsettled_seconds.max(settling_seconds);
        self.hz = hz;
        self.is_driven = is_driven;
        self.is_sweeping &= is_driven;
        let newtons = if is_driven { PUSH_NEWTONS } else { 0.0 };
        Command::Drive { mass: DRIVEN as u32, force: (Vec3::Y * newtons).into(), hz: self.hz }
    }

    /// The present swing, in metres.
    pub fn swing(&self, model: &Model) -> f32 {
        model.tape.peak(Track::Left, 1.1 / self.hz) * model.full_scale
    }

    /// Notes the swing if it has settled. In a sweep, returns the command for the next frequency.
    pub fn measure(&mut self, swing: f32, clock_seconds: f64) -> Option<Command> {
        self.unsettled_seconds -= (clock_seconds - self.clock_seconds).max(0.0);
        self.clock_seconds = clock_seconds;
        if !self.is_settled() {
            return None;
        }
        let hz = self.hz;
        self.measured.retain(|tried| tried.x != hz);
        self.measured.insert(self.measured.partition_point(|tried| tried.x < hz), vec2(hz, swing));
        let highest_hz = HZ_PER_STEP * HIGHEST_STEP as f32;
        self.is_sweeping.then(|| self.drive((hz + SWEEP_HZ).min(highest_hz), hz < highest_hz))
    }

    pub fn is_settled(&self) -> bool {
        self.is_driven && self.unsettled_seconds <= 0.0
    }
}
