//! Sends a [`Patch`] as its JSON text, for `#[serde(with)]`.
//!
//! A patch has optional fields and tagged exciters, which need an encoding with names in it. The wire has none.

use serde::{Deserialize, Deserializer, Serializer, de, ser};
use sproing_core::Patch;

pub fn serialize<S: Serializer>(patch: &Patch, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&serde_json::to_string(patch).map_err(ser::Error::custom)?)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Patch, D::Error> {
    serde_json::from_str(&String::deserialize(deserializer)?).map_err(de::Error::custom)
}
