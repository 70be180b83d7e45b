//! Edits that move, copy or delete many parts at once.

use std::collections::BTreeMap;

use glam::DVec3;
use sproing_core::Patch;

use super::draft::Draft;
use super::ids::{IdAllocator, rename_references};
use super::part::{Part, Selection, all_parts};
use super::position::round_off;
use super::scene::Scene;

/// Microphones go with their masses, so that they hear as they did.
pub fn move_selection(draft: &mut Draft, offset: DVec3) {
    let moved_ids = draft.selected_mass_ids();
    let selection = draft.selection.clone();
    let moved = |position: [f64; 3]| round_off(DVec3::from(position) + offset).into();
    let patch = draft.patch_mut();
    for mass in &mut patch.masses {
        if moved_ids.contains(&mass.id) {
            mass.position = moved(mass.position);
        }
    }
    for (index, mic) in patch.mics.iter_mut().enumerate() {
        if moved_ids.contains(&mic.mass) || selection.contains(&Part::Mic(index)) {
            mic.position = moved(mic.position);
        }
    }
}

/// Also deletes whatever is attached to the selected masses.
pub fn delete_selection(draft: &mut Draft) {
    let deleted_ids = draft.selected_mass_ids();
    let selection = std::mem::take(&mut draft.selection);
    let patch = draft.patch_mut();
    remove_selected(&mut patch.masses, &selection, Part::Mass);
    remove_selected(&mut patch.springs, &selection, Part::Spring);
    remove_selected(&mut patch.exciters, &selection, Part::Exciter);
    remove_selected(&mut patch.mics, &selection, Part::Mic);

    let remains = |id: &str| !deleted_ids.contains(id);
    patch.springs.retain(|spring| remains(&spring.from) && remains(&spring.to));
    patch.exciters.retain(|exciter| remains(exciter.aim().0));
    patch.mics.retain(|mic| remains(&mic.mass));
    patch.faces.retain(|face| face.iter().all(|corner| remains(corner)));
    patch.body.take_if(|body| !remains(&body.bridge) || !remains(&body.mass));
}

fn remove_selected<T>(list: &mut Vec<T>, selection: &Selection, part_at: fn(usize) -> Part) {
    for (index, item) in std::mem::take(list).into_iter().enumerate() {
        if !selection.contains(&part_at(index)) {
            list.push(item);
        }
    }
}

/// Copies the selected masses with the springs between them, and the selected exciters and microphones.
/// A selected spring brings both its ends.
pub fn duplicate_selection(draft: &mut Draft, offset: DVec3) {
    let patch = &draft.patch;
    let mut ids = draft.selected_mass_ids();
    let mut copy = Patch::new("");
    for part in &draft.selection {
        match *part {
            Part::Mass(_) => {}
            Part::Spring(index) => {
                ids.insert(patch.springs[index].from.clone());
                ids.insert(patch.springs[index].to.clone());
            }
            Part::Exciter(index) => copy.exciters.push(patch.exciters[index].clone()),
            Part::Mic(index) => copy.mics.push(patch.mics[index].clone()),
        }
    }
    copy.masses = patch.masses.iter().filter(|mass| ids.contains(&mass.id)).cloned().collect();
    let springs =
        patch.springs.iter().filter(|spring| ids.contains(&spring.from) && ids.contains(&spring.to));
    copy.springs = springs.cloned().collect();
    insert(draft, copy);
    move_selection(draft, offset);
}

/// Adds and selects another patch's parts, renaming its masses where their ids are taken.
pub fn insert(draft: &mut Draft, mut added: Patch) {
    let mut ids = IdAllocator::new(&draft.patch);
    let mut new_ids = BTreeMap::new();
    for mass in &mut added.masses {
        let new_id = ids.allocate(&mass.id);
        let old_id = std::mem::replace(&mut mass.id, new_id.clone());
        new_ids.insert(old_id, new_id);
    }
    rename_references(&mut added, &new_ids);

    let old_parts: Selection = all_parts(&draft.patch).collect();
    let patch = draft.patch_mut();
    patch.masses.append(&mut added.masses);
    patch.springs.append(&mut added.springs);
    patch.exciters.append(&mut added.exciters);
    patch.mics.append(&mut added.mics);
    patch.body = added.body.or(patch.body.take());
    draft.selection = all_parts(patch).filter(|part| !old_parts.contains(part)).collect();
}

/// Puts each mass where it rests. The springs keep their rest lengths, so the sound does not change.
pub fn move_to_rest(draft: &mut Draft, rest_positions: &[DVec3]) {
    let Scene { positions, spring_ends, .. } = Scene::new(&draft.patch);
    let patch = draft.patch_mut();
    for (spring, [from, to]) in patch.springs.iter_mut().zip(spring_ends) {
        spring.rest_length.get_or_insert(positions[from].distance(positions[to]));
    }
    for (mass, &rest) in patch.masses.iter_mut().zip(rest_positions) {
        if !mass.fixed {
            mass.position = round_off(rest).into();
        }
    }
}
