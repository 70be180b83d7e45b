//! The box of air: its settings, and the simulation that runs on the page's thread.

use glam::Vec2;
use sproing_core::sim::air::{AirSettings, PLAYED_STEPS, Piston, SPACING, SPEED, STEP};
use sproing_core::{Mallet, Mic, Patch};
use sproing_jobs::air::{AirBox, AirPicture};

use crate::lessons::part_two::patches::string;

pub const PARTICLE_COUNTS: [u32; 13] =
    [200, 300, 500, 700, 1000, 1500, 2000, 3000, 5000, 7000, 10_000, 15_000, 20_000];
/// The step of temperature at which a few particles bury a tone, and many do not.
pub const WARM: usize = 5;
pub const MIC_NAMES: [&str; 2] = ["A", "B"];
/// The steps in a recording.
pub const RECORDED_STEPS: usize = PLAYED_STEPS * 9 / 10;
/// The real time in which sound crosses the box.
const CROSSING_SECONDS: f32 = 2.4;
const MOST_STEPS_IN_A_FRAME: f32 = 7.0;
/// Microphones keep clear of the ends, where an echo would spoil the timing, and of each other.
const FIRST_MIC_PLACE: f32 = 0.1;
const LAST_MIC_PLACE: f32 = 0.8;
const LEAST_MIC_GAP: f32 = 0.16;
/// Past this, the pulse cannot be told from the jitter.
const TOO_NOISY: f32 = 0.25;

pub struct Air {
    pub particles: u32,
    /// From 0 to 10, as is the loss at the far wall.
    pub temperature_step: usize,
    pub loss_step: usize,
    pub piston: Piston,
    /// As shares of the box's length.
    pub mics: [f32; 2],
    /// What each microphone has measured at each step.
    pub trace: Vec<[f32; 2]>,
    /// The box as it was last to be drawn.
    pub picture: AirPicture,
    /// Whether the piston is to start afresh with the next steps.
    pub is_push_due: bool,
    /// Whether there are waves in the box.
    pub has_waves: bool,
    /// It is filled at the first step, since that is slow.
    simulation: Option<AirBox>,
    steps_owed: f32,
}

impl Default for Air {
    fn default() -> Self {
        Self {
            particles: 2000,
            temperature_step: 0,
            loss_step: 3,
            piston: Piston::Pulse,
            mics: [0.25, 0.72],
            trace: Vec::new(),
            picture: AirPicture::default(),
            is_push_due: false,
            has_waves: false,
            simulation: None,
            steps_owed: 0.0,
        }
    }
}

impl Air {
    pub fn is_cold(&self) -> bool {
        self.temperature_step == 0
    }

    pub fn is_moving(&self) -> bool {
        self.has_waves || !self.is_cold()
    }

    fn air_settings(&self) -> AirSettings {
        let temperature =
            if self.is_cold() { 0.0 } else { 0.15 * 0.33_f32.powi(10 - self.temperature_step as i32) };
        AirSettings {
            particles: self.particles,
            temperature,
            loss: self.loss_step as f32 / 10.0,
            mics: self.mics,
        }
    }

    pub fn move_mic(&mut self, mic: usize, place: f32) {
        self.mics[mic] = if mic == 0 {
            place.max(FIRST_MIC_PLACE).min(self.mics[1] - LEAST_MIC_GAP)
        } else {
            place.max(self.mics[0] + LEAST_MIC_GAP).min(LAST_MIC_PLACE)
        };
    }

    pub fn size(&self) -> Vec2 {
        self.simulation.as_ref().map_or(Vec2::ZERO, |simulation| simulation.air().size())
    }

    /// The steps in which sound crosses the box.
    pub fn crossing_steps(&self) -> f32 {
        self.size().x / (SPEED * STEP)
    }

    /// The distance between the microphones, in gaps between particles.
    pub fn gaps_between_mics(&self) -> f32 {
        (self.mics[1] - self.mics[0]) * self.size().x / SPACING
    }

    pub fn is_pulse_lost(&self) -> bool {
        self.piston == Piston::Pulse
            && self.simulation.as_ref().is_some_and(|simulation| simulation.air().noisiness() > TOO_NOISY)
    }

    /// The steps that the pulse took from one microphone to the other, if that can be told.
    pub fn delay_steps(&self) -> Option<f32> {
        let delay = self.simulation.as_ref()?.air().delay()?;
        if self.is_pulse_lost() { None } else { Some(delay / STEP) }
    }

    /// Takes up the present settings, and then some steps.
    pub fn run(&mut self, steps: usize) -> &mut AirBox {
        let air_settings = self.air_settings();
        let simulation = self.simulation.get_or_insert_with(|| AirBox::new(air_settings));
        simulation.set(air_settings);
        if self.is_push_due {
            self.is_push_due = false;
            self.has_waves = true;
            self.trace.clear();
            simulation.start(self.piston);
        }
        self.trace.extend((0..steps).map(|_| simulation.step()));
        if self.trace.len() > 2 * RECORDED_STEPS {
            self.trace.drain(..RECORDED_STEPS);
        }
        simulation
    }

    /// Moves on at a pace that the eye can follow, and takes a new picture.
    pub fn advance(&mut self, seconds: f32) {
        if self.is_moving() {
            let steps = seconds * self.crossing_steps().max(130.0) / CROSSING_SECONDS;
            self.steps_owed += steps.min(MOST_STEPS_IN_A_FRAME);
        }
        let steps = self.steps_owed as usize;
        self.steps_owed -= steps as f32;
        let ahead = self.steps_owed;
        self.picture = self.run(steps).picture(ahead);
        let is_crossing = (self.trace.len() as f32) < self.crossing_steps();
        self.has_waves &= self.piston != Piston::Pulse || self.picture.liveliness > 0.04 || is_crossing;
    }
}

/// The workbench has no loose particles, but one row of the cold ones is a chain of springs.
pub fn cold_row() -> Patch {
    let mut patch = string(24, 0.5, 110.0);
    patch.name = "A row of cold air".into();
    for spring in &mut patch.springs {
        spring.rest_length = None;
    }
    patch.exciters.push(Mallet::new("bead 1", [1.0, 0.0, 0.0]).into());
    patch.mics.push(Mic::new("bead 17", [0.9, 0.3, 0.0]));
    patch.damping = 4.0;
    patch
}
