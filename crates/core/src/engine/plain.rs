use super::kernel::reference::Reference;
use super::keys::note_hz;
use super::pace::{Pace, Playing};
use crate::program::Program;

/// One note on the scalar reference step, struck in an instant and with no output stage. The benchmark
/// measures the fast kernels against it.
pub struct PlainVoice {
    reference: Reference,
    pace: Pace,
}

impl PlainVoice {
    /// Strikes with every mallet.
    pub fn new(program: &Program, sample_rate: f64, note: u8) -> Self {
        let coefficients = &program.coefficients;
        let playing = Playing {
            dilation: note_hz(note) / program.pitch_hz(),
            slow_motion: 1.0,
            loss: 1.0,
            damper: 0.0,
        };
        let mut reference = Reference::new(program.rest.len());
        for head in &program.mallets {
            let mass = head.mass as usize;
            reference.velocities[mass] += head.impulse * coefficients.bodies[mass].inverse_mass;
        }
        Self {
            reference,
            pace: Pace::plan(coefficients, coefficients.top_frequency(), sample_rate, playing, 1),
        }
    }

    /// The steps in each sample, which are as many as the engine takes for this note.
    pub fn substeps(&self) -> usize {
        self.pace.substeps
    }

    /// Adds what the first microphone hears to `samples`.
    pub fn mix(&mut self, program: &Program, samples: &mut [f32]) {
        let pickup = program.coefficients.pickups[0];
        for sample in samples {
            (0..self.pace.substeps).for_each(|_| self.reference.step(&program.coefficients, self.pace.step));
            *sample += self.reference.displacements[pickup.mass as usize].dot(pickup.weight);
        }
    }
}
