//! Makes a body of part of a patch.

use glam::DVec3;
use sproing_core::{Body, Patch};

use super::aiming::likely_direction;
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
    let is_played = sproing_core::analysis::played_masses(patch);
    let anchors = patch.masses.iter().zip(is_played).filter(|(mass, is_played)| mass.fixed && *is_played);
    let here = position_of(patch, id);
    let distance = |position: [f64; 3]| here.distance(DVec3::from(position));
    let nearest = anchors.min_by(|(a, _), (b, _)| distance(a.position).total_cmp(&distance(b.position)));
    nearest.map_or(id, |(anchor, _)| &anchor.id)
}
