//! Refuses files that are too large to hold in memory.

pub(crate) const MEGABYTE: usize = 1 << 20;

/// The most that a patch file, a MIDI file or an unpacked link may hold.
pub const MAX_BYTES: usize = 16 * MEGABYTE;

/// A file is larger than the limit for its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is larger than the limit of {} MB", .limit_bytes / MEGABYTE)]
pub struct TooLarge {
    /// The limit that it exceeds.
    pub limit_bytes: usize,
}

/// Checks the length of a patch or MIDI file, so that a caller can refuse it without reading it.
pub fn check_size(bytes: u64) -> Result<(), TooLarge> {
    check_limit(bytes, MAX_BYTES)
}

pub(crate) fn check_limit(bytes: u64, limit_bytes: usize) -> Result<(), TooLarge> {
    if bytes > limit_bytes as u64 {
        return Err(TooLarge { limit_bytes });
    }
    Ok(())
}
