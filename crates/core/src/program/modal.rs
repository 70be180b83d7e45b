//! The modes that stand in for a patch's springs, and those of its body.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The modes of one voice. Each list of them is padded with zeros to [`Modal::width`], but for `frequencies`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Modal {
    /// In rad/s, lowest first, and with no bending.
    pub frequencies: Vec<f32>,
    /// The decay rate that each owes to the masses' own damping, and to the springs' own friction.
    pub mass_decays: Vec<f32>,
    pub spring_decays: Vec<f32>,
    /// The newtons that each puts on the body's bridge, for a unit of its swing.
    pub bridge_forces: Vec<f32>,
    /// Rows that each hold the motion of one coordinate in every mode. The first is for all that never move.
    pub shapes: Vec<f32>,
    /// For each mass, the rows of its x, y and z.
    pub row_numbers: Vec<[u32; 3]>,
}

impl Modal {
    /// Rows are padded to a multiple of this.
    pub const GROUP: usize = 16;

    pub fn width(&self) -> usize {
        self.frequencies.len().next_multiple_of(Self::GROUP)
    }

    pub fn rows(&self, mass: u32) -> [&[f32]; 3] {
        self.row_numbers[mass as usize].map(|number| self.row(number))
    }

    /// Returns `None` if no mode moves the mass along this axis.
    #[inline]
    pub fn moving_row(&self, mass: u32, axis: usize) -> Option<&[f32]> {
        let number = self.row_numbers[mass as usize][axis];
        (number != 0).then(|| self.row(number))
    }

    #[inline]
    fn row(&self, number: u32) -> &[f32] {
        &self.shapes[number as usize * self.width()..][..self.width()]
    }

    /// How a mass moves in each mode.
    pub fn motions(&self, mass: u32) -> impl Iterator<Item = Vec3> + '_ {
        let [x, y, z] = self.rows(mass);
        x.iter().zip(y).zip(z).map(|((&x, &y), &z)| Vec3::new(x, y, z))
    }
}

/// The factor by which resistance to bending raises a mode that is `ratio` times as high as the one that keeps its
/// pitch. It is exact for a string or a plate whose edges are hinged, since bending then leaves the shapes as they are.
pub(crate) fn stretch(bending: f64, ratio: f64) -> f64 {
    ((1.0 + bending * ratio * ratio) / (1.0 + bending)).sqrt()
}

/// A body, as its modes.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BodyModes {
    pub modes: Vec<BodyMode>,
    /// For each channel and each mode, the sample that a unit of displacement, of velocity and of acceleration gives.
    pub gains: Vec<Vec<[f32; 3]>>,
    /// The velocity of the bridge over the force on it, as a complex number, at rising frequencies.
    pub admittances: Vec<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct BodyMode {
    /// In rad/s.
    pub frequency: f32,
    /// In 1/s.
    pub decay: f32,
    /// How far it moves the bridge.
    pub at_bridge: f32,
}

impl BodyModes {
    /// The table of admittances starts at 20 Hz, which this is in rad/s, and goes up ten octaves.
    const LOWEST: f32 = 20.0 * std::f32::consts::TAU;
    const STEPS_PER_OCTAVE: f32 = 96.0;

    /// The frequencies of the table, in rad/s.
    pub fn table_frequencies() -> impl Iterator<Item = f64> {
        (0..=10 * Self::STEPS_PER_OCTAVE as u16)
            .map(|step| f64::from(Self::LOWEST * (f32::from(step) / Self::STEPS_PER_OCTAVE).exp2()))
    }

    /// The admittance at the nearest frequency in the table.
    pub fn admittance(&self, frequency: f32) -> [f32; 2] {
        let step = ((frequency / Self::LOWEST).log2() * Self::STEPS_PER_OCTAVE + 0.5) as usize;
        self.admittances[step.min(self.admittances.len() - 1)]
    }
}
