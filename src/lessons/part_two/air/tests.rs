use sproing_core::sim::air::{PLAYED_STEPS, Piston};
use sproing_test_audio::{Take, decibels};

use super::model::{Air, WARM};

/// How far the tone stands above all else in the first microphone's trace.
fn clearness_db(particles: u32, temperature_step: usize) -> f64 {
    let mut air = Air::default();
    air.particles = particles;
    air.temperature_step = temperature_step;
    air.piston = Piston::Tone;
    air.is_push_due = true;
    air.run(6000);
    let samples = air.trace[2000..].iter().map(|heard| heard[0]).collect();
    let take = Take { samples, rate: PLAYED_STEPS as f64 };
    let tone_power = take.amplitude_at(220.0).powi(2) / 2.0;
    decibels((tone_power / (take.rms().powi(2) - tone_power).abs()).sqrt())
}

#[test]
fn when_warm_five_thousand_particles_carry_a_far_clearer_tone_than_five_hundred() {
    let [few, many] = [500, 5000].map(|particles| clearness_db(particles, WARM));
    assert!(many - few > 6.0, "{few} and {many} dB");
    assert!(clearness_db(500, 10) < few - 10.0);
}
