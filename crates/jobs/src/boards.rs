//! Compiles the clavichord's soundboards, and tries the bridge on them.

use sproing_core::builders::Soundboard;
use sproing_core::sources::clavichord::{BridgeTrial, move_bridge, try_bridge};
use sproing_core::{Patch, PatchError, Program};

/// Keeps the last board. Finding its modes is slow, and moving the bridge changes none of them.
#[derive(Default)]
pub struct BoardCache {
    last: Option<CompiledBoard>,
}

struct CompiledBoard {
    board: Soundboard,
    patch: Patch,
    program: Program,
}

impl CompiledBoard {
    fn put_bridge_at(&mut self, place: [u8; 2]) {
        let id = Soundboard::id(place);
        if let Some(mass) = self.patch.masses.iter().position(|mass| mass.id == id) {
            move_bridge(&mut self.program, mass);
        }
    }
}

impl BoardCache {
    /// The board as a program.
    ///
    /// # Errors
    /// If a board of these measures cannot be played.
    pub fn compile(&mut self, board: Soundboard) -> Result<Program, PatchError> {
        let compiled = self.find_or_compile(board)?;
        compiled.put_bridge_at(board.bridge);
        Ok(compiled.program.clone())
    }

    /// Tries the bridge at each place in a row that is not on the rim, from left to right.
    ///
    /// # Errors
    /// If a board of these measures cannot be played.
    pub fn try_bridges(&mut self, board: Soundboard, row: u8) -> Result<Vec<BridgeTrial>, PatchError> {
        let compiled = self.find_or_compile(board)?;
        let mut trials = Vec::new();
        for column in 1..Soundboard::CUBES[0] {
            compiled.put_bridge_at([column, row]);
            trials.extend(try_bridge(&compiled.program));
        }
        Ok(trials)
    }

    fn find_or_compile(&mut self, board: Soundboard) -> Result<&mut CompiledBoard, PatchError> {
        let compiled = match self.last.take() {
            Some(last) if last.board.is_built_like(board) => last,
            _ => {
                let patch = board.patch();
                CompiledBoard { board, program: sproing_core::compile(&patch)?, patch }
            }
        };
        Ok(self.last.insert(compiled))
    }
}
