//! What the stepper may ask of any kernel, and the integration that those with springs share.

use glam::Vec3;
use wide::f32x4;

use crate::dsp::simd::LANES;
use crate::sources::springs::pace::Step;
use crate::sources::springs::tuning::Tuning;

/// In joules, above the rest shape.
#[derive(Clone, Copy, Default)]
pub struct Energy {
    pub kinetic: f32,
    pub total: f32,
}

pub trait Kernel {
    /// Takes as many steps as `heard` has room for, writing there what each pickup reads after each.
    /// A kernel of one voice uses the first lane. A lane with the default step stands still.
    fn advance(&mut self, tuning: &Tuning, steps: &[Step; LANES], heard: &mut [f32x4]);

    /// Applies an impulse to a mass, unless it is held, as if it had come `seconds` ago.
    fn amend(&mut self, lane: usize, mass: u32, impulse: Vec3, seconds: f32);

    /// A mass's displacement and velocity.
    fn feel(&self, lane: usize, mass: u32) -> [Vec3; 2];

    /// Applies an impulse to a mass now.
    fn push(&mut self, lane: usize, mass: u32, impulse: Vec3) {
        self.amend(lane, mass, impulse, 0.0);
    }

    fn velocity_along(&self, lane: usize, mass: u32, direction: Vec3) -> f32 {
        self.feel(lane, mass)[1].dot(direction)
    }

    /// The velocity that a mass gains along a direction, for a unit of impulse along it.
    fn mobility(&self, tuning: &Tuning, mass: u32, _direction: Vec3) -> f32 {
        tuning.now.point_masses[mass as usize].inverse_mass
    }
}

/// A [`Step`] in every lane.
#[derive(Clone, Copy)]
pub struct Steps {
    kick: f32x4,
    drift: f32x4,
    drag: f32x4,
    pub friction: f32x4,
}

impl Steps {
    pub fn each(steps: &[Step; LANES]) -> Self {
        let [a, b, c, d] = steps;
        Self {
            kick: [a.kick, b.kick, c.kick, d.kick].into(),
            drift: [a.drift, b.drift, c.drift, d.drift].into(),
            drag: [a.drag, b.drag, c.drag, d.drag].into(),
            friction: [a.friction, b.friction, c.friction, d.friction].into(),
        }
    }

    pub fn first(steps: &[Step; LANES]) -> Self {
        Self::each(&[steps[0]; LANES])
    }

    /// Symplectic Euler, for any four numbers at once.
    #[inline(always)]
    pub fn integrate(
        &self,
        displacement: &mut f32x4,
        velocity: &mut f32x4,
        force: f32x4,
        inverse_mass: f32x4,
    ) {
        self.integrate_by(displacement, velocity, force * self.reach(inverse_mass));
    }

    /// The velocity that a unit of force gives in a step.
    #[inline(always)]
    pub fn reach(&self, inverse_mass: f32x4) -> f32x4 {
        self.kick * inverse_mass
    }

    /// The same, given the velocity that the force adds.
    #[inline(always)]
    pub fn integrate_by(&self, displacement: &mut f32x4, velocity: &mut f32x4, gain: f32x4) {
        *velocity += gain - *velocity * self.drag;
        *displacement += *velocity * self.drift;
    }
}
