//! Watches a voice's energy, to put it to sleep when it is spent and to catch it if it runs away.

use super::kernel::Energy;

/// Left alone, energy can only fall. The margin covers the ripple of measuring it between steps.
const RUNAWAY: f32 = 100.0;
const STILL_SECONDS: f64 = 0.25;

pub enum Verdict {
    Ringing,
    /// Out of energy, or at a standstill that moved anchors keep strained.
    Still,
    Runaway,
}

#[derive(Default)]
pub struct EnergyMonitor {
    /// Whether something has added or held energy since the last judgement.
    disturbed: bool,
    most_energy: f32,
    still_seconds: f64,
}

impl EnergyMonitor {
    /// Says that energy may have been put in, so that a rise is no runaway.
    pub fn disturb(&mut self) {
        self.disturbed = true;
    }

    /// `seconds` have passed since the last judgement, and one swing takes `period_seconds`.
    pub fn judge(
        &mut self,
        energy: Energy,
        silent_energy: f32,
        seconds: f64,
        period_seconds: f64,
    ) -> Verdict {
        let total = energy.total.abs().max(energy.kinetic);
        if !energy.total.is_finite() {
            return Verdict::Runaway;
        }
        if std::mem::take(&mut self.disturbed) {
            self.most_energy = self.most_energy.max(total);
            self.still_seconds = 0.0;
            return Verdict::Ringing;
        }
        self.still_seconds = if energy.kinetic <= silent_energy { self.still_seconds + seconds } else { 0.0 };
        if total <= silent_energy || self.still_seconds > STILL_SECONDS.max(period_seconds) {
            Verdict::Still
        } else if total > RUNAWAY * self.most_energy {
            Verdict::Runaway
        } else {
            Verdict::Ringing
        }
    }
}
