//! An engine that is seen and not heard, on the page's own thread. It runs silent diagrams, and all others while
//! sound is locked or missing.

use sproing_core::source::Snapshot;
use sproing_core::sources::Factory;
use sproing_host::{Message, Rack};

/// For what would be heard, if sound were on.
pub const SOUNDING_RATE: f64 = 48_000.0;
/// Plenty for a swing of about once a second.
pub const SILENT_RATE: f64 = 4000.0;
const BLOCK_FRAMES: usize = 128;
/// After a longer gap between video frames, such as a hidden tab, the world carries on from where it was.
pub const LONGEST_FRAME_SECONDS: f64 = 0.1;
/// A patch that needs more of each video frame than this runs slow, so that the page stays responsive.
const BUDGET_SECONDS: f64 = 0.01;

/// The same rack as the worklet has, driven by video frames in place of the sound card.
pub struct PageEngine {
    rack: Rack,
    sample_rate: f64,
    /// The part of a frame that the last video frame left over.
    frames_owed: f64,
}

impl PageEngine {
    pub fn new(sample_rate: f64, factory: Factory) -> Self {
        Self { rack: Rack::with_factory(sample_rate, factory), sample_rate, frames_owed: 0.0 }
    }

    pub fn handle(&mut self, message: Message) {
        self.rack.handle(message);
    }

    /// Simulates the `seconds` that have passed, or as much as fits in the budget by the clock `now`.
    pub fn advance(&mut self, seconds: f64, now: impl Fn() -> f64) {
        self.frames_owed += seconds.clamp(0.0, LONGEST_FRAME_SECONDS) * self.sample_rate;
        let mut frames_left = self.frames_owed as usize;
        self.frames_owed = self.frames_owed.fract();

        let deadline = now() + BUDGET_SECONDS;
        let mut unheard = [0.0; 2 * BLOCK_FRAMES];
        while frames_left > 0 && now() < deadline {
            let frames = frames_left.min(BLOCK_FRAMES);
            self.rack.render(&mut unheard[..2 * frames]);
            frames_left -= frames;
        }
    }

    pub fn snapshot(&mut self, slot: u32) -> Option<Snapshot> {
        self.rack.snapshot(slot).cloned()
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use sproing_core::sources::Blueprint;
    use sproing_core::{Command, compile, presets};

    use super::*;

    fn struck() -> PageEngine {
        let mut engine = PageEngine::new(SOUNDING_RATE, Factory::SPRINGS_ONLY);
        let blueprint = Blueprint::patch(compile(&presets::harp()).unwrap(), 1);
        engine.handle(Message::Load { slot: 0, blueprint });
        engine.handle(Message::Command { slot: 0, command: Command::Strike { velocity: 1.0 } });
        engine
    }

    fn simulated_seconds(engine: &mut PageEngine) -> f64 {
        engine.snapshot(0).unwrap().voices[0].clock_seconds
    }

    #[test]
    fn a_second_is_a_second_at_any_frame_rate() {
        for rate in [30, 60, 144] {
            let mut engine = struck();
            for _ in 0..rate {
                engine.advance(1.0 / f64::from(rate), || 0.0);
            }
            let seconds = simulated_seconds(&mut engine);
            assert!((seconds - 1.0).abs() < 1e-4, "{seconds} s at {rate} Hz");
        }
    }

    #[test]
    fn a_long_gap_does_bounded_work() {
        let mut engine = struck();
        engine.advance(60.0, || 0.0);
        assert!((simulated_seconds(&mut engine) - 0.1).abs() < 1e-4);
    }

    #[test]
    fn a_slow_device_runs_slow_and_does_not_catch_up_later() {
        // Each look at this clock finds it 3 ms later, so three blocks start within the budget.
        let clock = Cell::new(0.0);
        let mut engine = struck();
        engine.advance(0.1, || clock.replace(clock.get() + 0.003));
        engine.advance(0.0, || 0.0);
        assert!((simulated_seconds(&mut engine) - 3.0 * 128.0 / 48_000.0).abs() < 1e-6);
    }
}
