//! Why a job was not done, in a form that can pass between threads.

use serde::{Deserialize, Serialize};
use sproing_core::PatchError;
use sproing_core::solids::SolidError;
use sproing_files::mesh::MeshError;
use sproing_files::midi::MidiError;
use sproing_files::wav::TooLong;
use sproing_host::wire::WireError;

/// Why a job was not done. Each message is written for the visitor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum JobError {
    /// A patch cannot be played.
    #[error("{cause}")]
    Patch {
        /// What is wrong with it.
        cause: String,
        /// The list and the index of the part that is at fault, if one is.
        part: Option<(String, usize)>,
    },
    /// A file cannot be read or written, or a shape cannot be made into a solid.
    #[error("{0}")]
    Refused(String),
    /// A scene has no solids.
    #[error("there is nothing to make")]
    EmptyScene,
    /// A job asks for more of something that has not been started.
    #[error("there is nothing to go on with")]
    NotStarted,
    /// The bytes of a job or a reply are broken.
    #[error("the job could not be read")]
    Unreadable,
    /// The worker is of no more use, and the next job needs a new one. Only the page can find that out.
    #[error("the engine did not load, or ran out of memory; check your connection and try again")]
    WorkerLost,
}

impl JobError {
    /// The list and the index of the part of a patch that is at fault, if one is.
    pub fn part(&self) -> Option<(&str, usize)> {
        match self {
            Self::Patch { part: Some((list, index)), .. } => Some((list, *index)),
            _ => None,
        }
    }
}

impl From<PatchError> for JobError {
    fn from(error: PatchError) -> Self {
        let part = error.part().map(|(list, index)| (list.into(), index));
        Self::Patch { cause: error.to_string(), part }
    }
}

impl From<WireError> for JobError {
    fn from(_: WireError) -> Self {
        Self::Unreadable
    }
}

/// The page only ever shows these errors, so their words are all that has to cross.
macro_rules! refusals {
    ($($error:ty),+) => {$(
        impl From<$error> for JobError {
            fn from(error: $error) -> Self {
                Self::Refused(error.to_string())
            }
        }
    )+};
}

refusals!(MeshError, MidiError, SolidError, TooLong);
