//! What a microphone hears of the particles, and when a pulse reaches it.

use super::constants::{SPACING, STEP};
use super::particles::Particles;

/// How far to each side a microphone feels particles. Weights that fall off over whole columns are centred exactly on
/// the microphone.
pub fn reach(box_length: f32) -> f32 {
    SPACING * (0.015 * box_length).ceil().max(2.0)
}

/// The mean speed along the box of the particles within `reach` of `x`. The nearer ones count for more.
pub fn hear(particles: &Particles, x: f32, reach: f32) -> f32 {
    let mut weighted_sum = 0.0;
    let mut total_weight = f32::MIN_POSITIVE;
    for particle in particles.between(x - reach, x + reach) {
        let [place, _, speed, _] = particle.state.to_array();
        let nearness = reach - (place - x).abs();
        // This is twice its part above zero, with no branch.
        let weight = nearness + nearness.abs();
        weighted_sum += weight * speed;
        total_weight += weight;
    }
    weighted_sum / total_weight
}

/// Times a pulse at both microphones. It has arrived at one when the air there has moved half as far as the wall.
#[derive(Clone, Copy, Default)]
pub struct PulseTimer {
    displacements: [f32; 2],
    arrivals: [Option<f32>; 2],
}

impl PulseTimer {
    /// Takes what the microphones heard in the step that ended at `time`.
    pub fn observe(&mut self, speeds: [f32; 2], time: f32, pulse_height: f32) {
        for (mic, speed) in speeds.into_iter().enumerate() {
            self.displacements[mic] += speed * STEP;
            let overshoot = self.displacements[mic] - pulse_height / 2.0;
            if overshoot >= 0.0 && self.arrivals[mic].is_none() {
                self.arrivals[mic] = Some(time - overshoot / speed);
            }
        }
    }

    pub fn delay(&self) -> Option<f32> {
        Some((self.arrivals[1]? - self.arrivals[0]?).abs())
    }
}
