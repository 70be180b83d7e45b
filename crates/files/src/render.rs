//! Plays a score a block at a time.

use sproing_core::dsp::ease;
use sproing_core::{Engine, Program};
use sproing_host::{Score, Sequencer};

const VOICES: usize = 16;
const BLOCK_FRAMES: u64 = 256;
/// A bell, which has no damper, is faint by then. Any other note is long gone.
const LONGEST_TAIL_SECONDS: f64 = 15.0;
const FADE_SECONDS: f64 = 0.01;

/// A render in progress. Call [`Rendering::next_block`] until it is over.
pub struct Rendering {
    engine: Engine,
    sequencer: Sequencer,
    block: Vec<f32>,
    /// How many frames have been rendered.
    frame: u64,
    /// The frame at which the score ends. From there on, the render stops as soon as it is silent.
    earliest_end: u64,
    /// The frame by which it has faded out, silent or not.
    latest_end: u64,
    fade_frames: f32,
    is_silent: bool,
    /// Sound that pushes the patch from the first frame on.
    incoming: Vec<f32>,
}

impl Rendering {
    /// With `rings_on`, it lasts until the last notes have died away. Otherwise it fades out as the score ends.
    pub fn new(program: &Program, score: Score, rate: u32, rings_on: bool) -> Self {
        let rate = f64::from(rate);
        let frames = |seconds: f64| (seconds * rate).round() as u64;
        let tail_seconds = if rings_on { LONGEST_TAIL_SECONDS } else { 0.0 };
        Self {
            engine: Engine::new(program, rate, score.notes().min(VOICES)),
            earliest_end: frames(score.seconds),
            latest_end: frames(score.seconds + tail_seconds),
            fade_frames: (FADE_SECONDS * rate) as f32,
            is_silent: score.notes() == 0,
            sequencer: Sequencer::new(score, rate),
            block: Vec::new(),
            frame: 0,
            incoming: Vec::new(),
        }
    }

    /// The same render, with a sound of one channel played into the patch.
    pub fn with_incoming(self, incoming: Vec<f32>) -> Self {
        Self { incoming, ..self }
    }

    /// The samples in each frame.
    pub fn channels(&self) -> usize {
        self.engine.channels()
    }

    /// The longest that the render can turn out to be.
    pub fn most_frames(&self) -> u64 {
        self.latest_end
    }

    /// The share of the score that has been played, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.frame as f32 / self.earliest_end.max(1) as f32).min(1.0)
    }

    /// The next interleaved frames, or `None` at the end.
    pub fn next_block(&mut self) -> Option<&[f32]> {
        let is_ringing_on = self.frame >= self.earliest_end && !self.is_silent;
        let end = if is_ringing_on { self.latest_end } else { self.earliest_end };
        if self.frame >= end {
            return None;
        }
        let most_frames = (end - self.frame).min(BLOCK_FRAMES) as usize;
        let frames = self.sequencer.advance(&mut self.engine, most_frames);
        let channels = self.channels();
        self.block.resize(frames * channels, 0.0);
        let incoming = self.incoming.get(self.frame as usize..).unwrap_or_default();
        self.engine.feed(&incoming[..frames.min(incoming.len())]);
        self.engine.render(&mut self.block);
        self.is_silent = !self.engine.is_ringing();

        for frame in self.block.chunks_exact_mut(channels) {
            self.frame += 1;
            let fade_left = (self.latest_end - self.frame) as f32 / self.fade_frames;
            if fade_left < 1.0 {
                for sample in frame {
                    *sample *= ease(fade_left);
                }
            }
        }
        Some(&self.block)
    }
}
