//! Finds what is strung between anchors, and so can hold tension.

use std::collections::BTreeMap;

use crate::patch::Patch;

/// The indices of each spring's masses. An unknown id gives the first mass.
pub(super) fn spring_ends(patch: &Patch) -> Vec<[usize; 2]> {
    let indices: BTreeMap<&str, usize> = patch.masses.iter().map(|mass| mass.id.as_str()).zip(0..).collect();
    let index_of = |id: &String| indices.get(id.as_str()).copied().unwrap_or(0);
    patch.springs.iter().map(|spring| [&spring.from, &spring.to].map(index_of)).collect()
}

/// For each spring, whether it lies on a path from one anchor to another.
pub fn strung_springs(patch: &Patch) -> Vec<bool> {
    let is_strung = strung_masses(patch);
    let springs = patch.springs.iter().zip(spring_ends(patch));
    springs.map(|(spring, [from, to])| !spring.contact && is_strung[from] && is_strung[to]).collect()
}

/// For each mass, whether it is an anchor or lies on such a path.
///
/// Imagine a ground to which every anchor is joined. The paths are then the loops through the ground, which is to say its
/// biconnected component. That is found by Hopcroft and Tarjan's search.
pub(super) fn strung_masses(patch: &Patch) -> Vec<bool> {
    let ground = patch.masses.len();
    let mut neighbours = vec![Vec::new(); ground + 1];
    let springs = patch.springs.iter().zip(spring_ends(patch)).filter(|(spring, _)| !spring.contact);
    let anchors = (0..ground).filter(|&mass| patch.masses[mass].fixed).map(|mass| [ground, mass]);
    for [from, to] in springs.map(|(_, ends)| ends).chain(anchors) {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }

    // The search lists each mass with its parent, in the order in which it finds them.
    let mut found: Vec<[usize; 2]> = Vec::new();
    let mut ranks = vec![usize::MAX; ground + 1];
    let mut waiting = vec![[ground, ground]];
    while let Some([mass, parent]) = waiting.pop() {
        if ranks[mass] == usize::MAX {
            ranks[mass] = found.len();
            found.push([mass, parent]);
            waiting.extend(neighbours[mass].iter().map(|&next| [next, mass]));
        }
    }
    // This is the earliest rank that a mass, or anything found through it, is joined to.
    let mut earliest = ranks.clone();
    for &[mass, parent] in found.iter().rev() {
        earliest[mass] = neighbours[mass].iter().map(|&other| ranks[other]).fold(earliest[mass], usize::min);
        earliest[parent] = earliest[parent].min(earliest[mass]);
    }
    let mut is_strung = vec![false; ground + 1];
    for &[mass, parent] in &found {
        is_strung[mass] = parent == ground || (is_strung[parent] && earliest[mass] < ranks[parent]);
    }
    is_strung.truncate(ground);
    is_strung
}
