//! A piece of work as the browser keeps it.

use serde::{Deserialize, Serialize};
use sproing_core::Patch;

use crate::link;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Stored {
    version: u32,
    /// In milliseconds since 1970.
    pub saved: u64,
    /// The patch's, so that a list need not unpack it.
    pub name: String,
    /// Packed as in a link.
    patch: String,
}

impl Stored {
    pub fn write(patch: &Patch, saved: u64) -> String {
        let stored = Self { version: VERSION, saved, name: patch.name.clone(), patch: link::pack(patch) };
        serde_json::to_string(&stored).unwrap_or_default()
    }

    pub fn read(text: &str) -> Result<Self, String> {
        match serde_json::from_str::<Self>(text) {
            Ok(stored) if stored.version == VERSION => Ok(stored),
            _ => Err("it is damaged, or from a newer release".into()),
        }
    }

    pub fn patch(&self) -> Result<Patch, String> {
        link::unpack(&self.patch)
    }
}
