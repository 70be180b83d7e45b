//! Plays a program.

mod bank;
mod camera;
mod controls;
mod decimator;
mod gate;
mod glide;
mod hands;
mod keys;
mod lanes;
mod limiter;
mod mallet;
mod pace;
#[cfg(test)]
mod reference;
mod report;
#[cfg(test)]
mod tests;
mod vigil;
mod voice;

use self::bank::Bank;
use self::camera::Camera;
use self::glide::{SlowMotion, Tuning};
use self::hands::Hands;
use self::keys::Channel;
use self::lanes::LANES;
pub(crate) use self::limiter::Limiter;
pub(crate) use self::mallet::SCRAPE;
use self::voice::{Voice, World};
use crate::program::Program;

const MAX_VOICES: usize = 16;
/// Settings move once in this many frames. They are counted from the engine's start, not the block's,
/// so the size of a block cannot change the sound.
const TICK_FRAMES: u64 = 16;
const VIGIL_FRAMES: u64 = 256;

/// Turns a [`Program`] and [`Command`](crate::Command)s into samples.
///
/// Only [`Engine::new`] allocates. The same commands at the same frames give the same samples, whatever
/// the size of the blocks.
pub struct Engine {
    shared: Shared,
    banks: Vec<Bank>,
    hands: Hands,
    camera: Camera,
    limiter: Limiter,
    frames: u64,
    strikes: u32,
}

struct Shared {
    program: Program,
    tuning: Tuning,
    channels: [Channel; 16],
    slow_motion: SlowMotion,
    sample_rate: f64,
}

impl Shared {
    fn world(&self) -> World<'_> {
        World {
            program: &self.program,
            tuning: &self.tuning,
            channels: &self.channels,
            sample_rate: self.sample_rate,
            slow_motion: self.slow_motion.speed,
        }
    }
}

impl Engine {
    /// A silent engine with 1 to 16 voices, at a rate of 1,000 to 768,000 frames a second. Values
    /// outside those ranges are clamped.
    pub fn new(program: &Program, sample_rate: f64, voices: usize) -> Self {
        let sample_rate = if sample_rate >= 1000.0 { sample_rate.min(768_000.0) } else { 1000.0 };
        let voices = voices.clamp(1, MAX_VOICES);
        Self {
            banks: (0..voices)
                .step_by(LANES)
                .map(|first| Bank::new(program, sample_rate, LANES.min(voices - first)))
                .collect(),
            hands: Hands::new(),
            camera: Camera::new(sample_rate, program.rest.len(), voices),
            limiter: Limiter::new(sample_rate, program.channels),
            frames: 0,
            strikes: 0,
            shared: Shared {
                program: program.clone(),
                tuning: Tuning::new(&program.coefficients, sample_rate),
                channels: Default::default(),
                slow_motion: SlowMotion::FULL_SPEED,
                sample_rate,
            },
        }
    }

    /// The samples in each frame: two, or as many as eight if the microphones ask for them.
    pub fn channels(&self) -> usize {
        self.shared.program.channels
    }

    /// Whether any voice is still moving.
    pub fn is_ringing(&self) -> bool {
        self.banks.iter().any(Bank::is_awake)
    }

    /// Glides to another compilation of the same patch with changed values, while it rings.
    ///
    /// Returns false, and changes nothing, if parts were added, removed or joined differently.
    #[must_use]
    pub fn retune(&mut self, program: &Program) -> bool {
        let own = &mut self.shared.program;
        if !own.is_wired_like(program) {
            return false;
        }
        own.coefficients.copy_from(&program.coefficients);
        own.mallets.copy_from_slice(&program.mallets);
        own.strike_energy = program.strike_energy;
        own.silent_energy = program.silent_energy;
        own.full_scale = program.full_scale;
        self.shared.tuning.set_off();
        self.arrive_if_at_rest();
        true
    }

    /// Fills `interleaved` with the next frames. No sample exceeds -1 dBFS.
    pub fn render(&mut self, interleaved: &mut [f32]) {
        interleaved.fill(0.0);
        if self.mix(interleaved, self.channels()) || !self.limiter.is_idle() {
            self.limiter.process(interleaved);
        }
    }

    /// Adds the next frames to `interleaved`, unlimited. Returns whether any voice was awake.
    pub(crate) fn mix(&mut self, interleaved: &mut [f32], channels: usize) -> bool {
        let end = self.frames + (interleaved.len() / channels) as u64;
        let was_ringing = self.is_ringing();
        for frame in interleaved.chunks_exact_mut(channels) {
            if !self.is_ringing() && self.hands.is_empty() {
                break;
            }
            if self.frames.is_multiple_of(TICK_FRAMES) {
                self.tick();
            }
            if self.shared.tuning.is_gliding() {
                self.shared.tuning.advance_pickups();
            }
            let world = self.shared.world();
            for (index, bank) in self.banks.iter_mut().enumerate() {
                bank.render_frame(&world, &mut self.camera, index * LANES, frame);
            }
            self.camera.wind(world.slow_motion);
            self.frames += 1;
        }
        self.frames = end;
        self.arrive_if_at_rest();
        was_ringing
    }

    fn voices(&self) -> impl Iterator<Item = &Voice> {
        self.banks.iter().flat_map(|bank| &bank.voices)
    }

    /// With nothing moving there is nothing to click, and the next sound should not start mid-glide.
    fn arrive_if_at_rest(&mut self) {
        if !self.is_ringing() {
            self.shared.slow_motion.arrive();
            if self.shared.tuning.is_gliding() {
                self.shared.tuning.arrive(&self.shared.program.coefficients);
            }
        }
    }

    fn tick(&mut self) {
        let seconds = TICK_FRAMES as f64 / self.shared.sample_rate;
        self.shared.slow_motion.advance(seconds);
        if self.shared.tuning.is_gliding() {
            let before = self.shared.tuning.now.fundamental;
            // Moving a microphone can change which mode names the pitch, but not how anything moves.
            let reshaped = self.shared.tuning.now.bodies != self.shared.program.coefficients.bodies;
            self.shared.tuning.advance(&self.shared.program.coefficients, seconds);
            for bank in &mut self.banks {
                // Keeps the width of the swing. Otherwise a slider could pump energy in without limit.
                bank.lanes.scale_velocities(if reshaped {
                    (self.shared.tuning.now.fundamental / before) as f32
                } else {
                    1.0
                });
                bank.voices.iter_mut().for_each(|voice| voice.vigil.disturb());
            }
        }
        self.move_hands(seconds);

        let world = self.shared.world();
        for bank in self.banks.iter_mut().filter(|bank| bank.is_awake()) {
            for voice in bank.voices.iter_mut().filter(|voice| voice.awake) {
                voice.repace(&world, seconds);
            }
            if self.frames.is_multiple_of(VIGIL_FRAMES) {
                bank.keep_vigil(&world, VIGIL_FRAMES as f64 / world.sample_rate);
            }
        }
    }

    /// Hands wait for the voice to fade, since stopping a swing dead would click.
    fn move_hands(&mut self, seconds: f64) {
        if self.hands.is_empty() {
            return;
        }
        let world = self.shared.world();
        let Bank { lanes, voices, .. } = &mut self.banks[0];
        let voice = &mut voices[0];
        if !voice.awake {
            voice.key = None;
            voice.wake(&world, None);
        }
        voice.vigil.disturb();
        voice.gate.close(controls::GRAB_SECONDS);
        if voice.gate.is_shut() {
            self.hands.advance(lanes, seconds, world.program.full_scale);
            voice.calmed = self.hands.hold_a_free_mass(&world.tuning.now.bodies);
            if self.hands.is_empty() {
                voice.open(&world);
            }
        }
    }
}
