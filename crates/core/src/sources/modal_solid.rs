//! A solid as its true modes, each a mass on a spring. A blow gives each the share that its shape has at that place.

use std::f64::consts::TAU;

use glam::{Vec2, Vec3};
use wide::f32x4;

use crate::dsp::clock::{Clock, TICK_FRAMES};
use crate::dsp::fade_out::FadeOut;
use crate::dsp::resonance::{Resonance, SPENT};
use crate::dsp::simd::{LANES, gather};
use crate::solids::modal::ModalSolid;
use crate::source::{Command, Load, Recorder, SceneCommand, Snapshot, Source};

/// In metres a second.
const HARDEST_KICK: f32 = 100.0;
/// It is at rest once its partials together are under this, which is -80 dBFS.
const SILENCE: f32 = 1e-4;

/// Four modes. The unit of time is that in which the note turns one radian.
#[derive(Clone, Copy, Default)]
struct Modes {
    swing: f32x4,
    stride: f32x4,
    frequency: f32x4,
    resonance: Resonance,
    /// The velocity that each gains from the whole of the latest blow.
    push: f32x4,
    /// The amplitude that a unit of swing gives, and the share of it that the sample rate can carry.
    gain: f32x4,
    audible: f32x4,
}

impl Modes {
    /// The swing that each would have a quarter of a turn from now, if it lost nothing.
    fn coming_swing(&self) -> f32x4 {
        let reach = (self.resonance.reach * self.frequency).fast_max(f32x4::splat(1e-12));
        (self.stride - self.resonance.pull * self.swing * 0.5) / reach
    }
}

pub(crate) struct ModalSolidSource {
    solid: ModalSolid,
    fours: Vec<Modes>,
    clock: Clock,
    /// The speed of time that the modes are tuned for.
    tuned_for: f64,
    fade_out: FadeOut,
    is_ringing: bool,
    /// In simulated time: how long the latest blow lasts, and how long ago it began.
    blow_seconds: f64,
    age_seconds: f64,
}

impl ModalSolidSource {
    pub fn new(solid: ModalSolid, sample_rate: f64) -> Self {
        let four = |first: usize| {
            let frequency = gather(solid.partials(), first, |partial| (partial.hz / solid.note_hz()) as f32);
            let gain = gather(solid.partials(), first, |partial| partial.gain) * frequency;
            Modes { frequency: frequency.fast_max(f32x4::splat(1e-3)), gain, ..Modes::default() }
        };
        let mut source = Self {
            fours: (0..solid.partials().len()).step_by(LANES).map(four).collect(),
            solid,
            clock: Clock::new(sample_rate),
            tuned_for: 1.0,
            fade_out: FadeOut::default(),
            is_ringing: false,
            blow_seconds: 1.0,
            age_seconds: 0.0,
        };
        source.tune();
        source
    }

    fn tune(&mut self) {
        let speed = self.clock.speed();
        let seconds = speed / self.clock.sample_rate;
        let turn = (TAU * self.solid.note_hz() * seconds) as f32;
        for (first, modes) in (0..).step_by(LANES).zip(&mut self.fours) {
            let decay =
                gather(self.solid.partials(), first, |it| (self.solid.decay_rate(it.hz) * seconds) as f32);
            modes.resonance = Resonance::new(modes.frequency, decay, turn);
            modes.audible = Resonance::audible_share(modes.frequency * turn);
            modes.stride *= (speed / self.tuned_for) as f32;
        }
        self.tuned_for = speed;
    }

    fn strike(&mut self, point: Vec3, kick: Vec3) {
        let kick = kick.as_dvec3().clamp_length_max(HARDEST_KICK.into()).as_vec3();
        let mut pushes = self.solid.pushes(point, kick);
        for modes in &mut self.fours {
            modes.push = f32x4::from([0; LANES].map(|_| pushes.next().unwrap_or(0.0)));
        }
        self.blow_seconds = self.solid.blow_seconds(kick.length());
        self.age_seconds = 0.0;
        self.is_ringing = true;
    }

    /// The share of the blow that has been given by so many seconds after it began. Its force rises and falls as a cosine.
    fn given_by(&self, seconds: f64) -> f64 {
        let progress = seconds / self.blow_seconds;
        if progress < 1.0 { progress - (TAU * progress).sin() / TAU } else { 1.0 }
    }

    fn mix_stretch(&mut self, out: &mut [f32], channels: usize, recorder: &mut Recorder) {
        let frames = out.len() / channels;
        let mut forces = [0.0; TICK_FRAMES];
        for force in &mut forces[..frames] {
            let before = self.given_by(self.age_seconds);
            self.age_seconds += self.clock.speed() / self.clock.sample_rate;
            *force = (self.given_by(self.age_seconds) - before) as f32;
        }

        let mut sums = [f32x4::ZERO; TICK_FRAMES];
        for modes in &mut self.fours {
            let Modes { mut swing, mut stride, resonance, .. } = *modes;
            let [drive, gain] = [modes.push * resonance.reach, modes.gain * modes.audible];
            for (sum, &force) in sums.iter_mut().zip(&forces[..frames]) {
                stride += drive * force - swing * resonance.pull - stride * resonance.drag;
                swing += stride;
                *sum += swing * gain;
            }
            (modes.swing, modes.stride) = (swing, stride);
        }

        let spans = [sums.map(f32x4::reduce_add); 2];
        self.fade_out.pass(&spans, out, channels, &self.clock);
        recorder.observe(0, &spans, frames, &mut |poses| self.add_pose(poses));
        recorder.end_stretch(frames, self.clock.speed());
        self.clock.advance(frames);
    }

    /// Stops the modes that are spent, and returns whether the rest are too faint to go on with.
    fn has_died_away(&mut self) -> bool {
        let mut power = f32x4::ZERO;
        for modes in &mut self.fours {
            let is_moving = modes.swing.abs().fast_max(modes.stride.abs()).simd_ge(f32x4::splat(SPENT));
            modes.swing &= is_moving;
            modes.stride &= is_moving;
            let [now, coming] =
                [modes.swing, modes.coming_swing()].map(|swing| swing * modes.gain * modes.audible);
            power += now * now + coming * coming;
        }
        self.age_seconds > self.blow_seconds && power.reduce_add() < SILENCE * SILENCE
    }

    /// A pose has an entry for each mode that is drawn. The first number is its swing. The others are what a stroboscope in
    /// time with it would see: its swing at each whole turn since the blow, and a quarter of a turn later.
    fn add_pose(&self, poses: &mut Vec<[f32; 3]>) {
        for (index, partial) in
            self.solid.partials().iter().enumerate().take(self.solid.vibrations().drawn().len())
        {
            let modes = &self.fours[index / LANES];
            let now =
                Vec2::from([modes.swing, modes.coming_swing()].map(|swing| swing.to_array()[index % LANES]));
            let still = Vec2::from_angle((TAU * (partial.hz * self.age_seconds).fract()) as f32).rotate(now);
            poses.push([now.x, still.x, still.y]);
        }
    }
}

impl Source for ModalSolidSource {
    fn apply(&mut self, command: Command) {
        match command {
            Command::Scene(SceneCommand::Strike { point, kick, .. }) => {
                self.strike(point.into(), kick.into())
            }
            Command::SlowMotion { speed } => self.clock.slow_motion.aim(speed),
            Command::Silence if self.is_ringing => self.fade_out.start(),
            _ => {}
        }
        if !self.is_ringing {
            self.clock.slow_motion.arrive();
            self.tune();
        }
    }

    fn mix(&mut self, mut out: &mut [f32], channels: usize, recorder: &mut Recorder) {
        // It falls silent only at a tick, where its clock then stands still.
        while out.len() >= channels && (self.is_ringing || !self.clock.is_at_tick()) {
            if self.clock.tick() && self.clock.speed() != self.tuned_for {
                self.tune();
            }
            let frames =
                (out.len() / channels).min(self.clock.frames_to_tick()).min(recorder.frames_to_pose(0));
            let (now, later) = out.split_at_mut(frames * channels);
            self.mix_stretch(now, channels, recorder);
            out = later;

            if self.clock.is_at_tick() && (self.fade_out.is_over() || self.has_died_away()) {
                self.reset();
            }
        }
    }

    fn is_ringing(&self) -> bool {
        self.is_ringing
    }

    fn reset(&mut self) {
        self.fade_out = FadeOut::default();
        self.is_ringing = false;
        for modes in &mut self.fours {
            [modes.swing, modes.stride, modes.push] = [f32x4::ZERO; 3];
        }
    }

    /// It costs next to nothing, so another source is the one that is too slow.
    fn shed_load(&mut self, load: &mut Load) {
        load.forgive();
    }

    fn snapshot(&mut self, into: &mut Snapshot, recorder: &mut Recorder) {
        recorder.report_only_voice(into, self.is_ringing, self.solid.note_hz(), self.clock.speed());
        self.add_pose(&mut into.voices[0].poses);
    }
}
