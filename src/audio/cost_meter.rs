//! Times an engine on this device, for the lessons that show what a sound costs.

use sproing_core::sources::Blueprint;
use sproing_core::{Command, Engine};

use super::page_engine::SOUNDING_RATE;
use crate::browser::dom;

const BLOCK_FRAMES: usize = 128;
/// The length of one try: a few ticks of the coarsest browser clock.
const TRY_SECONDS: f64 = 0.004;
/// Blocks that are not timed after the commands, so that any change of mesh is over.
const SETTLING_BLOCKS: usize = 14;
/// Blocks between two looks at the clock.
const BATCH_BLOCKS: usize = 2;

/// An engine that nobody hears or sees.
pub struct CostMeter {
    engine: Engine,
}

impl CostMeter {
    pub fn new(blueprint: &Blueprint) -> Self {
        Self { engine: Engine::from_blueprint(blueprint, SOUNDING_RATE) }
    }

    /// The share of real time that it takes after some commands, which keep it ringing for `lasting_blocks`. It is
    /// the best of several short tries, since any one may be interrupted.
    pub fn measure(&mut self, commands: &[Command], lasting_blocks: usize, tries: usize) -> f64 {
        let mut best = f64::INFINITY;
        let mut blocks_left = 0;
        for _ in 0..tries {
            if blocks_left == 0 {
                for &command in commands {
                    self.engine.apply(command);
                }
                self.render(SETTLING_BLOCKS);
                blocks_left = lasting_blocks;
            }
            let start = dom::seconds_now();
            let mut blocks = 0;
            while blocks < lasting_blocks && dom::seconds_now() - start < TRY_SECONDS {
                self.render(BATCH_BLOCKS);
                blocks += BATCH_BLOCKS;
            }
            let sound_seconds = (blocks * BLOCK_FRAMES) as f64 / SOUNDING_RATE;
            best = best.min((dom::seconds_now() - start) / sound_seconds);
            blocks_left = blocks_left.saturating_sub(blocks);
        }
        best
    }

    fn render(&mut self, blocks: usize) {
        for _ in 0..blocks {
            self.engine.mix(&mut [0.0; 2 * BLOCK_FRAMES], 2);
        }
    }
}
