//! The steps of a voice that one bow rubs and nothing else touches, which is most of a bowed note.

use wide::f32x4;

use super::group::{ABREAST, weigh};
use super::state::Bank;

impl Bank {
    /// Takes as many steps as `heard` has room for. `rub` is given the bowed mass's velocity after each, and returns the
    /// impulse that friction gave it.
    #[inline]
    pub fn run_bowed(&mut self, heard: &mut [f32x4], mut rub: impl FnMut(f32) -> f32) {
        let per_second = self.step.drift.recip();
        for heard in heard.chunks_exact_mut(self.pickups.len()) {
            let swings = self.swings[..self.playing].as_chunks_mut::<ABREAST>().0;
            let strides = self.strides.as_chunks_mut::<ABREAST>().0;
            let resonances = self.resonances.as_chunks::<ABREAST>().0;
            let motions = self.bow.motion.as_chunks::<ABREAST>().0;
            let mut stride = f32x4::ZERO;
            for ((swings, strides), (resonances, motion)) in
                swings.iter().zip(&mut *strides).zip(resonances.iter().zip(motions))
            {
                for index in 0..ABREAST {
                    strides[index] -=
                        swings[index] * resonances[index].pull + strides[index] * resonances[index].drag;
                }
                stride += weigh(strides, motion);
            }

            let impulse = rub(stride.reduce_add() * per_second);
            let reaches = self.bow.reach.as_chunks::<ABREAST>().0;
            for ((swings, strides), reach) in swings.iter_mut().zip(strides).zip(reaches) {
                for index in 0..ABREAST {
                    strides[index] += reach[index] * impulse;
                    swings[index] += strides[index];
                }
            }
            self.listen(heard);
        }
    }
}
