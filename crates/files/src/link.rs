//! A patch as text that fits in an address: JSON, compressed with zlib, in URL-safe Base64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use miniz_oxide::inflate::TINFLStatus;
use sproing_core::Patch;

use crate::{MAX_BYTES, check_size, patch};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

pub fn pack(patch: &Patch) -> String {
    BASE64.encode(miniz_oxide::deflate::compress_to_vec_zlib(patch::compact(patch).as_bytes(), 6))
}

/// Skips what mail and chat add to a link, such as line breaks and a full stop. zlib's checksum catches the rest.
pub fn unpack(packed: &str) -> Result<Patch, String> {
    let damaged = || "it is cut off or damaged; ask for the whole link again, or for a file".to_owned();
    let letters: Vec<u8> =
        packed.bytes().filter(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).collect();
    let bytes = BASE64.decode(letters).map_err(|_| damaged())?;
    let text =
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&bytes, MAX_BYTES).map_err(|error| {
            let too_large = check_size(u64::MAX).err().filter(|_| error.status == TINFLStatus::HasMoreOutput);
            too_large.map_or_else(damaged, |cause| format!("unpacked, {cause}"))
        })?;
    Ok(patch::read(&text)?.patch)
}
