//! The damping of single masses and the friction of single springs, for the kernels that step springs.
//!
//! They are applied between steps, so a patch that has none pays nothing for them. Each impulse is at most the one that
//! would stop the motion that it resists, which keeps any amount stable.

use glam::Vec3;

use super::interface::Kernel;
use crate::program::Coefficients;
use crate::sources::springs::pace::Step;

pub fn apply_own_losses(kernel: &mut dyn Kernel, lane: usize, coefficients: &Coefficients, step: Step) {
    for (mass, point_mass) in (0..).zip(&coefficients.point_masses) {
        if point_mass.damping != Vec3::ZERO && point_mass.inverse_mass > 0.0 {
            let [_, velocity] = kernel.feel(lane, mass);
            let drag = 2.0 * point_mass.damping * step.damping_scale * step.kick;
            kernel.push(lane, mass, -velocity * drag / (1.0 + drag) / point_mass.inverse_mass);
        }
    }
    for link in coefficients.links.iter().filter(|link| link.friction > 0.0) {
        let [from, to] = link.ends;
        let moving = kernel.feel(lane, to)[1] - kernel.feel(lane, from)[1];
        let mobility: f32 =
            link.ends.iter().map(|&end| coefficients.point_masses[end as usize].inverse_mass).sum();
        let resistance = |stiffness: f32| {
            let dashpot = stiffness.max(0.0) * link.friction * step.friction_scale * step.kick;
            dashpot / (1.0 + dashpot * mobility)
        };
        let along = moving.project_onto(link.span);
        let impulse =
            along * resistance(link.transverse + link.axial) + (moving - along) * resistance(link.transverse);
        kernel.push(lane, from, impulse);
        kernel.push(lane, to, -impulse);
    }
}
