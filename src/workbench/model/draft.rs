//! One version of the work: a patch, what is selected in it, and where it came from.

use std::collections::BTreeSet;
use std::rc::Rc;

use sproing_core::Patch;
use sproing_files::count;

use super::part::{Part, Selection};

/// Where a piece of work is to be found again after a reload.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// An untouched preset or link, which this fragment of the page's address opens.
    Address(Rc<str>),
    /// The visitor's own work, under this key in the browser's storage.
    Storage(Rc<str>),
}

/// Clones share their patch until one of them changes it.
#[derive(Clone)]
pub struct Draft {
    pub patch: Rc<Patch>,
    pub selection: Selection,
    pub origin: Origin,
}

/// A patch with no parts, damped so that what is built in it will ring for about three seconds.
pub fn blank_patch() -> Patch {
    let mut patch = Patch::new("My instrument");
    patch.damping = 2.3;
    patch.internal_friction = 5e-8;
    patch.decay_tracking = 0.4;
    patch
}

impl Draft {
    pub fn new(patch: Patch, origin: Origin) -> Self {
        Self { patch: Rc::new(patch), selection: Selection::new(), origin }
    }

    pub fn patch_mut(&mut self) -> &mut Patch {
        Rc::make_mut(&mut self.patch)
    }

    pub fn select_only(&mut self, part: Part) {
        self.selection = Selection::from([part]);
    }

    pub fn selected_mass_ids(&self) -> BTreeSet<String> {
        let indices = self.selection.iter().filter_map(|part| part.as_mass());
        indices.map(|index| self.patch.masses[index].id.clone()).collect()
    }

    /// The name of the one selected part, or else how many there are.
    pub fn describe_selection(&self) -> String {
        match self.selection.first() {
            None => "Nothing".into(),
            Some(part) if self.selection.len() == 1 => part.describe(&self.patch),
            Some(_) => count(self.selection.len(), "part"),
        }
    }

    /// How many parts of each kind the patch has.
    pub fn describe_contents(&self) -> String {
        let counts = [
            count(self.patch.masses.len(), "mass"),
            count(self.patch.springs.len(), "spring"),
            count(self.patch.exciters.len(), "exciter"),
            count(self.patch.mics.len(), "microphone"),
        ];
        counts.join(", ")
    }
}
