//! The speed of time, which eases evenly through the octaves to a new value.

const GLIDE_SECONDS: f64 = 1.0;
const SLOWEST: f32 = 1e-4;

#[derive(Clone, Copy)]
pub struct SlowMotion {
    pub speed: f64,
    from: f64,
    to: f64,
    /// From 0 to 1.
    progress: f64,
}

impl SlowMotion {
    pub const FULL_SPEED: Self = Self { speed: 1.0, from: 1.0, to: 1.0, progress: 1.0 };

    pub fn aim(&mut self, speed: f32) {
        let speed = f64::from(speed.clamp(SLOWEST, 1.0));
        if speed != self.to {
            *self = Self { speed: self.speed, from: self.speed, to: speed, progress: 0.0 };
        }
    }

    /// Skips the rest of the glide. That is safe only in silence.
    pub fn arrive(&mut self) {
        self.speed = self.to;
        self.progress = 1.0;
    }

    pub fn advance(&mut self, seconds: f64) {
        self.progress += seconds / GLIDE_SECONDS;
        if self.progress >= 1.0 {
            self.arrive();
        } else {
            let eased = self.progress * self.progress * (3.0 - 2.0 * self.progress);
            self.speed = self.from * (self.to / self.from).powf(eased);
        }
    }
}
