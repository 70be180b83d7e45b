//! What a material takes from a mesh's swing.

/// A material's damping and internal friction, in the time in which the fundamental turns one radian.
#[derive(Clone, Copy)]
pub struct Losses {
    pub damping: f64,
    pub friction: f64,
}

impl Losses {
    /// Of a mode that is so many times as high as the fundamental.
    pub fn decay_rate(self, frequency: f64) -> f64 {
        self.damping + self.friction * frequency * frequency / 2.0
    }
}
