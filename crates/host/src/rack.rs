//! The engines of a whole page behind one stereo output.

use sproing_core::dsp::Limiter;
use sproing_core::source::Snapshot;
use sproing_core::sources::{Blueprint, Factory};
use sproing_core::{Command, Engine};

use crate::message::Message;
use crate::performer::file_channel_resets;
use crate::score::Sequencer;

const CHANNELS: usize = 2;
const PAUSE_FADE_SECONDS: f64 = 0.005;
const LONGEST_STEP_SECONDS: f32 = 0.25;

/// Any number of engines, each in a numbered slot, mixed to stereo behind one limiter.
///
/// Rendering, commands and snapshots allocate nothing, so a rack can run on an audio thread.
pub struct Rack {
    sample_rate: f64,
    factory: Factory,
    units: Vec<Unit>,
    limiter: Limiter,
}

/// One engine in the rack.
struct Unit {
    /// `None` once it is only fading out.
    slot: Option<u32>,
    engine: Engine,
    snapshot: Snapshot,
    sequencer: Option<Sequencer>,
    is_paused: bool,
    /// It falls to 0 for a pause, and rises to 1 afterwards.
    gain: f32,
    /// A step is rounded up to whole frames, and the next is that much shorter.
    frames_to_step: f64,
}

impl Rack {
    /// An empty rack that makes this many frames a second.
    pub fn new(sample_rate: f64) -> Self {
        Self::with_factory(sample_rate, Factory::EVERY_SOURCE)
    }

    /// An empty rack for only those sources that this factory builds.
    pub fn with_factory(sample_rate: f64, factory: Factory) -> Self {
        Self { sample_rate, factory, units: Vec::new(), limiter: Limiter::new(sample_rate, CHANNELS) }
    }

    /// Acts on a message, starting with the next frame.
    pub fn handle(&mut self, message: Message) {
        match message {
            Message::Load { slot, blueprint } => self.load(slot, &blueprint),
            Message::Unload { slot } => self.unload(slot),
            Message::Command { slot, command } => {
                if let Some(unit) = self.find(slot) {
                    unit.engine.apply(command);
                }
            }
            Message::Release { slot, shape } => {
                if let Some(unit) = self.find(slot) {
                    unit.engine.release_from(&shape);
                }
            }
            Message::Play { slot, score } => {
                let sequencer = Sequencer::new(score, self.sample_rate);
                if let Some(unit) = self.find(slot) {
                    // The last score may have been stopped with its wheels and faders anywhere.
                    for command in file_channel_resets() {
                        unit.engine.apply(command);
                    }
                    unit.sequencer = Some(sequencer);
                }
            }
            Message::Pause { slot, is_paused } => {
                if let Some(unit) = self.find(slot) {
                    unit.is_paused = is_paused;
                }
            }
            Message::Step { slot, seconds } => {
                let frames = f64::from(seconds.clamp(0.0, LONGEST_STEP_SECONDS)) * self.sample_rate;
                if let Some(unit) = self.find(slot) {
                    unit.frames_to_step += frames;
                    while unit.frames_to_step > 0.0 {
                        unit.mix(&mut [0.0; CHANNELS]);
                        unit.frames_to_step -= 1.0;
                    }
                }
            }
        }
    }

    /// Fills `interleaved` with the next stereo frames of all engines. No sample exceeds -1 dBFS.
    pub fn render(&mut self, interleaved: &mut [f32]) {
        interleaved.fill(0.0);
        let mut is_sounding = !self.limiter.is_idle();
        let fade_per_frame = (1.0 / (PAUSE_FADE_SECONDS * self.sample_rate)) as f32;
        for unit in &mut self.units {
            is_sounding |= unit.mix_unless_paused(interleaved, fade_per_frame);
        }
        if is_sounding {
            self.limiter.process(interleaved);
        }
    }

    /// Gives every engine the sound that is to push it during its next frames. See [`Engine::feed`].
    pub fn feed(&mut self, samples: &[f32]) {
        for unit in self.units.iter_mut().filter(|unit| unit.slot.is_some()) {
            unit.engine.feed(samples);
        }
    }

    /// Whether anything rings, or a score has still to end.
    pub fn is_playing(&self) -> bool {
        let has_score = |unit: &Unit| unit.sequencer.as_ref().is_some_and(|sequencer| !sequencer.is_over());
        self.units.iter().any(|unit| unit.engine.is_ringing() || has_score(unit))
    }

    /// Takes in the share of real time that rendering took over the last few blocks. See [`Engine::report_load`].
    pub fn report_load(&mut self, share: f32) {
        for unit in &mut self.units {
            unit.engine.report_load(share);
        }
    }

    /// The state of a slot's engine, and what has happened in it since its last snapshot.
    pub fn snapshot(&mut self, slot: u32) -> Option<&Snapshot> {
        let unit = self.find(slot)?;
        unit.engine.snapshot(&mut unit.snapshot);
        unit.snapshot.score_seconds = match &unit.sequencer {
            Some(sequencer) if !sequencer.is_over() => Some(sequencer.seconds() as f32),
            _ => None,
        };
        Some(&unit.snapshot)
    }

    fn find(&mut self, slot: u32) -> Option<&mut Unit> {
        self.units.iter_mut().find(|unit| unit.slot == Some(slot))
    }

    fn load(&mut self, slot: u32, blueprint: &Blueprint) {
        if let Some(old) = self.find(slot)
            && let Blueprint::Patch { program, .. } = blueprint
            && old.snapshot.voices.len() == blueprint.voices()
            && old.engine.retune(program)
        {
            return;
        }
        let engine = Engine::with_factory(blueprint, self.sample_rate, self.factory);
        let snapshot = engine.blank_snapshot();
        let mut unit = Unit {
            slot: Some(slot),
            snapshot,
            engine,
            sequencer: None,
            is_paused: false,
            gain: 1.0,
            frames_to_step: 0.0,
        };
        if let Some(old) = self.find(slot) {
            unit.engine.take_over(&mut old.engine);
            unit.sequencer = old.sequencer.take();
            unit.is_paused = old.is_paused;
            unit.gain = old.gain;
        }
        self.unload(slot);
        self.units.push(unit);
    }

    fn unload(&mut self, slot: u32) {
        if let Some(unit) = self.find(slot) {
            unit.slot = None;
            unit.sequencer = None;
            unit.engine.apply(Command::Silence);
        }
        // Engines that have faded are freed here, since rendering may not free memory.
        self.units.retain(|unit| unit.slot.is_some() || (unit.engine.is_ringing() && unit.gain > 0.0));
    }
}

impl Unit {
    /// As [`Unit::mix`], but fades into a pause and out of it.
    fn mix_unless_paused(&mut self, mut interleaved: &mut [f32], fade_per_frame: f32) -> bool {
        let wanted_gain = if self.is_paused { 0.0 } else { 1.0 };
        let mut is_sounding = false;
        while self.gain != wanted_gain
            && let Some((sums, later)) = std::mem::take(&mut interleaved).split_first_chunk_mut::<CHANNELS>()
        {
            let change = if self.is_paused { -fade_per_frame } else { fade_per_frame };
            self.gain = (self.gain + change).clamp(0.0, 1.0);
            let mut frame = [0.0; CHANNELS];
            is_sounding |= self.mix(&mut frame);
            for (sum, sample) in sums.iter_mut().zip(frame) {
                *sum += self.gain * sample;
            }
            interleaved = later;
        }
        if !self.is_paused {
            is_sounding |= self.mix(interleaved);
        }
        is_sounding
    }

    /// Adds the next frames, and returns whether they may have any sound in them.
    fn mix(&mut self, mut interleaved: &mut [f32]) -> bool {
        let mut is_sounding = false;
        while interleaved.len() >= CHANNELS {
            let mut frames = interleaved.len() / CHANNELS;
            if let Some(sequencer) = &mut self.sequencer {
                frames = sequencer.advance(&mut self.engine, frames);
            }
            let (now, later) = interleaved.split_at_mut(frames * CHANNELS);
            is_sounding |= self.engine.is_ringing();
            self.engine.mix(now, CHANNELS);
            interleaved = later;
        }
        is_sounding
    }
}
