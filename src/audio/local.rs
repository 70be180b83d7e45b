//! The engine on the main thread: for silent diagrams, and for all while sound is locked or missing.
//! The studio has `bridge::Local` in its place.

use sproing_core::host::Snapshot;
use sproing_core::{Command, Engine, Program};

const SOUNDING_RATE: f64 = 48_000.0;
/// Plenty for a swing of about once a second.
const SILENT_RATE: f64 = 4000.0;
/// After a longer gap, such as a hidden tab, the world carries on from where it was.
const LONGEST_FRAME_SECONDS: f64 = 0.1;

pub struct Local {
    engine: Engine,
    snapshot: Snapshot,
    rate: f64,
    frames_owed: f64,
    unheard: Vec<f32>,
}

impl Local {
    pub fn new(program: &Program, voices: usize, sounding: bool) -> Self {
        let rate = if sounding { SOUNDING_RATE } else { SILENT_RATE };
        let engine = Engine::new(program, rate, voices);
        Self { snapshot: engine.blank_snapshot(), engine, rate, frames_owed: 0.0, unheard: Vec::new() }
    }

    pub fn apply(&mut self, command: Command) {
        self.engine.apply(command);
    }

    /// It must have the same parts.
    #[cfg_attr(feature = "studio", allow(dead_code))]
    pub fn load(&mut self, program: &Program) {
        _ = self.engine.retune(program);
    }

    pub fn advance(&mut self, seconds: f64) -> Snapshot {
        self.frames_owed += seconds.clamp(0.0, LONGEST_FRAME_SECONDS) * self.rate;
        self.unheard.resize(self.frames_owed as usize * self.engine.channels(), 0.0);
        self.frames_owed = self.frames_owed.fract();
        self.engine.render(&mut self.unheard);
        self.engine.snapshot(&mut self.snapshot);
        self.snapshot.clone()
    }
}

#[cfg(test)]
mod tests {
    use sproing_core::{compile, presets};

    use super::*;

    fn struck() -> Local {
        let mut local = Local::new(&compile(&presets::harp()).unwrap(), 1, true);
        local.apply(Command::Strike { velocity: 1.0 });
        local
    }

    #[test]
    fn a_second_is_a_second_at_any_frame_rate() {
        for rate in [30, 60, 144] {
            let mut local = struck();
            let clock =
                (0..rate).fold(0.0, |_, _| local.advance(1.0 / f64::from(rate)).voices[0].clock_seconds);
            assert!((clock - 1.0).abs() < 1e-4, "{clock} s at {rate} Hz");
        }
    }

    #[test]
    fn a_long_gap_does_bounded_work() {
        assert!((struck().advance(60.0).voices[0].clock_seconds - 0.1).abs() < 1e-4);
    }
}
