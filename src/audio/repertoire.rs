//! What a page can compile and play. Each entry point picks one, and the linker leaves out the rest.

use sproing_core::sources::Factory;
use sproing_core::{Patch, PatchError, Program, compile};

#[derive(Clone, Copy)]
pub struct Repertoire {
    pub compile: fn(&Patch) -> Result<Program, PatchError>,
    /// For the engines on the page's own thread. The page's HTML names a worklet module that has the same one.
    pub factory: Factory,
}

impl Repertoire {
    pub const SPRINGS_ONLY: Self = Self { compile, factory: Factory::SPRINGS_ONLY };
    pub const EVERYTHING: Self = Self { compile, factory: Factory::EVERY_SOURCE };
}
