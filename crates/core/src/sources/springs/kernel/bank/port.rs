//! Where a bow or a stepped spring acts on the modes, at every step.

use glam::Vec3;
use wide::f32x4;

use super::group::{ABREAST, weigh};
use crate::dsp::resonance::Resonance;
use crate::dsp::simd::{LANES, fours};
use crate::program::Modal;

/// One motion, such as that of a mass along a bow, as each mode takes part in it.
pub(super) struct Port {
    pub motion: Vec<f32x4>,
    /// The stride that a unit of impulse gives each mode, at the present pace.
    pub reach: Vec<f32x4>,
    /// The velocity that the motion gains from that impulse.
    pub mobility: f32,
}

impl Port {
    pub fn new(modal: &Modal) -> Self {
        let zeros = vec![f32x4::ZERO; modal.width() / LANES];
        Self { motion: zeros.clone(), reach: zeros, mobility: 0.0 }
    }

    /// Makes it the sum of these masses' motions, each along its own vector. `resonances` are the playing modes', for a
    /// step of `seconds`.
    pub fn aim(&mut self, modal: &Modal, terms: &[(u32, Vec3)], resonances: &[Resonance], seconds: f32) {
        self.motion.fill(f32x4::ZERO);
        for &(mass, vector) in terms {
            for (row, weight) in modal.rows(mass).into_iter().zip(vector.to_array()) {
                for (motion, part) in self.motion.iter_mut().zip(fours(row)) {
                    *motion += part * weight;
                }
            }
        }
        let mut mobility = f32x4::ZERO;
        for ((reach, &motion), resonance) in self.reach.iter_mut().zip(&self.motion).zip(resonances) {
            *reach = motion * resonance.reach;
            mobility += motion * *reach;
        }
        self.mobility = mobility.reduce_add() / seconds;
    }

    /// What swings or strides, in whole groups, come to.
    #[inline(always)]
    pub fn read(&self, modes: &[f32x4]) -> f32 {
        let groups = modes.as_chunks::<ABREAST>().0.iter().zip(self.motion.as_chunks::<ABREAST>().0);
        groups.fold(f32x4::ZERO, |sum, (modes, motion)| sum + weigh(modes, motion)).reduce_add()
    }

    #[inline(always)]
    pub fn push(&self, strides: &mut [f32x4], impulse: f32) {
        let groups = strides.as_chunks_mut::<ABREAST>().0.iter_mut().zip(self.reach.as_chunks::<ABREAST>().0);
        for (strides, reach) in groups {
            for index in 0..ABREAST {
                strides[index] += reach[index] * impulse;
            }
        }
    }
}
