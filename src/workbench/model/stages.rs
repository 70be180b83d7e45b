//! The stages by which a first instrument comes together.

use sproing_core::Patch;
use sproing_core::mending::strung_springs;

use super::draft::blank_patch;

/// Each stage's name, and whether a patch has come through it.
pub fn stages(patch: &Patch) -> [(&'static str, bool); 6] {
    let name = patch.name.trim();
    [
        ("Anchors", patch.masses.iter().filter(|mass| mass.fixed).count() >= 2),
        ("String", strung_springs(patch).contains(&true)),
        ("Exciter", !patch.exciters.is_empty()),
        ("Mic", !patch.mics.is_empty()),
        ("Body", patch.body.is_some()),
        ("Name", !name.is_empty() && name != blank_patch().name),
    ]
}
