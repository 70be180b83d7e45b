//! Which part of a patch its exciters play.

use std::collections::BTreeMap;

use crate::patch::Patch;

/// For each mass, whether an exciter's push can reach it along springs. It stops at anchors, so a body is left out.
pub fn played_masses(patch: &Patch) -> Vec<bool> {
    let indices: BTreeMap<&str, usize> = patch.masses.iter().map(|mass| mass.id.as_str()).zip(0..).collect();
    let mut neighbours = vec![Vec::new(); patch.masses.len()];
    for spring in &patch.springs {
        if let (Some(&from), Some(&to)) = (indices.get(spring.from.as_str()), indices.get(spring.to.as_str()))
        {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
    }
    let mut is_played = vec![false; patch.masses.len()];
    let mut waiting: Vec<usize> =
        patch.exciters.iter().filter_map(|exciter| indices.get(exciter.aim().0).copied()).collect();
    while let Some(mass) = waiting.pop() {
        if !std::mem::replace(&mut is_played[mass], true) && !patch.masses[mass].fixed {
            waiting.append(&mut neighbours[mass]);
        }
    }
    is_played
}
