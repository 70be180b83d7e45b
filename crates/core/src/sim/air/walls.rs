//! The box. Each wall pushes softly on whatever comes near, and bounces back whatever still reaches it.
//!
//! In each pair of values, x is for the two ends of the box, and y for its top and bottom.

use glam::{Vec2, vec2};
use wide::f32x4;

/// A wall's push starts this far out.
const REACH: f32 = 0.75;
/// The top and the bottom are stiff, or they would bulge and slow the sound.
const STIFFNESS: Vec2 = vec2(1.0, 12.0);
const MOST_PUSH: Vec2 = vec2(0.2, 1.0);
/// This far in, the cold lattice's first two columns and its outer rows get just the pushes that they lack neighbours
/// for: 0.2, 0.1 and 0.1732.
pub const MARGIN: Vec2 = vec2(0.2, REACH - 0.173_205 / STIFFNESS.y);
/// A particle this near to two walls has fewer neighbours to be held against, so it gets only a share of their push.
const CORNER: Vec2 = vec2(0.42, REACH);
const CORNER_SHARE: Vec2 = vec2(0.75, 0.5);
/// The furthest that the right wall gives way.
const MOST_YIELD: f32 = 0.9;
/// The right wall returns to its place, and forgets an old pressure, in about this many crossings of the box by sound.
const SETTLING_CROSSINGS: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Walls {
    pub size: Vec2,
    /// How far the left and the right wall are to the right of their places.
    pub shifts: [f32; 2],
    /// The share of its speed that a particle keeps when it bounces.
    pub restitution: f32,
    /// The force on the right wall in this step.
    force: f32,
    mean_force: Option<f32>,
}

impl Walls {
    pub fn new(size: Vec2) -> Self {
        Self { size, shifts: [0.0; 2], restitution: 1.0, force: 0.0, mean_force: None }
    }

    fn corners(&self) -> [Vec2; 2] {
        [vec2(self.shifts[0], 0.0), self.size + vec2(self.shifts[1], 0.0)]
    }

    /// The least and the greatest state of a particle that no wall pushes, and that cannot reach one within `time`.
    pub fn untouched_states(&self, time: f32) -> [f32x4; 2] {
        let [low, high] = self.corners();
        let speed = Vec2::splat(REACH / time);
        [state(low + REACH, -speed), state(high - REACH, speed)]
    }

    /// Pushes a particle that is near a wall, moves it, and keeps it inside.
    #[inline(never)]
    pub fn move_particle(&mut self, before: f32x4, time: f32) -> f32x4 {
        let [low, high] = self.corners();
        let [x, y, along, across] = before.to_array();
        let position = vec2(x, y);
        let [low_gap, high_gap] = [position - low, high - position];
        let [low_push, high_push] =
            [low_gap, high_gap].map(|gap| ((REACH - gap) * STIFFNESS).clamp(Vec2::ZERO, MOST_PUSH));
        let is_in_corner = low_gap.min(high_gap).cmplt(CORNER).all();
        let share = if is_in_corner { CORNER_SHARE } else { Vec2::ONE };
        self.force += high_push.x * share.x;

        let velocity = vec2(along, across) + (low_push - high_push) * share * time;
        let unchecked = position + velocity * time;
        let bounces = unchecked.cmplt(low) | unchecked.cmpgt(high);
        state(unchecked.clamp(low, high), Vec2::select(bounces, -self.restitution * velocity, velocity))
    }

    /// The particles in a sound wave never reach a wall to bounce. So that the wave too loses its share, the right
    /// wall gives way to any change of pressure, against a drag. `impedance` is the drag that would absorb all of it.
    pub fn give_way(&mut self, impedance: f32, time: f32) {
        let force = std::mem::take(&mut self.force);
        let settling_time = SETTLING_CROSSINGS * self.size.x;
        let mean_force = self.mean_force.get_or_insert(force);
        *mean_force += (force - *mean_force) * time / settling_time;
        let yielding =
            (force - *mean_force) * (1.0 - self.restitution) / ((1.0 + self.restitution) * impedance);
        let speed = yielding - self.shifts[1] / settling_time;
        self.shifts[1] = (self.shifts[1] + speed * time).clamp(-MOST_YIELD, MOST_YIELD);
    }
}

#[inline]
fn state(position: Vec2, velocity: Vec2) -> f32x4 {
    f32x4::from([position.x, position.y, velocity.x, velocity.y])
}
