//! Noise that is the same on every run and every machine.

/// A hash of the seed and the index, spread from -1 to 1. It is no library's, because these very values are part of
/// how a saved patch sounds, and a library's may change from one version to the next.
pub fn noise(seed: u32, index: u32) -> f64 {
    let mut bits = (u64::from(seed) << 32 | u64::from(index)).wrapping_add(1);
    for _ in 0..3 {
        bits = bits.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        bits ^= bits >> 32;
    }
    f64::from(bits as i32) / f64::from(i32::MAX)
}
