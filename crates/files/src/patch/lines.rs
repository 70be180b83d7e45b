//! Finds where a part of a patch stands in its text.
//!
//! A `RawValue` is a slice of the text that it was parsed from, so its address gives its place.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

/// The text of an object's field.
pub fn field<'a>(object: &'a str, name: &str) -> Option<&'a str> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(object).ok()?;
    Some(fields.get(name)?.get())
}

/// The text of each item of the list that is an object's field.
pub fn items<'a>(object: &'a str, list: &str) -> Vec<&'a str> {
    let items: Option<Vec<&RawValue>> = field(object, list).and_then(|text| serde_json::from_str(text).ok());
    items.into_iter().flatten().map(RawValue::get).collect()
}

/// The line, from 1, on which a slice of `text` starts.
pub fn line_of(text: &str, slice: &str) -> usize {
    line_at(text, slice.as_ptr().addr() - text.as_ptr().addr())
}

/// The line, from 1, of the byte at this offset.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}
