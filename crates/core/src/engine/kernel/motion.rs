//! Where one voice's masses are, in whichever kernel holds them.

use glam::Vec3;

use super::{Bank, Chain, Energy, Kernel, Solo};
use crate::FULL;
use crate::engine::glide::Tuning;
use crate::program::{Body, Program};

pub struct Motion {
    solo: Solo,
    chain: Option<Chain>,
    /// Whether `chain` has the motion, and `solo` at most a copy.
    in_row: bool,
    /// If there is one, it always has the motion.
    bank: Option<Box<Bank>>,
}

impl Motion {
    pub fn new(program: &Program) -> Self {
        let row = program.row.as_ref().filter(|_| cfg!(feature = "fast-kernels"));
        let chain = row.map(|row| Chain::new(row, program.coefficients.pickups.len()));
        let modal = program.modal.as_ref().filter(|_| FULL);
        let bank = modal.map(|modal| Box::new(Bank::new(modal, &program.coefficients.pickups)));
        Self { solo: Solo::new(&program.coefficients.bodies), chain, in_row: false, bank }
    }

    pub fn bank(&mut self) -> Option<&mut Bank> {
        self.bank.as_deref_mut().filter(|_| FULL)
    }

    pub fn energy(&mut self, tuning: &Tuning) -> Energy {
        self.bank().map(|bank| bank.energy()).unwrap_or_else(|| self.look().energy(tuning))
    }

    /// Puts a mass somewhere, at a standstill, and holds it there or lets it go.
    pub fn place(&mut self, bodies: &[Body], mass: u32, displacement: Vec3, held: bool) {
        match self.bank() {
            Some(bank) => bank.place(mass, displacement, held),
            None => self.change().place(bodies, mass, displacement, held),
        }
    }

    /// Sets free masses' displacements and velocities, where `motion` gives them.
    pub fn set_all(&mut self, bodies: &[Body], motion: impl Fn(usize) -> Option<[Vec3; 2]>) {
        let solo = self.change();
        for (mass, _) in bodies.iter().enumerate().filter(|(_, body)| body.inverse_mass > 0.0) {
            motion(mass).into_iter().for_each(|motion| solo.set_motion(mass as u32, motion));
        }
        self.bank.iter_mut().for_each(|bank| bank.absorb(&self.solo, bodies));
    }

    pub fn is_in_row(&self) -> bool {
        cfg!(feature = "fast-kernels") && self.in_row
    }

    /// Returns to the rest shape, in the cheapest kernel that can play a strike from there.
    pub fn clear(&mut self, program: &Program, tuning: &Tuning) {
        self.solo.clear(&tuning.now.bodies);
        self.in_row = false;
        self.bank().into_iter().for_each(Bank::clear);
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
        } else if let Some(bank) = self.bank.as_ref().filter(|_| FULL) {
            bank.unfold(&mut self.solo);
        }
        &self.solo
    }

    /// For changes that may leave the row: a hand can pull any way. A bank takes no notice of them.
    pub fn change(&mut self) -> &mut Solo {
        if self.is_in_row() {
            self.look();
        }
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
