//! The clavichord's soundboards, and trials of the bridge on them.

use sproing_core::Program;
use sproing_core::host::clavichord::{Soundboard, move_bridge, try_bridge};

use crate::{Reply, cause};

/// The last board that was built, with the id of each of its masses.
#[derive(Default)]
pub struct Joinery(Option<(Soundboard, Program, Vec<String>)>);

impl Joinery {
    fn build(&mut self, board: Soundboard) -> Result<&mut (Soundboard, Program, Vec<String>), String> {
        let built = match self.0.take().filter(|built| built.0.is_built_like(board)) {
            Some(built) => built,
            None => {
                let patch = board.patch();
                (
                    board,
                    sproing_core::compile(&patch).map_err(cause)?,
                    patch.masses.into_iter().map(|mass| mass.id).collect(),
                )
            }
        };
        Ok(self.0.insert(built))
    }

    pub fn board(&mut self, board: Soundboard) -> Result<Reply, String> {
        Ok(Reply::Board(board, self.build(board)?.1.clone().into()))
    }

    pub fn compare(&mut self, board: Soundboard, row: u8) -> Result<Reply, String> {
        let (_, program, ids) = self.build(board)?;
        let trial = |column| {
            move_bridge(program, ids.iter().position(|id| *id == Soundboard::id([column, row]))?);
            try_bridge(program)
        };
        Ok(Reply::Compared(board, row, (1..Soundboard::CUBES[0]).filter_map(trial).collect()))
    }
}
