//! Checks a patch's tuning, and turns it into a frequency for each key.

use super::error::{Cause, PatchError, Place};
use super::limits::{CENTS, CONCERT_PITCH, HERTZ, MAX_DEGREES};
use crate::patch::Patch;

const KEYS: u8 = 128;
/// A scale with wide steps runs far out of hearing. The engine moves such keys by octaves, from no further than this.
const FARTHEST_HZ: [f64; 2] = [1e-30, 1e30];

/// A silent key has 0, and a patch with no tuning gives none.
pub(super) fn frequencies(patch: &Patch) -> Result<Vec<f64>, PatchError> {
    let Some(tuning) = &patch.tuning else { return Ok(Vec::new()) };
    let place = Place::Section("tuning");
    CONCERT_PITCH.check(place, "concert_pitch", tuning.concert_pitch)?;
    HERTZ.check_optional(place, "reference_hz", tuning.reference_hz)?;
    for (list, count, limit) in
        [("scale", tuning.scale.len(), MAX_DEGREES), ("keys", tuning.keys.len(), KEYS.into())]
    {
        if count > limit {
            return Err(place.error(Cause::TooMany { list, count, limit }).in_field(list));
        }
    }
    for &cents in &tuning.scale {
        CENTS.check(place, "scale", cents)?;
    }
    Ok((0..KEYS)
        .map(|key| tuning.key_hz(key).map_or(0.0, |hz| hz.clamp(FARTHEST_HZ[0], FARTHEST_HZ[1])))
        .collect())
}
