//! Turns the modes into the motion of the masses, and back.

use glam::{Mat3, Vec3};
use wide::f32x4;

use super::group::ABREAST;
use super::state::Bank;
use super::stepping::sum;
use crate::dsp::simd::{LANES, fours};
use crate::program::PointMass;
use crate::sources::springs::kernel::interface::Kernel;
use crate::sources::springs::kernel::solo::Solo;

/// A pose leaves out the high modes that swing less than this share of the widest. They could not be seen.
const UNSEEN: f32 = 2e-3;

impl Bank {
    /// What the modes' swings or strides come to at one mass.
    #[inline]
    pub(super) fn at_mass(&self, motion: &[f32x4], mass: u32) -> Vec3 {
        [0, 1, 2].map(|axis| self.modal.moving_row(mass, axis).map_or(0.0, |row| sum(motion, row))).into()
    }

    /// Writes out the masses' motion.
    pub fn unfold(&self, solo: &mut Solo) {
        for mass in 0..solo.nodes.len() as u32 {
            solo.set_motion(mass, self.feel(0, mass));
        }
    }

    /// Adds the displacement of each of the first `masses` to a list, for drawing.
    pub fn add_pose(&self, masses: usize, poses: &mut Vec<[f32; 3]>) {
        let widest = self.swings.iter().fold(f32x4::ZERO, |widest, swing| widest.fast_max(swing.abs()));
        let least = f32x4::splat(UNSEEN * widest.to_array().into_iter().fold(0.0, f32::max));
        let last_seen = self.swings.iter().rposition(|swing| swing.abs().simd_gt(least).any());
        let seen = &self.swings[..last_seen.map_or(0, |four| (four + 1).next_multiple_of(ABREAST))];
        poses.extend((0..masses as u32).map(|mass| self.at_mass(seen, mass).to_array()));
    }

    /// Takes on as much of the masses' motion as its modes can hold.
    pub fn absorb(&mut self, solo: &Solo, point_masses: &[PointMass]) {
        self.clear();
        for (mass, point_mass) in
            (0..).zip(point_masses).filter(|(_, point_mass)| point_mass.inverse_mass > 0.0)
        {
            let [displacement, velocity] = solo.motion(mass).map(|vector| vector / point_mass.inverse_mass);
            for (axis, row) in self.modal.rows(mass).into_iter().enumerate() {
                for ((swing, stride), part) in self.swings.iter_mut().zip(&mut self.strides).zip(fours(row)) {
                    *swing += part * displacement[axis];
                    *stride += part * (velocity[axis] * self.step.drift);
                }
            }
        }
        self.is_stale = true;
    }

    /// Takes the shape that a steady pull on one mass gives, and holds it or lets it go.
    pub fn place(&mut self, mass: u32, displacement: Vec3, is_held: bool) {
        // How the mass moves in each mode, and how far that mode gives way to a force on the mass.
        let modes = || {
            self.modal
                .motions(mass)
                .zip(&self.frequencies)
                .map(|(part, frequency)| (part, part / frequency.powi(2)))
        };
        let compliance: Mat3 = modes()
            .map(|(part, gives)| Mat3::from_cols(gives * part.x, gives * part.y, gives * part.z))
            .sum();
        let size = compliance.x_axis.x + compliance.y_axis.y + compliance.z_axis.z;
        // Some directions may have no modes, and an anchor has none at all.
        let force = if size > 0.0 {
            (compliance / size + Mat3::IDENTITY * 1e-4).inverse() * displacement / size
        } else {
            Vec3::ZERO
        };
        for (mode, (_, gives)) in modes().enumerate() {
            self.swings[mode / LANES].as_mut_array()[mode % LANES] = gives.dot(force);
        }
        self.strides.fill(f32x4::ZERO);
        self.is_held = is_held;
        self.is_stale = true;
    }
}
