//! The air is too slow to hear as it runs. So it is run flat out for a while, and a microphone's trace is played.

use sproing_core::sim::air::{PLAYED_STEPS, Piston};
use sproing_core::sources::Blueprint;

use super::model::{Air, RECORDED_STEPS};
use crate::browser::dom;

/// The most real time that a recording may take, in all and in one frame.
const MOST_SECONDS: f64 = 4.0;
const MOST_SECONDS_IN_A_FRAME: f64 = 0.02;
/// The clock is read after about this many steps of a particle.
const PARTICLE_STEPS_IN_A_BATCH: usize = 40_000;

#[derive(Clone, Copy)]
pub struct Recording {
    began_seconds: f64,
}

impl Recording {
    pub fn begin(air: &mut Air) -> Self {
        air.is_push_due = true;
        Self { began_seconds: dom::seconds_now() }
    }

    /// Runs the air for a frame. Returns whether the recording is over.
    pub fn advance(self, air: &mut Air) -> bool {
        let start = dom::seconds_now();
        let batch = 1 + PARTICLE_STEPS_IN_A_BATCH / air.particles as usize;
        let has_time = || dom::seconds_now() - start < MOST_SECONDS_IN_A_FRAME;
        while air.is_push_due || (air.trace.len() < RECORDED_STEPS && has_time()) {
            air.run(batch);
        }
        air.trace.len() >= RECORDED_STEPS || start - self.began_seconds > MOST_SECONDS
    }

    pub fn share_done(self, air: &Air) -> f64 {
        let of_steps = air.trace.len() as f64 / RECORDED_STEPS as f64;
        let of_time = (dom::seconds_now() - self.began_seconds) / MOST_SECONDS;
        of_steps.max(of_time).min(1.0)
    }
}

/// A source that plays what a microphone has traced.
pub fn sample_player(air: &Air, mic: usize) -> Blueprint {
    let peak = air.trace.iter().fold(1.0, |most, heard| heard[mic].abs().max(most));
    let mut samples = air.trace.iter().map(|heard| 0.35 * heard[mic] / peak).collect();
    if air.piston == Piston::Tone {
        prolong(&mut samples, RECORDED_STEPS);
    }
    Blueprint::Sample { samples, rate: PLAYED_STEPS as f64 }
}

/// Repeats the end of a tone's trace, which on a slow device is too short to judge.
fn prolong(samples: &mut Vec<f32>, length: usize) {
    /// Eleven whole swings of the tone take so many steps.
    const CYCLE_STEPS: usize = 800;
    /// The seam is blended over so many.
    const BLEND_STEPS: usize = 200;
    let end = samples.len();
    let repeated = end / 2 / CYCLE_STEPS * CYCLE_STEPS;
    if repeated == 0 || end >= length {
        return;
    }
    for (blended, step) in (end - BLEND_STEPS..end).enumerate() {
        samples[step] += (samples[step - repeated] - samples[step]) * blended as f32 / BLEND_STEPS as f32;
    }
    for step in end..length {
        samples.push(samples[step - repeated]);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_short_trace_of_the_tone_is_prolonged_in_phase() {
        let tone = |step: usize| (std::f64::consts::TAU * 220.0 * step as f64 / 16_000.0).sin() as f32;
        let mut samples: Vec<f32> = (0..3333).map(|step| if step < 500 { 0.0 } else { tone(step) }).collect();
        super::prolong(&mut samples, 14_400);
        assert!((500..14_400).all(|step| (samples[step] - tone(step)).abs() < 1e-4));
    }
}
