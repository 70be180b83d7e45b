//! Balls that drop on the objects at random.

use std::collections::VecDeque;

use super::model::OBJECTS;

pub const FALL_SECONDS: f32 = 0.55;
/// The time from one ball to the next is the least gap and up to three more steps.
const LEAST_GAP_SECONDS: f32 = 0.14;
const GAP_STEP_SECONDS: f32 = 0.05;

pub struct Ball {
    pub object: usize,
    pub seconds_left: f32,
}

pub struct Rain {
    pub is_on: bool,
    /// The first will land first.
    pub balls: VecDeque<Ball>,
    gap_seconds: f32,
    random: fastrand::Rng,
}

impl Default for Rain {
    fn default() -> Self {
        Self { is_on: false, balls: VecDeque::new(), gap_seconds: 0.0, random: fastrand::Rng::with_seed(7) }
    }
}

impl Rain {
    /// Returns the objects on which a ball has landed.
    pub fn advance(&mut self, seconds: f32) -> Vec<usize> {
        let is_due = self.balls.back().is_none_or(|ball| ball.seconds_left < FALL_SECONDS - self.gap_seconds);
        if self.is_on && is_due {
            self.balls
                .push_back(Ball { object: self.random.usize(..OBJECTS.len()), seconds_left: FALL_SECONDS });
            self.gap_seconds = LEAST_GAP_SECONDS + GAP_STEP_SECONDS * f32::from(self.random.u8(0..=3));
        }
        for ball in &mut self.balls {
            ball.seconds_left -= seconds;
        }
        let landed = self.balls.iter().take_while(|ball| ball.seconds_left <= 0.0).count();
        self.balls.drain(..landed).map(|ball| ball.object).collect()
    }
}
