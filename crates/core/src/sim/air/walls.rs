//! The box. Each wall pushes softly on whatever comes near, and bounces back whatever still reaches it.

use glam::Vec2;
use wide::f32x4;

/// A wall's push starts this far out and grows this steeply, up to the most that it gives: for the two ends, and for
/// the top and bottom. Those are stiff, or they would bulge and slow the sound.
const REACH: f32 = 0.75;
const STIFFNESS: Vec2 = Vec2::new(1.0, 12.0);
const MOST_PUSH: Vec2 = Vec2::new(0.2, 1.0);
/// This far in, the cold lattice's first two columns and its outer rows get just the pushes that they lack neighbours
/// for: 0.2, 0.1 and 0.1732.
pub const MARGIN: Vec2 = Vec2::new(0.2, REACH - 0.173_205 / STIFFNESS.y);
/// The most that the far wall gives way.
const MOST_YIELD: f32 = 0.9;

#[derive(Clone, Copy)]
pub struct Walls {
    pub size: Vec2,
    /// How far the near and the far wall are to the right of their places.
    pub shifts: [f32; 2],
    /// The share of its speed that a particle keeps when it bounces.
    pub bounce: f32,
    /// On the far wall: the force in this step, and its mean.
    pub force: f32,
    usual_force: Option<f32>,
}

impl Walls {
    pub fn new(size: Vec2) -> Self {
        Self { size, shifts: [0.0; 2], bounce: 1.0, force: 0.0, usual_force: None }
    }

    fn corners(&self) -> [Vec2; 2] {
        [Vec2::new(self.shifts[0], 0.0), self.size + Vec2::new(self.shifts[1], 0.0)]
    }

    /// The least and the greatest state of a particle that no wall touches, or will within this time.
    pub fn clear_room(&self, time: f32) -> [f32x4; 2] {
        let [low, high] = self.corners();
        [(low + REACH, -REACH / time), (high - REACH, REACH / time)]
            .map(|(corner, speed)| [corner.x, corner.y, speed, speed].into())
    }

    /// Pushes a particle, moves it, and keeps it inside.
    #[inline(never)]
    pub fn carry(&mut self, state: f32x4, time: f32) -> f32x4 {
        let ([low, high], [x, y, across, down]) = (self.corners(), state.to_array());
        let (position, mut velocity) = (Vec2::new(x, y), Vec2::new(across, down));
        let (before, after) = (position - low, high - position);
        let [forward, back] =
            [before, after].map(|gap| ((REACH - gap) * STIFFNESS).clamp(Vec2::ZERO, MOST_PUSH));
        // One right in a corner has fewer neighbours to be held against.
        let is_cornered = before.min(after).cmplt(Vec2::new(0.42, REACH)).all();
        let share = if is_cornered { Vec2::new(0.75, 0.5) } else { Vec2::ONE };
        velocity += (forward - back) * share * time;
        self.force += back.x * share.x;
        let free = position + velocity * time;
        let (position, velocity) = (
            free.clamp(low, high),
            Vec2::select(free.cmplt(low) | free.cmpgt(high), -self.bounce * velocity, velocity),
        );
        [position.x, position.y, velocity.x, velocity.y].into()
    }

    /// A sound wave never reaches a wall to bounce. So that it too loses its share, the far wall gives way to any
    /// change of pressure, against a drag. `impedance` is the drag that would swallow all of it.
    pub fn give_way(&mut self, impedance: f32, time: f32) {
        let (force, crossing) = (std::mem::take(&mut self.force), self.size.x);
        let usual = self.usual_force.get_or_insert(force);
        *usual += (force - *usual) * time / (4.0 * crossing);
        let speed = (force - *usual) * (1.0 - self.bounce) / ((1.0 + self.bounce) * impedance);
        self.shifts[1] = (self.shifts[1] + (speed - self.shifts[1] / (4.0 * crossing)) * time)
            .clamp(-MOST_YIELD, MOST_YIELD);
    }
}
