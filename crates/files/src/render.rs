//! Plays a score a block at a time, in constant memory.

use sproing_core::{Engine, Program};
use sproing_host::{Score, Sequencer};

const VOICES: usize = 16;
const BLOCK_FRAMES: usize = 256;
/// A released note is gone well within this.
const LONGEST_TAIL_SECONDS: f64 = 4.0;
const FADE_SECONDS: f64 = 0.01;

pub struct Rendering {
    engine: Engine,
    sequencer: Sequencer,
    rate: u32,
    block: Vec<f32>,
    frame: u64,
    /// It stops between these two frames, as soon as it is silent.
    earliest_end: u64,
    latest_end: u64,
    is_silent: bool,
}

impl Rendering {
    /// With `rings_on`, it lasts until the last notes have died away. Otherwise it fades out as the score ends.
    pub fn new(program: &Program, score: Score, rate: u32, rings_on: bool) -> Self {
        let frames = |seconds: f64| (seconds * f64::from(rate)).round() as u64;
        Self {
            engine: Engine::new(program, rate.into(), score.notes().min(VOICES)),
            earliest_end: frames(score.seconds),
            latest_end: frames(score.seconds + if rings_on { LONGEST_TAIL_SECONDS } else { 0.0 }),
            is_silent: score.notes() == 0,
            sequencer: Sequencer::new(score, rate.into()),
            rate,
            block: Vec::new(),
            frame: 0,
        }
    }

    pub fn channels(&self) -> usize {
        self.engine.channels()
    }

    pub fn most_frames(&self) -> u64 {
        self.latest_end
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.frame as f32 / self.earliest_end.max(1) as f32).min(1.0)
    }

    /// The next interleaved frames, or `None` at the end.
    pub fn next_block(&mut self) -> Option<&[f32]> {
        let is_in_tail = self.frame >= self.earliest_end;
        let end = if is_in_tail && !self.is_silent { self.latest_end } else { self.earliest_end };
        let most = end.checked_sub(self.frame).filter(|&frames| frames > 0)?.min(BLOCK_FRAMES as u64);
        let (frames, channels) = (self.sequencer.advance(&mut self.engine, most as usize), self.channels());
        self.block.resize(frames * channels, 0.0);
        self.engine.render(&mut self.block);
        self.is_silent = !self.engine.is_ringing();

        let fade_frames = (FADE_SECONDS * f64::from(self.rate)) as f32;
        for frame in self.block.chunks_exact_mut(channels) {
            self.frame += 1;
            let left = (self.latest_end - self.frame) as f32 / fade_frames;
            if left < 1.0 {
                frame.iter_mut().for_each(|sample| *sample *= left * left * (3.0 - 2.0 * left));
            }
        }
        Some(&self.block)
    }
}
