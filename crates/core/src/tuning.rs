//! The pitch that each key plays.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::dsp::notes::{doubled, note_hz};
use crate::json::is_default;

const MIDDLE_C: u8 = 60;

/// A concert pitch, a scale, and a map from keys to its degrees. The last two hold what Scala's `.scl` and `.kbm` files do.
///
/// ```
/// let mut baroque = sproing_core::Tuning::default();
/// baroque.concert_pitch = 415.0;
/// assert!((baroque.key_hz(81).unwrap() - 830.0).abs() < 1e-9);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a tuning")]
#[non_exhaustive]
pub struct Tuning {
    /// The frequency of A4 in equal temperament. Any scale is moved by the same ratio from 440 Hz.
    pub concert_pitch: f64,
    /// What the scale is called.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// Degrees 1 and onwards, in cents above degree 0. The scale repeats at the last. With none it is equal temperament.
    #[serde(skip_serializing_if = "is_default")]
    pub scale: Vec<f64>,
    /// The degree that each MIDI key plays, or `None` if it is silent. With none, keys count degrees from middle C.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "degrees")]
    pub keys: Vec<Option<i32>>,
    /// The degree that has `reference_hz`.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "degree")]
    pub reference_degree: i32,
    /// By default, the frequency of middle C.
    #[serde(skip_serializing_if = "is_default")]
    pub reference_hz: Option<f64>,
}

/// JSON has one kind of number, so 5.0 is as whole as 5.
fn whole<E: Error>(number: f64) -> Result<i32, E> {
    let degree = number as i32;
    if f64::from(degree) == number {
        Ok(degree)
    } else {
        Err(E::custom("a degree must be a whole number of 32 bits"))
    }
}

fn degree<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    whole(f64::deserialize(deserializer)?)
}

fn degrees<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Option<i32>>, D::Error> {
    Vec::<Option<f64>>::deserialize(deserializer)?
        .into_iter()
        .map(|number| number.map(whole).transpose())
        .collect()
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            concert_pitch: 440.0,
            name: String::new(),
            scale: Vec::new(),
            keys: Vec::new(),
            reference_degree: 0,
            reference_hz: None,
        }
    }
}

impl Tuning {
    /// The frequency of a MIDI key, or `None` if it is silent.
    pub fn key_hz(&self, key: u8) -> Option<f64> {
        let degree = if self.keys.is_empty() {
            i32::from(key) - i32::from(MIDDLE_C)
        } else {
            (*self.keys.get(usize::from(key))?)?
        };
        let cents = self.cents_of(degree) - self.cents_of(self.reference_degree);
        let reference_hz = self.reference_hz.unwrap_or(note_hz(MIDDLE_C));
        Some(reference_hz * self.concert_pitch / 440.0 * doubled(cents / 1200.0))
    }

    fn cents_of(&self, degree: i32) -> f64 {
        let Some(period) = self.scale.last() else { return 100.0 * f64::from(degree) };
        let size = self.scale.len() as i32;
        let within = match degree.rem_euclid(size) as usize {
            0 => 0.0,
            step => self.scale[step - 1],
        };
        f64::from(degree.div_euclid(size)) * period + within
    }
}
