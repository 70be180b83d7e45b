//! How large a patch may be, and the ranges of its numbers.
//!
//! The ranges keep every product in the engine within the range of an `f32`.

use glam::DVec3;

use super::error::{Cause, PatchError, Place};

/// The most masses that a patch may have, anchors included.
pub const MAX_MASSES: usize = 8192;
/// The most springs that a patch may have. It may have as many faces.
pub const MAX_SPRINGS: usize = 32_768;
pub(super) const MAX_MICS: usize = 64;
pub(super) const MAX_EXCITERS: usize = 64;
/// A patch may have as many macros.
pub(super) const MAX_ROUTES: usize = 64;
pub(super) const MAX_DEGREES: usize = 1200;

pub(super) const KILOGRAMS: Range = Range { least: 1e-9, most: 1e9, words: "between 1e-9 and 1e9 kg" };
pub(super) const STIFFNESS: Range = Range { least: 0.0, most: 1e12, words: "between 0 and 1e12 N/m" };
pub(super) const SIGNED: Range = Range { least: -1e6, most: 1e6, words: "within 1e6 of zero" };
pub(super) const NOT_NEGATIVE: Range = Range { least: 0.0, most: 1e6, words: "between 0 and 1e6" };
pub(super) const LENGTH: Range = Range { least: 1e-12, most: 1e6, words: "between 1e-12 and 1e6 m" };
pub(super) const FRACTION: Range = Range { least: 0.0, most: 1.0, words: "between 0 and 1" };
pub(super) const EITHER_WAY: Range = Range { least: -1.0, most: 1.0, words: "between -1 and 1" };
pub(super) const EXPONENT: Range = Range { least: 1.0, most: 5.0, words: "between 1 and 5" };
pub(super) const MODE_COUNT: Range = Range { least: 1.0, most: 1000.0, words: "between 1 and 1000" };
pub(super) const BENDING: Range = Range { least: 0.0, most: 1000.0, words: "between 0 and 1000" };
pub(super) const HERTZ: Range = Range { least: 1e-3, most: 1e6, words: "between 0.001 and 1e6 Hz" };
pub(super) const NOTE_RATIO: Range = Range { least: 0.125, most: 8.0, words: "between 0.125 and 8" };
pub(super) const SECONDS: Range = Range { least: 0.005, most: 100.0, words: "between 0.005 and 100 s" };
pub(super) const ROOM_SECONDS: Range = Range { least: 0.1, most: 10.0, words: "between 0.1 and 10 s" };
pub(super) const LFO_HERTZ: Range = Range { least: 0.01, most: 40.0, words: "between 0.01 and 40 Hz" };
pub(super) const AMOUNT: Range = Range { least: -100.0, most: 100.0, words: "between -100 and 100" };
pub(super) const CENTS: Range = Range { least: -1e5, most: 1e5, words: "within 100,000 cents of zero" };
pub(super) const CONCERT_PITCH: Range = Range { least: 220.0, most: 880.0, words: "between 220 and 880 Hz" };
pub(super) const CONTROLLER: Range = Range { least: 0.0, most: 119.0, words: "between 0 and 119" };

pub(super) struct Range {
    least: f64,
    most: f64,
    /// How an error message describes the range.
    words: &'static str,
}

impl Range {
    /// Returns the value if it is in range, which NaN never is.
    pub fn check(&self, place: Place, field: &'static str, value: f64) -> Result<f64, PatchError> {
        if (self.least..=self.most).contains(&value) {
            Ok(value)
        } else {
            Err(place.error(Cause::OutOfRange { field, range: self.words }).in_field(field))
        }
    }

    pub fn check_optional(
        &self,
        place: Place,
        field: &'static str,
        value: Option<f64>,
    ) -> Result<Option<f64>, PatchError> {
        value.map(|value| self.check(place, field, value)).transpose()
    }
}

pub(super) fn check_vector(place: Place, field: &'static str, value: [f64; 3]) -> Result<DVec3, PatchError> {
    for part in value {
        SIGNED.check(place, field, part)?;
    }
    Ok(value.into())
}
