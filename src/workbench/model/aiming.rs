//! Which way exciters and microphones face.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use sproing_core::Patch;

use super::draft::Draft;
use super::part::Part;
use super::position::{position_of, round_off};

/// Aims snap to this, and a key turns them by it: 15°.
pub const ANGLE_STEP_RADIANS: f64 = PI / 12.0;
/// This many springs are enough to tell whether a mass lies in a line.
const MAX_SPRINGS_EXAMINED: usize = 8;
/// Springs are in line if the sine of the angle between them is under this.
const IN_LINE_SINE: f64 = 0.3;
/// A spring is taut if its rest length is under this share of its length.
const TAUT_SHARE: f64 = 0.999;

/// A spring, as seen from one of its ends.
struct Attachment {
    direction: DVec3,
    is_taut: bool,
}

fn attachments(patch: &Patch, mass: usize) -> Vec<Attachment> {
    let mass = &patch.masses[mass];
    patch
        .springs
        .iter()
        .filter(|spring| !spring.contact && (spring.from == mass.id || spring.to == mass.id))
        .take(MAX_SPRINGS_EXAMINED)
        .map(|spring| {
            let other_end = if spring.from == mass.id { &spring.to } else { &spring.from };
            let span = position_of(patch, other_end) - DVec3::from(mass.position);
            Attachment {
                direction: span.normalize_or(DVec3::X),
                is_taut: spring.rest_length.is_some_and(|length| length < TAUT_SHARE * span.length()),
            }
        })
        .collect()
}

/// The direction in which a mass is most likely to ring.
pub fn likely_direction(patch: &Patch, mass: usize) -> DVec3 {
    let springs = attachments(patch, mass);
    if let Some(first) = springs.first()
        && springs.iter().all(|spring| spring.direction.cross(first.direction).length() < IN_LINE_SINE)
    {
        // Slack springs in a line push back only along it. Taut ones make a string, which is played across.
        if !first.is_taut || springs.len() == 1 {
            return first.direction;
        }
        if patch.exciters.is_empty() {
            return DVec3::NEG_Y.reject_from(first.direction).normalize_or(DVec3::X);
        }
    }
    direction_in_use(patch).normalize_or(DVec3::NEG_Y)
}

/// The direction in which the patch is already played or heard, or else down.
fn direction_in_use(patch: &Patch) -> DVec3 {
    if let Some(exciter) = patch.exciters.first() {
        let (_, direction) = exciter.aim();
        DVec3::from(direction)
    } else if let Some(mic) = patch.mics.first() {
        position_of(patch, &mic.mass) - DVec3::from(mic.position)
    } else {
        DVec3::NEG_Y
    }
}

/// Turns `offset` about an axis. `new_angle` is given its present angle, in radians.
pub fn turn(mut offset: DVec3, axis: usize, new_angle: impl Fn(f64) -> f64) -> DVec3 {
    let across = (axis + 1) % 3;
    let up = (axis + 2) % 3;
    let in_plane = DVec2::new(offset[across], offset[up]);
    let turned = DVec2::from_angle(new_angle(in_plane.to_angle())) * in_plane.length();
    offset[across] = turned.x;
    offset[up] = turned.y;
    offset
}

pub fn snap_angle(radians: f64) -> f64 {
    (radians / ANGLE_STEP_RADIANS).round() * ANGLE_STEP_RADIANS
}

/// Stands an exciter or a microphone at an offset from its mass, facing it.
pub fn aim(draft: &mut Draft, part: Part, mass_position: DVec3, offset: DVec3) {
    let Some(outward) = offset.try_normalize() else { return };
    match part {
        Part::Exciter(index) => {
            let (_, direction) = draft.patch_mut().exciters[index].aim_mut();
            *direction = round_off(-outward).into();
        }
        Part::Mic(index) => draft.patch_mut().mics[index].position = round_off(mass_position + offset).into(),
        Part::Mass(_) | Part::Spring(_) => {}
    }
}
