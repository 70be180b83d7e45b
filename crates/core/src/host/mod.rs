//! What Sproing's own page, worklet and command share. It is not part of the public interface, and may change in
//! any release.
#![allow(missing_docs)]

mod device;
mod performer;
mod rack;
mod reel;
mod score;
mod snapshot;
mod stage;

pub use self::performer::{Performer, Source};
pub use self::rack::{Message, Rack};
pub use self::score::{Score, Sequencer};
pub(crate) use self::snapshot::{FILMED_VOICES, most_poses};
pub use self::snapshot::{FORCE_BINS, Snapshot, TAPE_FRAMES, VoiceSnapshot};
pub use self::{
    reel::Reel,
    snapshot::ObjectSnapshot,
    stage::{Cue, Sketch, Stage},
};
pub use crate::compile::{Analysis, MAX_MODES};
pub use crate::compile::{MAX_MASSES, MAX_SPRINGS, Remark, check, examine};
pub use crate::engine::{PlainVoice, bank_size, sounding_note, substeps};
pub use crate::presets::beads::beaded_string;
pub use crate::presets::shapes::Shape;
pub use crate::sim::{FreeBodies, Law, Tie};
pub use crate::solids::{
    hermite::hermite,
    lattice::{Blend, Lattice},
    placing,
};

pub mod air {
    pub use crate::sim::air::*;
}

pub mod clavichord {
    pub use crate::clavichord::design::Soundboard;
    pub use crate::clavichord::trials::{board_mode, move_bridge, try_bridge};
    pub use crate::clavichord::{AT_REST, DRAWN_POINTS, NOTES};
}
