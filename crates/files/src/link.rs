//! A patch as text that fits in an address: JSON, compressed with zlib, in URL-safe Base64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use sproing_core::Patch;

use crate::patch::{self, PatchFileError};
use crate::size_limit::{MAX_BYTES, TooLarge};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);
/// zlib's default.
const COMPRESSION_LEVEL: u8 = 6;

/// Why a link cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// It is not Base64, or zlib finds it incomplete or changed.
    #[error("it is cut off or damaged; ask for the whole link again, or for a file")]
    Damaged,
    /// It unpacks to more than a patch file may hold.
    #[error("unpacked, {0}")]
    TooLarge(TooLarge),
    /// It is whole, but what it holds is not a valid patch.
    #[error(transparent)]
    Patch(#[from] PatchFileError),
}

/// The text that follows `#patch=` in a share link.
pub fn pack(patch: &Patch) -> String {
    BASE64.encode(compress_to_vec_zlib(patch::compact(patch).as_bytes(), COMPRESSION_LEVEL))
}

/// Undoes [`pack`]. It skips what mail and chat add to a link, such as line breaks and a full stop. zlib's
/// checksum catches any other change.
pub fn unpack(packed: &str) -> Result<Patch, LinkError> {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let letters: Vec<u8> = packed.bytes().filter(is_base64).collect();
    let compressed = BASE64.decode(letters).map_err(|_| LinkError::Damaged)?;
    match decompress_to_vec_zlib_with_limit(&compressed, MAX_BYTES) {
        Ok(json) => Ok(patch::read(&json)?.patch),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            Err(LinkError::TooLarge(TooLarge { limit_bytes: MAX_BYTES }))
        }
        Err(_) => Err(LinkError::Damaged),
    }
}
