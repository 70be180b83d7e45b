//! Draws the spectrum of both channels together, with the octaves evenly spaced.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::diagram::layers::Plot;
use crate::diagram::{Ink, Pen, Rect, Tape, Track};

const FFT_FRAMES: usize = 4096;
const LOWEST_HZ: f32 = 40.0;
const HIGHEST_HZ: f32 = 16_000.0;
const FLOOR_DB: f32 = -84.0;
const CEILING_DB: f32 = -6.0;
const MARKS: [(f32, &str); 3] = [(100.0, "100 Hz"), (1000.0, "1 kHz"), (10_000.0, "10k")];

pub fn draw(pen: &Pen, bounds: Rect, tape: &Tape) -> Plot {
    let plot = Plot::new(bounds, vec2(LOWEST_HZ.log2(), FLOOR_DB), vec2(HIGHEST_HZ.log2(), CEILING_DB));
    for (hz, label) in MARKS {
        plot.mark(pen, hz.log2(), label);
    }
    // There is one point for each bin or each pixel, whichever is wider, at the loudest bin that it covers.
    let mut points: Vec<Vec2> = Vec::new();
    for (bin, power) in mean_powers(tape).into_iter().enumerate().skip(1) {
        let hz = bin as f32 * tape.rate / FFT_FRAMES as f32;
        let decibels = 10.0 * (power + 1e-20).log10();
        let point = plot.at(hz.log2(), decibels);
        match points.last_mut() {
            Some(last) if point.x - last.x < 1.0 => last.y = last.y.min(point.y),
            _ => points.push(point),
        }
    }
    plot.area(pen, &points, FLOOR_DB, Ink::Wave);
    plot
}

/// The power in each bin, averaged over the two channels.
fn mean_powers(tape: &Tape) -> Vec<f32> {
    let mut powers = vec![0.0; FFT_FRAMES / 2];
    for track in [Track::Left, Track::Right] {
        let Some(latest) = tape.samples(track).last_chunk::<FFT_FRAMES>() else { continue };
        let mut windowed = std::array::from_fn(|frame| latest[frame] * window(frame));
        for (power, bin) in powers.iter_mut().zip(microfft::real::rfft_4096(&mut windowed)) {
            *power += bin.norm_sqr() / 2.0;
        }
    }
    powers
}

/// Blackman's window, scaled so that a full-scale sine reads 0 dB.
fn window(frame: usize) -> f32 {
    let cos = (TAU * frame as f32 / FFT_FRAMES as f32).cos();
    (0.34 - 0.5 * cos + 0.16 * cos * cos) / (0.21 * FFT_FRAMES as f32)
}
