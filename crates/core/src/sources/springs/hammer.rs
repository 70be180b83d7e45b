//! A hammer's flight. It is a free mass, and its felt is a spring that only pushes and stiffens as it is pressed.

use std::f32::consts::TAU;

use super::mallet::push_periods;
use super::modulation::Offsets;
use crate::program::HammerHead;

/// Felt that bounces a hammer off a wall is pressed in by about this share of the way that the hammer would have flown
/// in that time, whatever its exponent.
const DEPTH_SHARE: f32 = 1.0 / 3.0;
/// A hammer that has not bounced back after this many periods is caught all the same.
const LONGEST_FLIGHT: f32 = 16.0;

#[derive(Clone, Copy, Default)]
pub struct Flight {
    /// How far the felt is pressed in. It is negative while the hammer is clear of the mass.
    compression: f32,
    speed: f32,
    /// The compression and the force of a bounce off a wall at full velocity, which set the felt's stiffness.
    depth: f32,
    newtons: f32,
    /// Simulated seconds until it is caught. It is zero once it has been.
    seconds_left: f32,
}

impl Flight {
    /// It starts as it touches the mass. `strength` multiplies its speed, and `fundamental` is in rad/s.
    pub fn begin(head: &HammerHead, strength: f32, fundamental: f32, offsets: &Offsets) -> Self {
        let period = TAU / fundamental;
        let bounce_seconds = push_periods(head.hardness, offsets) as f32 * period;
        let depth = DEPTH_SHARE * head.speed * bounce_seconds;
        Self {
            compression: 0.0,
            speed: strength * head.speed,
            depth,
            newtons: (head.exponent + 1.0) * head.kilograms * head.speed
                / (2.0 * DEPTH_SHARE * bounce_seconds),
            seconds_left: if depth > 0.0 { LONGEST_FLIGHT * period } else { 0.0 },
        }
    }

    pub fn is_flying(&self) -> bool {
        self.seconds_left > 0.0
    }

    /// Returns the impulse on the mass for one step. The mass moves away from the hammer with this `velocity`, and
    /// gains `mobility` in velocity for each unit of impulse.
    pub fn press(&mut self, head: &HammerHead, velocity: f32, mobility: f32, seconds: f32) -> f32 {
        self.seconds_left -= seconds;
        self.compression += (self.speed - velocity) * seconds;
        if self.compression <= 0.0 {
            if self.speed <= 0.0 {
                self.seconds_left = 0.0;
            }
            return 0.0;
        }
        let force = self.newtons * (self.compression / self.depth).powf(head.exponent);
        // Felt too stiff for the step is softened, so that no bounce is livelier than a perfect one.
        let too_stiff = force / self.compression * seconds * seconds * (mobility + head.kilograms.recip());
        let impulse = force * seconds / (1.0 + too_stiff);
        self.speed -= impulse / head.kilograms;
        impulse
    }
}
