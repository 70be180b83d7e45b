//! The time that every source keeps: frames, the ticks between stretches of them, and slow motion.

use super::slow_motion::SlowMotion;

/// Settings move once in this many frames. Ticks are counted from the clock's start and not from the block's,
/// so the size of a block cannot change the sound.
pub const TICK_FRAMES: usize = 32;

/// One channel of the frames between two ticks.
pub type Span = [f32; TICK_FRAMES];

/// The nearest rate that the engine supports. What is not a number counts as the lowest.
pub fn usable_rate(sample_rate: f64) -> f64 {
    if sample_rate >= 1000.0 { sample_rate.min(768_000.0) } else { 1000.0 }
}

pub struct Clock {
    pub sample_rate: f64,
    pub slow_motion: SlowMotion,
    frames: u64,
}

impl Clock {
    pub fn new(sample_rate: f64) -> Self {
        Self { sample_rate, slow_motion: SlowMotion::FULL_SPEED, frames: 0 }
    }

    /// The speed of time, 1 at full speed.
    pub fn speed(&self) -> f64 {
        self.slow_motion.speed
    }

    /// The real time between two ticks.
    pub fn tick_seconds(&self) -> f64 {
        TICK_FRAMES as f64 / self.sample_rate
    }

    /// If a tick is due, moves slow motion on and returns true. Call it once before each stretch of frames.
    pub fn tick(&mut self) -> bool {
        let is_due = self.is_at_tick();
        if is_due {
            self.slow_motion.advance(self.tick_seconds());
        }
        is_due
    }

    pub fn is_at_tick(&self) -> bool {
        self.is_at_multiple_of(TICK_FRAMES as u64)
    }

    /// For work that is done less often than at every tick.
    pub fn is_at_multiple_of(&self, frames: u64) -> bool {
        self.frames.is_multiple_of(frames)
    }

    /// The longest that the next stretch may be.
    pub fn frames_to_tick(&self) -> usize {
        TICK_FRAMES - (self.frames % TICK_FRAMES as u64) as usize
    }

    pub fn advance(&mut self, frames: usize) {
        self.frames += frames as u64;
    }
}
