//! The ids of masses, by which every other part refers to them.

use std::collections::{BTreeMap, BTreeSet};

use sproing_core::Patch;

/// Gives out ids like "mass 7" that a patch does not have.
pub struct IdAllocator {
    taken: BTreeSet<String>,
    last_number: usize,
}

impl IdAllocator {
    pub fn new(patch: &Patch) -> Self {
        Self { taken: patch.masses.iter().map(|mass| mass.id.clone()).collect(), last_number: 0 }
    }

    /// Returns `wanted` if it is free, and otherwise the same word with another number.
    pub fn allocate(&mut self, wanted: &str) -> String {
        let stem = wanted.trim_end_matches(|character: char| character.is_ascii_digit()).trim_end();
        let mut id = wanted.to_owned();
        while !self.taken.insert(id.clone()) {
            self.last_number += 1;
            id = format!("{stem} {}", self.last_number);
        }
        id
    }
}

/// Makes springs, exciters, microphones, faces and the body follow masses whose ids have changed.
pub fn rename_references(patch: &mut Patch, new_ids: &BTreeMap<String, String>) {
    let rename = |id: &mut String| {
        if let Some(new_id) = new_ids.get(id) {
            id.clone_from(new_id);
        }
    };
    for spring in &mut patch.springs {
        rename(&mut spring.from);
        rename(&mut spring.to);
    }
    for exciter in &mut patch.exciters {
        let (mass, _) = exciter.aim_mut();
        rename(mass);
    }
    for mic in &mut patch.mics {
        rename(&mut mic.mass);
    }
    for corner in patch.faces.as_flattened_mut() {
        rename(corner);
    }
    if let Some(body) = &mut patch.body {
        rename(&mut body.bridge);
        rename(&mut body.mass);
    }
}
