//! Renders the voices a stretch of frames at a time, and looks after them at the ticks in between.

use wide::f32x4;

use super::energy_monitor::Verdict;
use super::state::SpringSource;
use crate::dsp::clock::{Span, TICK_FRAMES};
use crate::dsp::substeps::MAX_STEPS;
use crate::program::{MAX_CHANNELS, MAX_TRACKS};
use crate::source::Recorder;

/// Each voice's energy is measured once in this many frames.
const ENERGY_CHECK_FRAMES: u64 = 512;
/// A voice a thousand times over full scale has run away, whatever its energy says.
const RUNAWAY_SUM: f32 = 1000.0 * TICK_FRAMES as f32;
/// A still voice further than this share of full scale from its rest shape stays where it is.
const AT_REST: f32 = 1e-4;

impl SpringSource {
    pub(super) fn render(&mut self, mut out: &mut [f32], channels: usize, recorder: &mut Recorder) {
        while out.len() >= channels && (self.is_anything_ringing() || !self.hands.is_empty()) {
            if self.world.clock.tick() {
                self.tick(recorder);
            }
            let frames = self.longest_stretch(recorder).min(out.len() / channels);
            if self.world.tuning.are_pickups_moving() {
                self.world.tuning.advance_pickups();
            }
            let (now, later) = out.split_at_mut(frames * channels);
            self.mix_stretch(now, channels, recorder);
            self.world.clock.advance(frames);
            self.world.incoming.advance(frames);
            out = later;
        }
        self.world.clock.advance(out.len() / channels);
        self.arrive_if_at_rest();
    }

    /// For how many frames nothing but the masses will change.
    fn longest_stretch(&self, recorder: &Recorder) -> usize {
        if self.world.tuning.are_pickups_moving() {
            return 1;
        }
        let mut frames = self.world.clock.frames_to_tick();
        for (index, voice) in self.voices.iter().enumerate() {
            if voice.awake {
                frames = frames.min(MAX_STEPS / voice.pace.substeps).min(recorder.frames_to_pose(index));
            }
        }
        frames
    }

    fn mix_stretch(&mut self, out: &mut [f32], channels: usize, recorder: &mut Recorder) {
        let frames = out.len() / channels;
        self.stepper.run(&self.world, &mut self.voices, &mut self.motions, recorder, frames);
        if self.body.is_some() {
            self.mix_through_body(out, channels, recorder);
        } else {
            self.mix_voices(out, channels, recorder);
        }
        recorder.end_stretch(frames, self.world.clock.speed());
    }

    /// Sums all the voices' tracks, lets the last two drive the body, and adds both the rest and the body to `out`.
    fn mix_through_body(&mut self, out: &mut [f32], channels: usize, recorder: &mut Recorder) {
        let frames = out.len() / channels;
        let bridge_track = self.world.program.bridge_track();
        let tracks = bridge_track + 2;
        let sums = &mut [0.0; TICK_FRAMES * MAX_TRACKS][..frames * tracks];
        self.mix_voices(sums, tracks, recorder);

        let mut forces = [[0.0; TICK_FRAMES]; 2];
        for (frame, sums) in sums.chunks_exact(tracks).enumerate() {
            forces[0][frame] = sums[bridge_track];
            forces[1][frame] = sums[bridge_track + 1];
        }
        let mut heard = [[0.0; TICK_FRAMES]; MAX_CHANNELS];
        let is_driven = self.is_anything_ringing();
        if is_driven && let Some(body) = &mut self.body {
            body.run(&self.world.clock, &forces, frames, &mut heard);
        }
        recorder.observe_body([&heard[0], &heard[1]], frames);
        for (frame, (out, sums)) in out.chunks_exact_mut(channels).zip(sums.chunks_exact(tracks)).enumerate()
        {
            for ((sample, direct), from_body) in out.iter_mut().zip(&sums[..bridge_track]).zip(&heard) {
                *sample += direct + from_body[frame];
            }
        }
    }

    /// Adds each voice's tracks to `mix`, which has `width` samples to a frame.
    fn mix_voices(&mut self, mix: &mut [f32], width: usize, recorder: &mut Recorder) {
        let world = &self.world;
        let program = &world.program;
        let frames = mix.len() / width;
        let pairs = &mut [[[0.0; TICK_FRAMES]; 2]; MAX_TRACKS / 2][..program.tracks().div_ceil(2)];
        let mut played_force = [0.0; TICK_FRAMES];
        for (index, (voice, motion)) in self.voices.iter_mut().zip(&mut self.motions).enumerate() {
            if !voice.awake {
                continue;
            }
            let mut is_sane = true;
            for (track, span) in pairs.as_flattened_mut().iter_mut().enumerate() {
                if world.tuning.pickups.iter().any(|pickup| usize::from(pickup.track) == track) {
                    voice.decimator.output(track, &mut span[..frames]);
                    is_sane &= sum_of_sizes(span) < RUNAWAY_SUM;
                } else {
                    span.fill(0.0);
                }
            }
            // Resetting just this voice spares the other notes, which the engine's own guard could not do.
            if !is_sane && !voice.gate.is_shut() {
                recorder.count_runaway();
                motion.clear(world);
                voice.sleep(world);
                voice.proceed(world, motion);
                continue;
            }
            voice.clock_seconds +=
                frames as f64 * voice.dilation * world.clock.speed() / world.clock.sample_rate;
            recorder.observe(index, &pairs[0], frames, &mut |poses| motion.add_pose(poses));

            let (direct, bridge) = pairs.split_at_mut(program.bridge_track() / 2);
            let mut bridge = bridge.first_mut();
            if let Some([left, right]) = &mut bridge {
                recorder.observe_bridge(index, left, frames);
                *right = *left;
                if !voice.is_unstruck && !voice.gate.is_shut() {
                    for (sum, force) in played_force.iter_mut().zip(left) {
                        *sum += *force;
                    }
                }
            }
            if !voice.gate.is_shut() {
                voice.fader.apply(&mut direct.as_flattened_mut()[..program.channels], bridge, frames);
                voice.gate.pass(pairs, mix, width);
            }
        }
        self.world.shaking.advance(&played_force[..frames]);
    }

    fn tick(&mut self, recorder: &mut Recorder) {
        let seconds = self.world.clock.tick_seconds();
        if self.world.tuning.is_gliding() {
            self.glide(seconds);
        }
        for (voice, motion) in self.voices.iter_mut().zip(&mut self.motions) {
            voice.proceed(&self.world, motion);
        }
        self.move_hands(seconds);
        if self.body.is_some() {
            self.rouse_answering_voices();
        }
        for (voice, motion) in self.voices.iter_mut().zip(&mut self.motions) {
            if !voice.awake {
                continue;
            }
            if let Some(bank) = motion.bank() {
                bank.stop_spent_modes();
            }
            if let Some(support) = &self.world.program.support {
                motion.change().steady(support);
            }
            voice.repace(&self.world, seconds);
        }
        let (is_driven, is_played) = (self.is_any_voice_awake(), self.ringing_voices() > 0);
        if let Some(body) = &mut self.body {
            body.is_hushed &= !is_played;
            body.tick(&self.world.clock, is_driven);
        }
        if self.world.clock.is_at_multiple_of(ENERGY_CHECK_FRAMES) {
            self.check_energies(recorder);
        }
    }

    fn glide(&mut self, seconds: f64) {
        let tuning = &mut self.world.tuning;
        let target = &self.world.program.coefficients;
        // Moving a microphone can change which mode names the pitch, but not how anything moves.
        let is_reshaped = tuning.now.point_masses != target.point_masses;
        let fundamental_before = tuning.now.fundamental;
        tuning.advance(target, seconds);
        for (voice, motion) in self.voices.iter_mut().zip(&mut self.motions) {
            voice.energy_monitor.disturb();
            if is_reshaped {
                let masses = motion.change();
                masses.weigh(&tuning.now.point_masses);
                // Keeps the width of the swing. Otherwise a slider could pump energy in without limit.
                masses.scale_velocities((tuning.now.fundamental / fundamental_before) as f32);
            }
        }
    }

    /// Puts spent voices to sleep, and resets any that has run away.
    fn check_energies(&mut self, recorder: &mut Recorder) {
        let world = &self.world;
        let program = &world.program;
        let seconds = ENERGY_CHECK_FRAMES as f64 / world.clock.sample_rate;
        for (voice, motion) in self.voices.iter_mut().zip(&mut self.motions) {
            if !voice.awake {
                continue;
            }
            let energy = motion.energy(&world.tuning);
            let period = voice.period_seconds(world);
            match voice.energy_monitor.judge(energy, program.silent_energy, seconds, period) {
                Verdict::Ringing => continue,
                Verdict::Still if motion.look().farthest() > AT_REST * program.full_scale => {
                    motion.change().scale_velocities(0.0);
                }
                Verdict::Still => motion.clear(world),
                Verdict::Runaway => {
                    recorder.count_runaway();
                    motion.clear(world);
                }
            }
            voice.sleep(world);
            voice.proceed(world, motion);
        }
    }
}

/// It takes the whole span, which is quicker. Past the end of the stretch that holds zeros.
fn sum_of_sizes(span: &Span) -> f32 {
    let fours = span.as_chunks::<4>().0;
    fours.iter().fold(f32x4::ZERO, |sum, &four| sum + f32x4::from(four).abs()).reduce_add()
}
