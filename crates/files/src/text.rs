//! The one place where bytes become text.

use std::borrow::Cow;

/// Decodes UTF-8, or UTF-16 with a byte-order mark. Bytes that are neither become U+FFFD, and the flag says
/// whether there were any.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    (text, is_damaged)
}
