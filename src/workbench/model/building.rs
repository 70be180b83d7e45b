//! Edits that add one part. Each leaves the new part selected, or refuses and changes nothing.

use glam::DVec3;
use sproing_core::mending::{self, Mend};
use sproing_core::{Bow, Exciter, Mallet, Mass, Mic, Patch, Plectrum, Spring, analysis};

use super::aiming::likely_direction;
use super::draft::Draft;
use super::edit_error::EditError;
use super::ids::IdAllocator;
use super::part::Part;

/// In N/m. With the default mass, this gives middle C.
const DEFAULT_STIFFNESS: f64 = 2702.0;
const DEFAULT_KILOGRAMS: f64 = 0.001;
/// As a share of the contact's length. A default strike swings a mass by several times this.
const CONTACT_GAP: f64 = 0.003;
/// Masses nearer than this are in the same place.
const MIN_DISTANCE_METRES: f64 = 1e-5;
/// A drawing is settled and levelled while the page waits, so only one that is no larger than this.
const MOST_MASSES_SETTLED: usize = 200;

#[derive(Clone, Copy)]
pub enum MassKind {
    Free,
    Anchor,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SpringKind {
    Ordinary,
    Contact,
}

#[derive(Clone, Copy)]
pub enum ExciterKind {
    Mallet,
    Plectrum,
    Bow,
}

/// That of the latest mass, so that new parts match what is there.
pub fn kilograms_for_new_mass(patch: &Patch) -> f64 {
    patch.masses.iter().rev().find_map(|mass| mass.mass).unwrap_or(DEFAULT_KILOGRAMS)
}

fn stiffness_for_new_spring(patch: &Patch) -> f64 {
    let latest = patch.springs.iter().rfind(|spring| !spring.contact && spring.stiffness > 0.0);
    latest.map_or(DEFAULT_STIFFNESS, |spring| spring.stiffness)
}

pub fn add_mass(draft: &mut Draft, position: DVec3, kind: MassKind) -> Result<(), EditError> {
    let patch = &draft.patch;
    if patch.masses.iter().any(|mass| position.distance(mass.position.into()) < MIN_DISTANCE_METRES) {
        return Err(EditError::PlaceTaken);
    }
    let mut ids = IdAllocator::new(patch);
    let mass = match kind {
        MassKind::Free => Mass::free(&ids.allocate("mass 1"), position.into(), kilograms_for_new_mass(patch)),
        MassKind::Anchor => Mass::anchor(&ids.allocate("anchor 1"), position.into()),
    };
    draft.select_only(Part::Mass(draft.patch.masses.len()));
    draft.patch_mut().masses.push(mass);
    Ok(())
}

pub fn add_spring(draft: &mut Draft, from: usize, to: usize, kind: SpringKind) -> Result<(), EditError> {
    if from == to {
        return Err(EditError::SameEnds);
    }
    let patch = &draft.patch;
    let [from, to] = [&patch.masses[from], &patch.masses[to]];
    if from.fixed && to.fixed {
        return Err(EditError::BothEndsAnchored);
    }
    let length = DVec3::from(from.position).distance(to.position.into());
    if length < MIN_DISTANCE_METRES {
        return Err(EditError::EndsCoincide);
    }
    let is_contact = kind == SpringKind::Contact;
    if patch.springs.iter().any(|spring| spring.contact == is_contact && joins(spring, &from.id, &to.id)) {
        return Err(EditError::AlreadyJoined);
    }

    let stiffness = stiffness_for_new_spring(patch);
    let spring = match kind {
        SpringKind::Ordinary => Spring::new(&from.id, &to.id, stiffness),
        SpringKind::Contact => Spring::contact(&from.id, &to.id, stiffness, length * (1.0 - CONTACT_GAP)),
    };
    let was_strung = mending::strung_springs(patch);
    draft.select_only(Part::Spring(draft.patch.springs.len()));
    draft.patch_mut().springs.push(spring);
    tauten_newly_strung(draft.patch_mut(), &was_strung);
    Ok(())
}

/// Springs come taut as soon as they reach from one anchor to another, unless they have a rest length of their own.
fn tauten_newly_strung(patch: &mut Patch, was_strung: &[bool]) {
    if patch.masses.len() > MOST_MASSES_SETTLED {
        return;
    }
    let mut is_new = mending::strung_springs(patch);
    for (index, spring) in patch.springs.iter().enumerate() {
        is_new[index] &= spring.rest_length.is_none() && was_strung.get(index) != Some(&true);
    }
    mending::tauten(patch, &is_new);
}

/// Gives a patch that has just become playable the level of the presets.
pub fn set_first_level(patch: &mut Patch) {
    if patch.exciters.len() == 1
        && patch.mics.len() == 1
        && patch.masses.len() <= MOST_MASSES_SETTLED
        && let Ok((_, Some(remark))) = analysis::examine(patch)
        && remark.mend == Some(Mend::Level)
    {
        mending::mend(patch, Mend::Level);
    }
}

fn joins(spring: &Spring, one: &str, other: &str) -> bool {
    (spring.from == one && spring.to == other) || (spring.from == other && spring.to == one)
}

pub fn add_exciter(draft: &mut Draft, mass: usize, kind: ExciterKind) -> Result<(), EditError> {
    let Mass { id, fixed, .. } = &draft.patch.masses[mass];
    if *fixed {
        return Err(EditError::ExciterOnAnchor);
    }
    let direction = likely_direction(&draft.patch, mass).into();
    let exciter: Exciter = match kind {
        ExciterKind::Mallet => Mallet::new(id, direction).into(),
        ExciterKind::Plectrum => Plectrum::new(id, direction).into(),
        ExciterKind::Bow => Bow::new(id, direction).into(),
    };
    if draft.patch.exciters.contains(&exciter) {
        return Err(EditError::RepeatedExciter);
    }
    draft.select_only(Part::Exciter(draft.patch.exciters.len()));
    draft.patch_mut().exciters.push(exciter);
    set_first_level(draft.patch_mut());
    Ok(())
}

/// The microphone stands `metres` away, or a multiple of that if an exciter or another microphone is in its way.
pub fn add_mic(draft: &mut Draft, mass: usize, metres: f64) -> Result<(), EditError> {
    let patch = &draft.patch;
    let Mass { id, position, fixed, .. } = &patch.masses[mass];
    if *fixed {
        return Err(EditError::MicOnAnchor);
    }
    let has_exciter = patch.exciters.iter().any(|exciter| exciter.aim().0 == id);
    let mics = patch.mics.iter().filter(|mic| mic.mass == *id).count();
    let place_in_line = 1 + usize::from(has_exciter) + mics;
    let position = DVec3::from(*position) - likely_direction(patch, mass) * metres * place_in_line as f64;
    let mic = Mic::new(id, position.into());
    draft.select_only(Part::Mic(draft.patch.mics.len()));
    draft.patch_mut().mics.push(mic);
    set_first_level(draft.patch_mut());
    Ok(())
}
