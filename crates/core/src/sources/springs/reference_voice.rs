//! The plainest way to play a note, for the benchmark.

use super::kernel::Reference;
use super::pace::Pace;
use crate::dsp::notes::note_hz;
use crate::program::Program;

/// One note on the scalar reference step, struck in an instant and with no output stage. The benchmark
/// measures the fast kernels against it.
pub struct ReferenceVoice {
    reference: Reference,
    pace: Pace,
}

impl ReferenceVoice {
    /// Strikes with every mallet.
    pub fn new(program: &Program, sample_rate: f64, note: u8) -> Self {
        let coefficients = &program.coefficients;
        let mut reference = Reference::new(program.rest.len());
        for head in &program.mallets {
            let mass = head.mass as usize;
            reference.velocities[mass] += head.impulse * coefficients.point_masses[mass].inverse_mass;
        }
        Self { reference, pace: Pace::steady(coefficients, sample_rate, note_hz(note) / program.pitch_hz()) }
    }

    /// The steps in each sample, which are as many as the engine takes for this note.
    pub fn substeps(&self) -> usize {
        self.pace.substeps
    }

    /// Adds what the first microphone hears to `samples`.
    pub fn mix(&mut self, program: &Program, samples: &mut [f32]) {
        let pickup = program.coefficients.pickups[0];
        for sample in samples {
            for _ in 0..self.pace.substeps {
                self.reference.step(&program.coefficients, self.pace.step);
            }
            *sample += self.reference.displacements[pickup.mass as usize].dot(pickup.weight);
        }
    }
}
