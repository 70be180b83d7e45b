//! The one encoding of everything that passes between the page, the audio thread and the workers.
//!
//! It is [`postcard`], which holds no names or versions. Both ends must come from the same build, so these bytes
//! are never stored.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sproing_core::source::Snapshot;
use sproing_core::sources::Blueprint;

use crate::message::Message;

/// Bytes that do not hold what was expected, or too little room for a value.
#[derive(Debug, thiserror::Error)]
#[error("a message between threads is broken: {0}")]
pub struct WireError(postcard::Error);

/// A value as bytes.
///
/// # Panics
/// If it holds a list that does not know its length. No message, job or reply does.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("everything that is sent can be encoded")
}

/// Writes a value to the start of `bytes` without allocating, and returns its length.
///
/// # Errors
/// If it does not fit.
pub fn encode_into(value: &impl Serialize, bytes: &mut [u8]) -> Result<usize, WireError> {
    Ok(postcard::to_slice(value, bytes).map_err(WireError)?.len())
}

/// The value at the start of `bytes`.
///
/// # Errors
/// If there is none of this type.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, WireError> {
    Ok(decode_with_rest(bytes)?.0)
}

/// [`decode`] for a rack's messages. It is not generic, so it is compiled here for size, and not with the audio
/// thread's code for speed.
///
/// # Errors
/// If `bytes` hold no message.
pub fn decode_message(bytes: &[u8]) -> Result<Message, WireError> {
    decode(bytes)
}

/// The value at the start of `bytes`, and the bytes after it.
///
/// # Errors
/// If there is none of this type.
pub fn decode_with_rest<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), WireError> {
    postcard::take_from_bytes(bytes).map_err(WireError)
}

/// How many bytes are enough for any snapshot of an engine that is built from this blueprint.
pub fn snapshot_room(blueprint: &Blueprint) -> usize {
    size_of::<f32>() * Snapshot::most_numbers(blueprint.masses(), blueprint.voices())
}
