//! Where one voice's masses are, in whichever kernel holds them.

use glam::Vec3;

use super::kernel::{Bank, Chain, Energy, Kernel, Solo};
use super::tuning::Tuning;
use super::world::World;
use crate::program::{Coefficients, PointMass, Program};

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
        let Coefficients { point_masses, pickups, .. } = &program.coefficients;
        Self {
            solo: Solo::new(point_masses),
            chain: program.row.as_ref().map(|row| Chain::new(row, pickups.len())),
            in_row: false,
            bank: program.modal.as_ref().map(|modal| Box::new(Bank::new(modal, program))),
        }
    }

    pub fn bank(&mut self) -> Option<&mut Bank> {
        self.bank.as_deref_mut()
    }

    pub fn energy(&mut self, tuning: &Tuning) -> Energy {
        match &self.bank {
            Some(bank) => bank.energy(),
            None => self.look().energy(tuning),
        }
    }

    /// Puts a mass somewhere, at a standstill, and holds it there or lets it go.
    pub fn place(&mut self, point_masses: &[PointMass], mass: u32, displacement: Vec3, held: bool) {
        match self.bank() {
            Some(bank) => bank.place(mass, displacement, held),
            None => self.change().place(point_masses, mass, displacement, held),
        }
    }

    /// Sets free masses' displacements and velocities, where `motion` gives them.
    pub fn set_all(&mut self, point_masses: &[PointMass], motion: impl Fn(usize) -> Option<[Vec3; 2]>) {
        let solo = self.change();
        for (mass, point_mass) in point_masses.iter().enumerate() {
            if point_mass.inverse_mass > 0.0
                && let Some(motion) = motion(mass)
            {
                solo.set_motion(mass as u32, motion);
            }
        }
        if let Some(bank) = &mut self.bank {
            bank.absorb(&self.solo, point_masses);
        }
    }

    pub fn is_in_row(&self) -> bool {
        self.in_row
    }

    /// Returns to the rest shape, in the cheapest kernel that can play a strike from there.
    pub fn clear(&mut self, World { program, tuning, .. }: &World) {
        self.solo.clear(&tuning.now.point_masses);
        self.in_row = false;
        if let Some(bank) = &mut self.bank {
            bank.clear();
        }
        if let (Some(chain), Some(row), Some(axis)) = (&mut self.chain, &program.row, program.axis)
            && !tuning.is_gliding()
        {
            chain.restart(row, axis, &tuning.now);
            self.in_row = true;
        }
    }

    /// The masses as they are now, to read.
    pub fn look(&mut self) -> &Solo {
        match (&self.chain, &self.bank) {
            (Some(chain), _) if self.in_row => chain.unfold(&mut self.solo),
            (_, Some(bank)) => bank.unfold(&mut self.solo),
            _ => {}
        }
        &self.solo
    }

    /// Adds each mass's displacement to a list, for drawing.
    pub fn add_pose(&mut self, poses: &mut Vec<[f32; 3]>) {
        match &self.bank {
            Some(bank) => bank.add_pose(self.solo.masses(), poses),
            None => poses.extend(self.look().pose()),
        }
    }

    /// Moves the motion to the general kernel, until the next [`Motion::clear`].
    pub fn leave_row(&mut self) {
        if self.in_row {
            self.look();
            self.in_row = false;
        }
    }

    /// The masses, to change in any direction. A bank takes no notice of such changes.
    pub fn change(&mut self) -> &mut Solo {
        self.leave_row();
        &mut self.solo
    }

    /// The motion of a voice that is not in a row.
    pub fn solo(&self) -> &Solo {
        &self.solo
    }

    pub fn kernel(&mut self) -> &mut dyn Kernel {
        match &mut self.chain {
            Some(chain) if self.in_row => chain,
            _ => &mut self.solo,
        }
    }
}
