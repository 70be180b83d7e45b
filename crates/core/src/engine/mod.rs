//! Plays a program.

mod bow;
pub(crate) mod camera;
mod contact;
mod controls;
mod cost;
pub(crate) mod decimator;
mod driver;
mod gate;
pub(crate) mod glide;
mod handover;
mod hands;
pub(crate) mod hush;
pub(crate) mod kernel;
pub(crate) mod keys;
mod limiter;
mod load;
mod mallet;
mod pace;
mod plain;
mod render;
mod report;
pub(crate) mod sine;
mod stepper;
mod vigil;
mod voice;

use self::camera::Camera;
pub use self::cost::{bank_size, sounding_note, substeps};
use self::glide::{SlowMotion, Tuning};
use self::hands::Hands;
use self::kernel::Motion;
use self::keys::Channel;
pub(crate) use self::limiter::Limiter;
use self::load::Load;
pub(crate) use self::mallet::SCRAPE;
pub(crate) use self::pace::{COURANT, MAX_SUBSTEPS};
pub use self::plain::PlainVoice;
use self::stepper::Stepper;
use self::voice::{Voice, World};
use crate::FULL;
use crate::program::Program;

const MAX_VOICES: usize = 16;
/// Settings move once in this many frames. They are counted from the engine's start, not the block's,
/// so the size of a block cannot change the sound.
pub(crate) const TICK_FRAMES: usize = 32;

/// One channel of the frames between two ticks.
pub(crate) type Span = [f32; TICK_FRAMES];

pub(crate) fn usable_rate(sample_rate: f64) -> f64 {
    if sample_rate >= 1000.0 { sample_rate.min(768_000.0) } else { 1000.0 }
}

/// Turns a [`Program`] and [`Command`](crate::Command)s into samples.
///
/// Only [`Engine::new`] allocates. The same commands at the same frames give the same samples, whatever
/// the size of the blocks.
pub struct Engine {
    shared: Shared,
    voices: Vec<Voice>,
    motions: Vec<Motion>,
    stepper: Stepper,
    load: Load,
    hands: Hands,
    camera: Camera,
    limiter: Limiter,
    frames: u64,
    strikes: u32,
    /// How often the guard has had to reset a voice.
    runaways: u32,
    /// If the program has strings, this plays in the voices' place.
    clavichord: Option<Box<crate::clavichord::Clavichord>>,
}

struct Shared {
    program: Program,
    tuning: Tuning,
    channels: [Channel; 16],
    slow_motion: SlowMotion,
    sample_rate: f64,
    /// What the first voice was last to be let go from.
    shape: Vec<glam::Vec3>,
}

impl Shared {
    fn world(&self) -> World<'_> {
        World {
            program: &self.program,
            tuning: &self.tuning,
            channels: &self.channels,
            sample_rate: self.sample_rate,
            slow_motion: self.slow_motion.speed,
            shape: &self.shape,
        }
    }
}

impl Engine {
    /// A silent engine with 1 to 16 voices, at a rate of 1,000 to 768,000 frames a second. Values
    /// outside those ranges are clamped.
    pub fn new(program: &Program, sample_rate: f64, voices: usize) -> Self {
        let sample_rate = usable_rate(sample_rate);
        let voices = voices.clamp(1, MAX_VOICES);
        let folded_springs =
            if stepper::is_better_folded(program, voices) { &program.folded_springs[..] } else { &[] };
        Self {
            voices: (0..voices).map(|_| Voice::new(program, sample_rate)).collect(),
            motions: (0..voices).map(|_| Motion::new(program)).collect(),
            stepper: Stepper::new(program, voices, !folded_springs.is_empty()),
            load: Load::new(voices),
            runaways: 0,
            clavichord: crate::clavichord::Clavichord::new(program, sample_rate).map(Box::new),
            hands: Hands::new(),
            camera: Camera::new(sample_rate, program.rest.len(), voices),
            limiter: Limiter::new(sample_rate, program.channels),
            frames: 0,
            strikes: 0,
            shared: Shared {
                program: program.clone(),
                tuning: Tuning::new(&program.coefficients, folded_springs, sample_rate),
                channels: Default::default(),
                slow_motion: SlowMotion::FULL_SPEED,
                shape: Vec::new(),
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
        if let Some(clavichord) = &self.clavichord {
            return clavichord.is_ringing();
        }
        self.voices.iter().any(|voice| voice.awake)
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
        if FULL {
            own.bows.copy_from_slice(&program.bows);
            own.ids.copy_from_slice(&program.ids);
            own.natural_speed = program.natural_speed;
        }
        own.strike_energy = program.strike_energy;
        own.silent_energy = program.silent_energy;
        own.full_scale = program.full_scale;
        own.axis = program.axis;
        self.motions.iter_mut().for_each(|motion| _ = motion.change());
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
}
