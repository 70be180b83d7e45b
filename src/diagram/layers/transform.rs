//! The spectrum of the latest sound over the whole range of hearing. The first page has no room for this transform.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

pub const FRAMES: usize = 4096;
/// The lowest bins hold only the skirt of a steady displacement.
const FIRST_BIN: usize = 3;

/// Each frequency and its level in dBFS, lowest first. The power of several tracks is averaged, and a short one is silent.
pub fn levels(tracks: &[&[f32]], rate: f32) -> Vec<Vec2> {
    let mut powers = vec![1e-20; FRAMES / 2];
    for latest in tracks.iter().filter_map(|samples| samples.last_chunk::<FRAMES>()) {
        let mut windowed = std::array::from_fn(|frame| latest[frame] * window(frame));
        for (power, bin) in powers.iter_mut().zip(microfft::real::rfft_4096(&mut windowed)) {
            *power += bin.norm_sqr() / tracks.len() as f32;
        }
    }
    let level = |bin: usize| vec2(bin as f32 * rate / FRAMES as f32, 10.0 * powers[bin].log10());
    (FIRST_BIN..powers.len()).map(level).collect()
}

/// Blackman's window, scaled so that a full-scale sine reads 0 dB.
fn window(frame: usize) -> f32 {
    let cos = (TAU * frame as f32 / FRAMES as f32).cos();
    (0.34 - 0.5 * cos + 0.16 * cos * cos) / (0.21 * FRAMES as f32)
}

/// Thins out points of the canvas. Where several fall in one pixel, the highest is kept.
pub fn outline(all: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = Vec::new();
    for point in all {
        match points.last_mut() {
            Some(last) if point.x - last.x < 1.0 => last.y = last.y.min(point.y),
            _ => points.push(point),
        }
    }
    points
}
