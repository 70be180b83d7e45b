//! Sets exciters and microphones where they play and hear the lowest mode.

use glam::{DVec3, Vec3};

use super::stringing::spring_ends;
use crate::compile::modes;
use crate::exciter::Mallet;
use crate::patch::{Mic, Patch};
use crate::played::played_masses;

const MODES_SEARCHED: usize = 16;
/// A mode counts if its widest swing in the drawing's plane is this share of its widest swing of all.
const LEAST_SHARE_IN_PLANE: f64 = 0.5;
/// A part stays on its mass if that swings by this share of the widest swing.
const ENOUGH_SWING: f64 = 0.7;
const NEW_MIC_METRES: f64 = 0.4;

/// Adds a mallet and a microphone, where there is none. They still have to be aimed.
pub(super) fn equip(patch: &mut Patch) {
    let ends = spring_ends(patch).concat();
    let Some(mass) = ends.iter().map(|&end| &patch.masses[end]).find(|mass| !mass.fixed) else { return };
    if patch.exciters.is_empty() {
        let id = patch.mics.first().map_or(&mass.id, |mic| &mic.mass);
        let is_free = patch.masses.iter().any(|other| other.id == *id && !other.fixed);
        patch.exciters.push(Mallet::new(if is_free { id } else { &mass.id }, DVec3::NEG_Y.into()).into());
    }
    if patch.mics.is_empty() {
        patch.mics.push(Mic::new(&mass.id, (DVec3::from(mass.position) + NEW_MIC_METRES * DVec3::Y).into()));
    }
}

pub(super) fn aim(patch: &mut Patch) {
    let Some(swings) = lowest_swings(patch) else { return };
    let widest =
        (0..swings.len()).max_by(|&a, &b| swings[a].length().total_cmp(&swings[b].length())).unwrap_or(0);
    let masses = &patch.masses;
    let index_of = |id: &str| masses.iter().position(|mass| mass.id == id).unwrap_or(widest);
    let best_for = |mass: usize| {
        if swings[mass].length() > ENOUGH_SWING * swings[widest].length() { mass } else { widest }
    };
    // They stand above what they face, or else to its left.
    let way_in = |mass: usize| {
        let direction = swings[mass].normalize() * swings[mass].dot(DVec3::new(0.01, -1.0, 0.0)).signum();
        (direction * 1e6).round() / 1e6 + DVec3::ZERO
    };
    for exciter in &mut patch.exciters {
        let (id, direction) = exciter.aim_mut();
        let mass = best_for(index_of(id));
        id.clone_from(&masses[mass].id);
        *direction = way_in(mass).into();
    }
    // A body's microphones hear the bridge, wherever the strings are played.
    for mic in patch.mics.iter_mut().filter(|_| patch.body.is_none()) {
        let old_mass = index_of(&mic.mass);
        let distance = DVec3::from(mic.position).distance(masses[old_mass].position.into());
        let mass = best_for(old_mass);
        mic.mass.clone_from(&masses[mass].id);
        mic.position = (DVec3::from(masses[mass].position) - distance * way_in(mass)).into();
    }
}

/// How each played mass moves in the lowest mode. A flat drawing is played in its own plane, where it can be seen.
fn lowest_swings(patch: &Patch) -> Option<Vec<DVec3>> {
    let is_played = played_masses(patch);
    let is_flat = patch.masses.iter().all(|mass| mass.position[2] == patch.masses[0].position[2]);
    let kept = if is_flat { DVec3::new(1.0, 1.0, 0.0) } else { DVec3::ONE };
    modes(patch, MODES_SEARCHED).ok()?.into_iter().find_map(|mode| {
        let whole: Vec<DVec3> = mode.shape.iter().map(|&swing| Vec3::from(swing).as_dvec3()).collect();
        let swings: Vec<DVec3> = whole
            .iter()
            .zip(&is_played)
            .map(|(swing, &is_played)| if is_played { swing * kept } else { DVec3::ZERO })
            .collect();
        let widest = |swings: &[DVec3]| swings.iter().map(|swing| swing.length()).fold(0.0, f64::max);
        (widest(&swings) > LEAST_SHARE_IN_PLANE * widest(&whole)).then_some(swings)
    })
}
