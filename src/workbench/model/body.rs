//! Gives a patch a body: a part of itself, or a ready one.

use glam::DVec3;
use sproing_core::analysis::played_masses;
use sproing_core::builders::ReadyBody;
use sproing_core::mending::{self, Mend};
use sproing_core::{Body, Exciter, Patch};

use super::aiming::likely_direction;
use super::arranging::{delete_selection, insert};
use super::draft::Draft;
use super::edit_error::EditError;
use super::part::Part;
use super::position::position_of;

/// In 1/s. A wooden box rings for about a quarter of a second.
const USUAL_DAMPING: f64 = 30.0;

/// A body whose driven mass is this one. A patch that has a body keeps its other settings.
pub fn body_under(patch: &Patch, mass: usize) -> Body {
    let id = &patch.masses[mass].id;
    let mut body = patch.body.clone().unwrap_or_else(|| {
        let mut body = Body::new(nearest_played_anchor(patch, id), id, likely_direction(patch, mass).into());
        body.damping = USUAL_DAMPING;
        body
    });
    body.mass.clone_from(id);
    body
}

/// Of the anchors that an exciter's push can reach along springs, the nearest to a mass. With none it is that mass, which
/// the core then refuses as a bridge.
fn nearest_played_anchor<'a>(patch: &'a Patch, id: &'a str) -> &'a str {
    let is_played = played_masses(patch);
    let anchors = patch.masses.iter().zip(is_played).filter(|(mass, is_played)| mass.fixed && *is_played);
    let here = position_of(patch, id);
    let distance = |position: [f64; 3]| here.distance(DVec3::from(position));
    let nearest = anchors.min_by(|(a, _), (b, _)| distance(a.position).total_cmp(&distance(b.position)));
    nearest.map_or(id, |(anchor, _)| &anchor.id)
}

/// Puts a ready body under the strings, in place of any other. Its microphones replace the patch's.
pub fn add_ready_body(draft: &mut Draft, ready: ReadyBody) -> Result<(), EditError> {
    let patch = draft.patch.clone();
    let is_played = played_masses(&patch);
    let played =
        || patch.masses.iter().zip(&is_played).filter(|(_, is_played)| **is_played).map(|(mass, _)| mass);
    let (Some(exciter), Some(anchor)) = (patch.exciters.first(), played().find(|mass| mass.fixed)) else {
        return Err(EditError::NoBridge);
    };
    if matches!(exciter, Exciter::Strings(_)) {
        return Err(EditError::AlreadyABody);
    }
    let bridge = patch.body.as_ref().map_or(&anchor.id, |body| &body.bridge);
    let kilograms = played().filter(|mass| !mass.fixed).filter_map(|mass| mass.mass).sum();
    // The bridge passes on what swings the way that the strings are played.
    let direction = patch.body.as_ref().map_or((-DVec3::from(exciter.aim().1)).into(), |body| body.direction);

    draft.selection = body_masses(&patch).into_iter().map(Part::Mass).collect();
    delete_selection(draft);
    draft.patch_mut().mics.clear();
    insert(draft, ready.build(position_of(&patch, bridge).into(), direction, kilograms));
    draft.selection.clear();
    if let Some(body) = &mut draft.patch_mut().body {
        body.bridge.clone_from(bridge);
    }
    mending::mend(draft.patch_mut(), Mend::Level);
    Ok(())
}

/// The indices of the body's masses, and of the anchors that hold nothing else.
pub fn body_masses(patch: &Patch) -> Vec<usize> {
    let Some(body) = &patch.body else { return Vec::new() };
    let mut struck_on_body = patch.clone();
    struck_on_body.exciters = vec![sproing_core::Mallet::new(&body.mass, body.direction).into()];
    let (is_in_body, is_played) = (played_masses(&struck_on_body), played_masses(patch));
    (0..patch.masses.len()).filter(|&mass| is_in_body[mass] && !is_played[mass]).collect()
}
