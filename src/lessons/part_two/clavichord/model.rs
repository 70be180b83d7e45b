//! The soundboard that is playing, and the trials of where its bridge could stand.
//!
//! A place on the board is counted in cubes along and across, from its back left corner.

use std::ops::RangeInclusive;

use sproing_core::builders::Soundboard;
use sproing_core::sources::clavichord::{BridgeTrial, board_mode, move_bridge};
use sproing_core::{Patch, Program};

/// The sizes that the reader may choose.
pub const CENTIMETRES: RangeInclusive<usize> = 24..=48;
const PLACES_IN_A_ROW: usize = Soundboard::CUBES[0] as usize - 1;
pub const PLACES: usize = PLACES_IN_A_ROW * (Soundboard::CUBES[1] as usize - 1);

/// Every place where the bridge could stand, row by row.
pub fn places() -> impl Iterator<Item = [u8; 2]> {
    let [columns, rows] = Soundboard::CUBES;
    (1..rows).flat_map(move |across| (1..columns).map(move |along| [along, across]))
}

/// A board that has been compiled.
pub struct BuiltBoard {
    pub board: Soundboard,
    pub program: Program,
    /// The mass at each place on its top, edges included, row by row.
    top: Vec<usize>,
}

impl BuiltBoard {
    /// `program` is the compiled `patch`, but may have its bridge anywhere.
    pub fn new(board: Soundboard, patch: &Patch, program: Program) -> Self {
        let [columns, rows] = Soundboard::CUBES;
        let mut top = Vec::new();
        for across in 0..=rows {
            for along in 0..=columns {
                let id = Soundboard::id([along, across]);
                top.push(patch.masses.iter().position(|mass| mass.id == id).unwrap_or(0));
            }
        }
        let mut built = Self { board, program, top };
        let under_bridge = built.mass_at(board.bridge);
        move_bridge(&mut built.program, under_bridge);
        built
    }

    /// The frequency of a mode, counting from 1, and how far each mass moves up in it.
    pub fn mode(&self, number: usize) -> (f32, Vec<f32>) {
        board_mode(&self.program, number - 1).unwrap_or_default()
    }

    /// The masses of one row, from edge to edge.
    pub fn row(&self, across: u8) -> &[usize] {
        let length = usize::from(Soundboard::CUBES[0] + 1);
        &self.top[usize::from(across) * length..][..length]
    }

    pub fn mass_at(&self, [along, across]: [u8; 2]) -> usize {
        self.row(across)[usize::from(along)]
    }
}

/// The trials made so far, in the order of [`places`]. They come from the worker a row at a time.
#[derive(Default)]
pub struct Comparison {
    pub trials: Vec<BridgeTrial>,
}

impl Comparison {
    pub fn at(&self, place: [u8; 2]) -> Option<BridgeTrial> {
        self.trials.get(places().position(|other| other == place)?).copied()
    }

    /// The row to try next, or `None` once all have been.
    pub fn next_row(&self) -> Option<u8> {
        (self.trials.len() < PLACES).then_some((self.trials.len() / PLACES_IN_A_ROW) as u8 + 1)
    }
}
