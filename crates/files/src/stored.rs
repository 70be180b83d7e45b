//! A piece of work as the browser keeps it.

use serde::{Deserialize, Serialize};
use sproing_core::Patch;

use crate::link::{self, LinkError};

const VERSION: u32 = 1;

/// A stored piece whose patch is still packed, so that a list of pieces is quick to make.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stored {
    version: u32,
    /// When it was saved, in milliseconds since 1970.
    pub saved: u64,
    /// A copy of the patch's name.
    pub name: String,
    /// Packed as in a link.
    patch: String,
}

/// Why stored work cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoredError {
    /// The record round the patch is not one that this release writes.
    #[error("it is damaged, or from a newer release")]
    Unreadable,
    /// The patch in it does not unpack.
    #[error(transparent)]
    Patch(#[from] LinkError),
}

impl Stored {
    /// The text to store for a patch that is saved at this time, in milliseconds since 1970.
    pub fn write(patch: &Patch, saved: u64) -> String {
        let stored = Self { version: VERSION, saved, name: patch.name.clone(), patch: link::pack(patch) };
        serde_json::to_string(&stored).expect("JSON can hold any text and whole number")
    }

    /// Reads what [`Stored::write`] made.
    pub fn read(text: &str) -> Result<Self, StoredError> {
        match serde_json::from_str::<Self>(text) {
            Ok(stored) if stored.version == VERSION => Ok(stored),
            _ => Err(StoredError::Unreadable),
        }
    }

    /// Unpacks the patch.
    pub fn patch(&self) -> Result<Patch, StoredError> {
        Ok(link::unpack(&self.patch)?)
    }
}
