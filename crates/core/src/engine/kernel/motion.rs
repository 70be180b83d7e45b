//! Where one voice's masses are, in whichever kernel holds them.

use super::{Chain, Kernel, Solo};
use crate::engine::glide::Tuning;
use crate::program::Program;

pub struct Motion {
    solo: Solo,
    chain: Option<Chain>,
    /// Whether `chain` has the motion, and `solo` at most a copy.
    in_row: bool,
}

impl Motion {
    pub fn new(program: &Program) -> Self {
        let row = program.row.as_ref().filter(|_| cfg!(feature = "fast-kernels"));
        let chain = row.map(|row| Chain::new(row, program.coefficients.pickups.len()));
        Self { solo: Solo::new(&program.coefficients.bodies), chain, in_row: false }
    }

    pub fn is_in_row(&self) -> bool {
        cfg!(feature = "fast-kernels") && self.in_row
    }

    /// Returns to the rest shape, in the cheapest kernel that can play a strike from there.
    pub fn clear(&mut self, program: &Program, tuning: &Tuning) {
        self.solo.clear(&tuning.now.bodies);
        self.in_row = false;
        if let (Some(chain), Some(row), Some(axis)) = (&mut self.chain, &program.row, program.axis)
            && cfg!(feature = "fast-kernels")
            && !tuning.is_gliding()
        {
            chain.restart(row, axis, &tuning.now);
            self.in_row = true;
        }
    }

    pub fn look(&mut self) -> &Solo {
        if let Some(chain) = self.chain.as_ref().filter(|_| self.is_in_row()) {
            chain.unfold(&mut self.solo);
        }
        &self.solo
    }

    /// For changes that may leave the row: a hand can pull any way.
    pub fn change(&mut self) -> &mut Solo {
        self.look();
        self.in_row = false;
        &mut self.solo
    }

    /// The motion of a voice that is not in a row.
    pub fn solo(&self) -> &Solo {
        &self.solo
    }

    pub fn kernel(&mut self) -> &mut dyn Kernel {
        match (self.is_in_row(), &mut self.chain) {
            (true, Some(chain)) => chain,
            _ => &mut self.solo,
        }
    }
}
