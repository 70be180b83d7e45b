//! The inner loops. [`reference`] defines a step, and tests hold each fast kernel to it.
//!
//! | Kernel | A SIMD vector holds | For |
//! |---|---|---|
//! | [`Solo`] | four springs of one voice | any patch |
//! | [`Lanes`] | one spring of four voices | any patch, when enough voices ring |
//! | [`Folded`] | one spring from each quarter of one voice | nets, strings and other regular patches |
//! | [`Chain`] | four masses of one voice | masses in a row that move along it |
//! | [`Bank`] | four modes of one voice | patches that ask for modes. Tests hold it to closed forms instead. |
//!
//! The first two do the same operations in the same order, so a voice can move between them unheard.

mod bank;
mod chain;
mod folded;
mod lanes;
mod motion;
pub mod reference;
mod solo;
mod springs;
#[cfg(test)]
mod tests;

use glam::Vec3;
use wide::f32x4;

pub use self::bank::Bank;
pub use self::chain::Chain;
pub use self::folded::{Folded, PackedPleat};
pub use self::lanes::Lanes;
pub use self::motion::Motion;
pub use self::solo::{Bundle, Energy, Solo};
pub use self::solo::{point, vector};
use super::glide::Tuning;
use super::pace::Step;

pub const LANES: usize = 4;

pub trait Kernel {
    /// Takes as many steps as `heard` has room for, writing there what each pickup reads after each.
    /// A kernel of one voice uses the first lane. A lane with the default step stands still.
    fn advance(&mut self, tuning: &Tuning, steps: &[Step; LANES], heard: &mut [f32x4]);

    /// Applies an impulse to a mass, unless it is held, as if it had come `seconds` ago.
    fn amend(&mut self, lane: usize, mass: u32, impulse: Vec3, seconds: f32);

    /// A mass's displacement and velocity.
    fn feel(&self, lane: usize, mass: u32) -> [Vec3; 2];
}

impl dyn Kernel + '_ {
    pub fn push(&mut self, lane: usize, mass: u32, impulse: Vec3) {
        self.amend(lane, mass, impulse, 0.0);
    }
}

/// A [`Step`] in every lane.
#[derive(Clone, Copy)]
struct Steps {
    kick: f32x4,
    drift: f32x4,
    drag: f32x4,
    friction: f32x4,
}

impl Steps {
    fn each(steps: &[Step; LANES]) -> Self {
        let [a, b, c, d] = steps;
        Self {
            kick: [a.kick, b.kick, c.kick, d.kick].into(),
            drift: [a.drift, b.drift, c.drift, d.drift].into(),
            drag: [a.drag, b.drag, c.drag, d.drag].into(),
            friction: [a.friction, b.friction, c.friction, d.friction].into(),
        }
    }

    fn first(steps: &[Step; LANES]) -> Self {
        Self::each(&[steps[0]; LANES])
    }

    /// Symplectic Euler, for any four numbers at once.
    #[inline(always)]
    fn integrate(&self, displacement: &mut f32x4, velocity: &mut f32x4, force: f32x4, inverse_mass: f32x4) {
        *velocity += force * (self.kick * inverse_mass) - *velocity * self.drag;
        *displacement += *velocity * self.drift;
    }
}
