//! Gives slack springs tension, and moves their masses to where that pulls them.

use glam::DVec3;

use super::stringing::{spring_ends, strung_masses, strung_springs};
use crate::compile::rest_positions;
use crate::patch::{Mass, Patch, Spring};
use crate::played::played_masses;

/// The share of a taut spring's length that is stretch. With this much, a note stays in tune.
const TENSION: f64 = 0.5;
/// A spring with less than this is slack.
const LEAST_TENSION: f64 = 0.3;
/// A spring that tension would shrink to under this share of its length has nothing to pull against.
const COLLAPSED_SHARE: f64 = 0.02;
const MOST_NEW_ANCHORS: usize = 32;

fn lengths(positions: &[DVec3], ends: &[[usize; 2]]) -> Vec<f64> {
    ends.iter().map(|&[from, to]| positions[from].distance(positions[to])).collect()
}

fn positions_of(patch: &Patch) -> Vec<DVec3> {
    patch.masses.iter().map(|mass| mass.position.into()).collect()
}

/// Makes the chosen springs taut, and settles the masses. A crooked string becomes straight, with its beads in proportion.
pub fn tauten(patch: &mut Patch, is_chosen: &[bool]) {
    let ends = spring_ends(patch);
    let drawn = lengths(&positions_of(patch), &ends);
    let chosen: Vec<usize> = (0..ends.len()).filter(|&spring| is_chosen[spring]).collect();
    if chosen.is_empty() {
        return;
    }
    let stiffness_metres =
        chosen.iter().map(|&spring| patch.springs[spring].stiffness * drawn[spring]).sum::<f64>()
            / chosen.len() as f64;
    for &spring in &chosen {
        patch.springs[spring].stiffness = rounded(stiffness_metres / drawn[spring]);
        patch.springs[spring].rest_length = Some((1.0 - TENSION) * drawn[spring]);
    }

    // Springs of no length find the shape, however far it is from the drawing. Stiffer ones that are half as long as they
    // have become then pull exactly as hard.
    let mut trial = patch.clone();
    for &spring in &chosen {
        trial.springs[spring].stiffness *= TENSION;
        trial.springs[spring].rest_length = Some(0.0);
    }
    let Ok(settled) = rest_positions(&trial) else { return };
    let settled: Vec<DVec3> =
        settled.iter().map(|position| (position * 1e9).round() / 1e9 + DVec3::ZERO).collect();
    let now = lengths(&settled, &ends);
    if chosen.iter().any(|&spring| now[spring] < COLLAPSED_SHARE * drawn[spring]) {
        return;
    }
    for (index, spring) in patch.springs.iter_mut().enumerate() {
        if is_chosen[index] {
            spring.rest_length = Some((1.0 - TENSION) * now[index]);
        } else if (now[index] / drawn[index] - 1.0).abs() > 1e-6 {
            spring.rest_length.get_or_insert(drawn[index]);
        }
    }
    for (mass, position) in patch.masses.iter_mut().zip(settled).filter(|(mass, _)| !mass.fixed) {
        for mic in patch.mics.iter_mut().filter(|mic| mic.mass == mass.id) {
            mic.position = (DVec3::from(mic.position) + position - DVec3::from(mass.position)).into();
        }
        mass.position = position.into();
    }
}

fn rounded(stiffness: f64) -> f64 {
    if stiffness > 100.0 { stiffness.round() } else { stiffness }
}

/// Ties each loose end of what is played to a new anchor, and then tautens whatever of it is slack.
pub(super) fn tie_and_tauten(patch: &mut Patch) {
    for _ in 0..MOST_NEW_ANCHORS {
        if !tie_farthest_loose_mass(patch) {
            break;
        }
    }
    let ends = spring_ends(patch);
    let lengths = lengths(&positions_of(patch), &ends);
    let is_played = played_masses(patch);
    let mut is_chosen = strung_springs(patch);
    for (index, spring) in patch.springs.iter().enumerate() {
        let is_slack = spring.rest_length.is_none_or(|rest| rest > (1.0 - LEAST_TENSION) * lengths[index]);
        is_chosen[index] &= is_slack && ends[index].iter().all(|&end| is_played[end]);
    }
    tauten(patch, &is_chosen);
}

/// Returns false if none is loose.
fn tie_farthest_loose_mass(patch: &mut Patch) -> bool {
    let (is_played, is_strung) = (played_masses(patch), strung_masses(patch));
    let positions = positions_of(patch);
    let held: Vec<DVec3> = (0..positions.len())
        .filter(|&mass| is_played[mass] && is_strung[mass])
        .map(|mass| positions[mass])
        .collect();
    let centre = held.iter().sum::<DVec3>() / held.len().max(1) as f64;
    let loose = (0..positions.len()).filter(|&mass| is_played[mass] && !is_strung[mass]);
    let Some(farthest) =
        loose.max_by(|&a, &b| positions[a].distance(centre).total_cmp(&positions[b].distance(centre)))
    else {
        return false;
    };

    let lengths = lengths(&positions, &spring_ends(patch));
    let reach = lengths.iter().sum::<f64>() / lengths.len().max(1) as f64;
    let stiffness = patch.springs.iter().map(|spring| spring.stiffness).fold(0.0, f64::max);
    let position = positions[farthest] + reach * (positions[farthest] - centre).normalize_or(DVec3::X);
    let is_free = |id: &String| patch.masses.iter().all(|mass| mass.id != *id);
    let Some(id) = (1..).map(|number| format!("anchor {number}")).find(is_free) else { return false };
    patch.springs.push(Spring::new(&patch.masses[farthest].id, &id, stiffness));
    patch.masses.push(Mass::anchor(&id, ((position * 1e3).round() / 1e3).into()));
    true
}
