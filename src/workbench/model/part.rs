//! The things in a patch that can be selected, and what they are called.

use std::collections::BTreeSet;

use sproing_core::{Exciter, Patch};

/// Each variant holds an index into its list in the patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Mass(usize),
    Spring(usize),
    Exciter(usize),
    Mic(usize),
}

pub type Selection = BTreeSet<Part>;

/// In the order in which the keyboard's cursor visits them.
pub fn all_parts(patch: &Patch) -> impl Iterator<Item = Part> + use<> {
    let masses = (0..patch.masses.len()).map(Part::Mass);
    let exciters = (0..patch.exciters.len()).map(Part::Exciter);
    let mics = (0..patch.mics.len()).map(Part::Mic);
    let springs = (0..patch.springs.len()).map(Part::Spring);
    masses.chain(exciters).chain(mics).chain(springs)
}

impl Part {
    /// The part that the core means when it blames an item in one of the patch format's lists.
    pub fn in_list(list: &str, index: usize) -> Option<Self> {
        match list {
            "masses" => Some(Self::Mass(index)),
            "springs" => Some(Self::Spring(index)),
            "exciters" => Some(Self::Exciter(index)),
            "mics" => Some(Self::Mic(index)),
            _ => None,
        }
    }

    pub fn as_mass(self) -> Option<usize> {
        match self {
            Self::Mass(index) => Some(index),
            _ => None,
        }
    }

    /// A name for the visitor, such as "Mallet on “bead 3”".
    pub fn describe(self, patch: &Patch) -> String {
        match self {
            Self::Mass(index) => {
                let mass = &patch.masses[index];
                let kind = if mass.fixed { "Anchor" } else { "Mass" };
                format!("{kind} “{}”", mass.id)
            }
            Self::Spring(index) => {
                let spring = &patch.springs[index];
                let kind = if spring.contact { "Contact" } else { "Spring" };
                format!("{kind} from “{}” to “{}”", spring.from, spring.to)
            }
            Self::Exciter(index) => {
                let exciter = &patch.exciters[index];
                let kind = match exciter {
                    Exciter::Plectrum(_) => "Plectrum",
                    Exciter::Bow(_) => "Bow",
                    Exciter::Hammer(_) => "Hammer",
                    Exciter::Strings(_) => "Bridge",
                    _ => "Mallet",
                };
                let (mass, _) = exciter.aim();
                format!("{kind} on “{mass}”")
            }
            Self::Mic(index) => format!("Microphone on “{}”", patch.mics[index].mass),
        }
    }
}
