//! The state of a patch that is being played. `controls`, `render`, `report` and `handover` each do one job with it.

use super::body::Body;
use super::folding::Folding;
use super::hands::Hands;
use super::incoming::Incoming;
use super::keys::Channel;
use super::motion::Motion;
use super::stars;
use super::stepper::Stepper;
use super::sympathy::Shaking;
use super::tuning::Tuning;
use super::voice::Voice;
use super::world::World;
use crate::dsp::clock::Clock;
use crate::dsp::simd::LANES;
use crate::program::Program;
use crate::source::VoiceLimit;
use crate::source::command::{CHANNELS, CONTROLLERS};

/// How long a voice takes to fade when a hand grabs it.
pub const GRAB_SECONDS: f32 = 0.012;

pub struct SpringSource {
    pub(super) world: World,
    pub(super) voices: Vec<Voice>,
    /// Where each voice's masses are. They are kept apart from the voices, so that a kernel can borrow one of these
    /// while the stepper works on several of those.
    pub(super) motions: Vec<Motion>,
    pub(super) stepper: Stepper,
    pub(super) body: Option<Body>,
    pub(super) hands: Hands,
    pub(super) voice_limit: VoiceLimit,
    /// How many notes and strikes there have been.
    pub(super) strikes: u32,
}

impl SpringSource {
    pub fn new(program: &Program, sample_rate: f64, voices: usize) -> Self {
        let world = World {
            program: program.clone(),
            tuning: Tuning::new(&program.coefficients, sample_rate),
            clock: Clock::new(sample_rate),
            channels: [Channel::default(); CHANNELS],
            controllers: vec![[0.0; CONTROLLERS]; CHANNELS],
            release_shape: Vec::with_capacity(program.rest.len()),
            incoming: Incoming::default(),
            shaking: Shaking::default(),
        };
        Self {
            world,
            voices: (0..voices).map(|_| Voice::new(program, sample_rate)).collect(),
            motions: (0..voices).map(|_| Motion::new(program)).collect(),
            stepper: Stepper::new(program, voices),
            body: program.body.as_ref().map(Body::new),
            hands: Hands::new(),
            voice_limit: VoiceLimit::new(voices),
            strikes: 0,
        }
    }

    /// Has a new source step its voices folded or in stars, if that is quicker. The choice is for its life, because each
    /// adds up the forces on a mass in another order, and so rounds them differently.
    pub fn arranged_for_speed(mut self) -> Self {
        let (program, voices) = (&self.world.program, self.voices.len());
        let work_in_lanes = program.coefficients.links.len() * voices.div_ceil(LANES);
        if let Some(folding) =
            Folding::of(program).filter(|folding| folding.springs.len() * voices <= work_in_lanes)
        {
            self.world.tuning.fold(&folding.springs);
            self.stepper.fold(&folding);
        } else if program.coefficients.links.len() >= stars::FEWEST_SPRINGS {
            let (order, stars) = stars::in_stars(program);
            self.world.tuning.reorder(order);
            for motion in &mut self.motions {
                motion.change().expect_stars(stars);
            }
        }
        self
    }

    pub(super) fn is_any_voice_awake(&self) -> bool {
        self.voices.iter().any(|voice| voice.awake)
    }

    pub(super) fn is_anything_ringing(&self) -> bool {
        self.is_any_voice_awake() || self.body.as_ref().is_some_and(Body::is_ringing)
    }

    /// Starts to glide to a program's values, and returns true, if it has the same parts.
    pub(super) fn glide_to(&mut self, program: &Program) -> bool {
        let own = &mut self.world.program;
        if !own.is_wired_like(program) {
            return false;
        }
        own.coefficients.copy_from(&program.coefficients);
        own.mallets.copy_from_slice(&program.mallets);
        own.bows.copy_from_slice(&program.bows);
        own.hammers.copy_from_slice(&program.hammers);
        own.wires.copy_from_slice(&program.wires);
        own.stepped_links.copy_from_slice(&program.stepped_links);
        own.action = program.action;
        own.unbent_frequency = program.unbent_frequency;
        own.ids.copy_from_slice(&program.ids);
        own.natural_speed = program.natural_speed;
        own.key_hz.copy_from_slice(&program.key_hz);
        own.inlet = program.inlet;
        own.bridge_newtons = program.bridge_newtons;
        own.is_floppy = program.is_floppy;
        own.strike_energy = program.strike_energy;
        own.silent_energy = program.silent_energy;
        own.full_scale = program.full_scale;
        own.axis = program.axis;

        // The kernel for rows keeps its own copy of the coefficients, and so cannot glide.
        for motion in &mut self.motions {
            motion.leave_row();
        }
        for voice in self.voices.iter_mut().filter(|voice| voice.awake) {
            voice.block_drift(&self.world);
        }
        self.world.tuning.start_glide();
        self.arrive_if_at_rest();
        true
    }

    /// With nothing moving there is nothing to click, and the next sound should not start mid-glide.
    pub(super) fn arrive_if_at_rest(&mut self) {
        if self.is_anything_ringing() {
            return;
        }
        let World { program, tuning, clock, .. } = &mut self.world;
        clock.slow_motion.arrive();
        if tuning.is_gliding() {
            tuning.arrive(&program.coefficients);
            for motion in &mut self.motions {
                motion.change().weigh(&tuning.now.point_masses);
            }
        }
    }

    /// Hands wait for the voice to fade, since stopping a swing dead would click.
    pub(super) fn move_hands(&mut self, seconds: f64) {
        if self.hands.is_empty() {
            return;
        }
        let world = &self.world;
        let voice = &mut self.voices[0];
        if !voice.awake {
            voice.key = None;
            voice.wake_at_own_speed(world, &mut self.motions[0]);
        }
        voice.energy_monitor.disturb();
        voice.gate.close(GRAB_SECONDS);
        if voice.gate.is_shut() && voice.next.is_none() {
            voice.lift_bows_and_driver();
            let point_masses = &world.tuning.now.point_masses;
            self.hands.advance(&mut self.motions[0], point_masses, seconds, world.program.full_scale);
            voice.calmed = self.hands.hold_a_free_mass(point_masses);
            if self.hands.is_empty() {
                voice.open(world);
            }
        }
    }

    /// Puts every voice at rest with no fade.
    pub(super) fn stop_dead(&mut self) {
        if let Some(body) = &mut self.body {
            body.clear();
        }
        self.hands.forget();
        self.world.shaking = Shaking::default();
        for (voice, motion) in self.voices.iter_mut().zip(&mut self.motions) {
            voice.next = None;
            voice.calmed = false;
            voice.sleep(&self.world);
            motion.clear(&self.world);
        }
    }
}
