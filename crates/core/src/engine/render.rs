//! The engine's clock: stretches of frames, and the ticks between them.

use wide::f32x4;

use super::kernel::Bank;
use super::stepper::MAX_STEPS;
use super::vigil::Verdict;
use super::{Engine, TICK_FRAMES, controls};
use crate::FULL;
use crate::program::MAX_CHANNELS;

const VIGIL_FRAMES: u64 = 512;
/// A voice a thousand times over full scale has run away, whatever its energy says.
const RUNAWAY_SUM: f32 = 1000.0 * TICK_FRAMES as f32;
/// A still voice further than this share of full scale from its rest shape stays where it is.
const AT_REST: f32 = 1e-4;

impl Engine {
    /// Adds the next frames to `interleaved`, unlimited. Returns whether any voice was awake.
    pub(crate) fn mix(&mut self, mut interleaved: &mut [f32], channels: usize) -> bool {
        let (mut remaining, was_ringing) = (interleaved.len() / channels, self.is_ringing());
        if let Some(clavichord) = &mut self.clavichord {
            clavichord.mix(interleaved, channels, &mut self.camera);
            return was_ringing;
        }
        while remaining > 0 && (self.is_ringing() || !self.hands.is_empty()) {
            if self.frames.is_multiple_of(TICK_FRAMES as u64) {
                self.tick();
            }
            let frames = self.frames_in_one_go().min(remaining);
            if self.shared.tuning.are_pickups_moving() {
                self.shared.tuning.advance_pickups();
            }
            let (now, later) = interleaved.split_at_mut(frames * channels);
            self.mix_stretch(now, channels);
            (interleaved, remaining) = (later, remaining - frames);
            self.frames += frames as u64;
        }
        self.frames += remaining as u64;
        self.arrive_if_at_rest();
        was_ringing
    }

    /// How long nothing but the masses will change.
    fn frames_in_one_go(&self) -> usize {
        if self.shared.tuning.are_pickups_moving() {
            return 1;
        }
        let to_tick = TICK_FRAMES - (self.frames % TICK_FRAMES as u64) as usize;
        let awake = self.voices.iter().enumerate().filter(|(_, voice)| voice.awake);
        awake.fold(to_tick, |frames, (index, voice)| {
            frames.min(MAX_STEPS / voice.pace.substeps).min(self.camera.frames_to_pose(index))
        })
    }

    fn mix_stretch(&mut self, interleaved: &mut [f32], channels: usize) {
        let (world, frames) = (self.shared.world(), interleaved.len() / channels);
        self.stepper.run(&world, &mut self.voices, &mut self.motions, &mut self.camera, frames);

        let pairs = &mut [[[0.0; TICK_FRAMES]; 2]; MAX_CHANNELS / 2][..world.program.channels.div_ceil(2)];
        for (index, (voice, motion)) in self.voices.iter_mut().zip(&mut self.motions).enumerate() {
            if !voice.awake {
                continue;
            }
            let mut is_sane = true;
            for (channel, span) in
                pairs.as_flattened_mut().iter_mut().take(world.program.channels).enumerate()
            {
                voice.decimator.output(channel, &mut span[..frames]);
                // The whole span, which is quicker. Past `frames` it holds zeros.
                is_sane &= span
                    .as_chunks::<4>()
                    .0
                    .iter()
                    .fold(f32x4::ZERO, |sum, &four| sum + f32x4::from(four).abs())
                    .reduce_add()
                    < RUNAWAY_SUM;
            }
            if !is_sane && !voice.gate.is_shut() {
                self.runaways += 1;
                motion.clear(world.program, world.tuning);
                voice.sleep(&world);
                voice.proceed(&world, motion);
                continue;
            }
            voice.clock += frames as f64 * voice.dilation * world.slow_motion / world.sample_rate;
            self.camera.observe(index, &pairs[0], frames, &mut |poses| poses.extend(motion.look().pose()));
            if !voice.gate.is_shut() {
                voice.gate.pass(pairs, interleaved, channels);
            }
        }
        self.camera.wind(frames, world.slow_motion);
    }

    /// With nothing moving there is nothing to click, and the next sound should not start mid-glide.
    pub(super) fn arrive_if_at_rest(&mut self) {
        if !self.is_ringing() {
            self.shared.slow_motion.arrive();
            if self.shared.tuning.is_gliding() {
                self.shared.tuning.arrive(&self.shared.program.coefficients);
                self.motions
                    .iter_mut()
                    .for_each(|motion| motion.change().weigh(&self.shared.tuning.now.bodies));
            }
        }
    }

    fn tick(&mut self) {
        let seconds = TICK_FRAMES as f64 / self.shared.sample_rate;
        self.shared.slow_motion.advance(seconds);
        if self.shared.tuning.is_gliding() {
            self.glide(seconds);
        }
        let world = self.shared.world();
        self.voices
            .iter_mut()
            .zip(&mut self.motions)
            .for_each(|(voice, motion)| voice.proceed(&world, motion));
        self.move_hands(seconds);
        for (motion, _) in self.motions.iter_mut().zip(&self.voices).filter(|(_, voice)| FULL && voice.awake)
        {
            motion.bank().into_iter().for_each(Bank::sweep);
            self.shared.program.support.iter().for_each(|support| motion.change().steady(support));
        }

        let world = self.shared.world();
        self.voices.iter_mut().filter(|voice| voice.awake).for_each(|voice| voice.repace(&world, seconds));
        if self.frames.is_multiple_of(VIGIL_FRAMES) {
            self.keep_vigil();
        }
    }

    fn glide(&mut self, seconds: f64) {
        let (tuning, target) = (&mut self.shared.tuning, &self.shared.program.coefficients);
        // Moving a microphone can change which mode names the pitch, but not how anything moves.
        let (before, reshaped) = (tuning.now.fundamental, tuning.now.bodies != target.bodies);
        tuning.advance(target, seconds);
        for (voice, motion) in self.voices.iter_mut().zip(&mut self.motions) {
            voice.vigil.disturb();
            if reshaped {
                motion.change().weigh(&tuning.now.bodies);
                // Keeps the width of the swing. Otherwise a slider could pump energy in without limit.
                motion.change().scale_velocities((tuning.now.fundamental / before) as f32);
            }
        }
    }

    /// Hands wait for the voice to fade, since stopping a swing dead would click.
    pub(super) fn move_hands(&mut self, seconds: f64) {
        if self.hands.is_empty() {
            return;
        }
        let (world, voice) = (self.shared.world(), &mut self.voices[0]);
        if !voice.awake {
            voice.key = None;
            voice.wake(&world, None);
        }
        voice.vigil.disturb();
        voice.gate.close(controls::GRAB_SECONDS);
        if voice.gate.is_shut() && voice.next.is_none() {
            (voice.arm, voice.driver) = Default::default();
            let bodies = &world.tuning.now.bodies;
            self.hands.advance(&mut self.motions[0], bodies, seconds, world.program.full_scale);
            voice.calmed = self.hands.hold_a_free_mass(bodies);
            if self.hands.is_empty() {
                voice.open(&world);
            }
        }
    }

    /// Puts spent voices to sleep, and resets any that has run away.
    fn keep_vigil(&mut self) {
        let world = self.shared.world();
        let (program, seconds) = (world.program, VIGIL_FRAMES as f64 / world.sample_rate);
        for (voice, motion) in self.voices.iter_mut().zip(&mut self.motions).filter(|(voice, _)| voice.awake)
        {
            let (energy, period) = (motion.energy(world.tuning), voice.period_seconds(&world));
            match voice.vigil.look(energy, program.silent_energy, seconds, period) {
                Verdict::Ringing => continue,
                Verdict::Still if motion.look().farthest() > AT_REST * program.full_scale => {
                    motion.change().scale_velocities(0.0);
                }
                Verdict::Still => motion.clear(program, world.tuning),
                Verdict::Runaway => {
                    self.runaways += 1;
                    motion.clear(program, world.tuning);
                }
            }
            voice.sleep(&world);
            voice.proceed(&world, motion);
        }
    }
}
