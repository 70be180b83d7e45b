//! What the page asks of a worker, and what it gets back. Each job has exactly one reply.

use serde::{Deserialize, Serialize};
use sproing_core::analysis::Remark;
use sproing_core::builders::Soundboard;
use sproing_core::solids::Solid;
use sproing_core::sources::clavichord::BridgeTrial;
use sproing_core::{Mode, Patch, Program};
use sproing_files::wav::Wrapping;
use sproing_host::Score;

use crate::models::{FilledModel, ModelOrder, SolvedModel};
use crate::patch_as_json;
use crate::scenes::{BuiltScene, SolidSpec};

/// Something for a worker to do.
#[derive(Serialize, Deserialize)]
pub enum Job {
    /// Gives [`Reply::Compiled`].
    Compile(#[serde(with = "patch_as_json")] Patch),
    /// Starts to find this many of the lowest modes. It ends in [`Reply::Modes`].
    Analyse(#[serde(with = "patch_as_json")] Patch, usize),
    /// Only for the solver's module: starts to read the model that is sent along with the job. It ends in [`Reply::Filled`],
    /// or goes on through a first [`Reply::Model`] and a [`Reply::Lattice`] to the final [`Reply::Model`].
    OpenModel(ModelOrder),
    /// Goes on with whatever last gave [`Reply::Progress`], or with a model.
    More,
    /// Gives [`Reply::Midi`].
    ReadMidi(Vec<u8>),
    /// Starts to render a WAV file, and gives an empty [`Reply::Piece`].
    Render {
        /// The instrument.
        program: Box<Program>,
        /// What it is to play.
        score: Score,
        /// Frames in a second.
        rate: u32,
    },
    /// Gives the next [`Reply::Piece`], or in the end [`Reply::Wrapping`].
    RenderMore,
    /// Gives [`Reply::Scene`].
    BuildScene(Vec<SolidSpec>),
    /// Gives [`Reply::Lattice`], of the built-in object with this number.
    Fill(usize),
    /// Gives [`Reply::Board`].
    Board(Soundboard),
    /// Tries the bridge at each place in one row of a board, and gives [`Reply::Compared`].
    Compare(Soundboard, u8),
}

/// What came of a job that did not fail.
#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// The program, and what a builder should know about it.
    Compiled(Box<Program>, Option<Remark>),
    /// The share of the job that is done. [`Job::More`] goes on with it.
    Progress(f32),
    /// Lowest first.
    Modes(Vec<Mode>),
    /// What a MIDI file holds.
    Midi {
        /// Its notes.
        score: Score,
        /// What was left out or mended.
        warnings: Vec<String>,
    },
    /// The next bytes of the WAV, and the share done.
    Piece(Vec<u8>, f32),
    /// The end of a render. These bytes go round the pieces.
    Wrapping(Wrapping),
    /// Solids, ready to play and to draw.
    Scene(Box<BuiltScene>),
    /// A shape filled with tetrahedra, in any material and size.
    Lattice(Solid),
    /// A model's true modes.
    Model(Box<SolvedModel>),
    /// A model for the workbench.
    Filled(Box<FilledModel>),
    /// The board that was asked for, compiled.
    Board(Soundboard, Box<Program>),
    /// The board and the row that were asked for, and a trial of each place in that row.
    Compared(Soundboard, u8, Vec<BridgeTrial>),
}
