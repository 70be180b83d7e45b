//! Which pitches are in the left channel, and how strongly.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::plot::{Plot, pane};
use crate::diagram::{Align, Ink, Model, Pen, Rect, Track};
use crate::words;

const SIZE: usize = 4096;
const FLOOR_DB: f32 = -75.0;
/// The window's side lobes are lower than this, so none can pass for a partial.
const PEAK_RANGE_DB: f32 = 50.0;

pub struct Spectrum {
    /// The level of each bin, in dBFS.
    levels: Vec<f32>,
    bin_hz: f32,
    top_hz: f32,
}

impl Spectrum {
    /// Frequencies are those at full speed, up to `top_hz`.
    pub fn of(model: &Model, top_hz: f32) -> Self {
        let (samples, bin_hz) = (model.tape.samples(Track::Left), model.tape.rate / SIZE as f32);
        let mut levels = vec![FLOOR_DB; ((top_hz / bin_hz) as usize + 2).min(SIZE / 2)];
        if let Some(latest) = samples.last_chunk::<SIZE>().filter(|_| !model.snapshot.gripped) {
            let mut windowed = *latest;
            for (index, sample) in windowed.iter_mut().enumerate() {
                // Blackman's window, scaled so that a full-scale sine reads 0 dB.
                let cos = (TAU * index as f32 / SIZE as f32).cos();
                *sample *= (0.34 - 0.5 * cos + 0.16 * cos * cos) / (0.21 * SIZE as f32);
            }
            for (level, bin) in levels.iter_mut().zip(microfft::real::rfft_4096(&mut windowed)).skip(4) {
                *level = (10.0 * bin.norm_sqr().log10()).max(FLOOR_DB);
            }
        }
        Self { levels, bin_hz, top_hz }
    }

    /// The frequency and level of each clear peak, lowest first.
    pub fn peaks(&self) -> Vec<Vec2> {
        let floor =
            (self.levels.iter().copied().fold(FLOOR_DB, f32::max) - PEAK_RANGE_DB).max(FLOOR_DB + 6.0);
        let peak = |(first, near): (usize, &[f32])| {
            let (before, level, after) = (near[3], near[4], near[5]);
            let is_clear = level > floor
                && near.iter().all(|&other| other <= level)
                && near[0].max(near[8]) < level - 10.0;
            let offset = (before - after) / (2.0 * (before - 2.0 * level + after));
            is_clear.then(|| vec2((first as f32 + 4.0 + offset) * self.bin_hz, level))
        };
        self.levels.windows(9).enumerate().filter_map(peak).collect()
    }

    /// `marks` are in hertz. With `named`, each peak shows its frequency.
    pub fn draw(&self, pen: &Pen, rect: Rect, marks: &[f32], named: bool) {
        let room = pane(pen, rect, "Spectrum", Ink::Wave);
        let plot = Plot::new(room, vec2(0.0, FLOOR_DB), vec2(self.top_hz, if named { 8.0 } else { -10.0 }));
        for (index, &hz) in marks.iter().enumerate() {
            plot.mark(
                pen,
                hz,
                &if index + 1 == marks.len() { words::hertz(hz) } else { words::number(hz, 0) },
            );
        }
        let point = |(bin, &level): (usize, &f32)| plot.at(bin as f32 * self.bin_hz, level);
        plot.area(pen, &self.levels.iter().enumerate().map(point).collect::<Vec<_>>(), FLOOR_DB, Ink::Wave);
        for peak in self.peaks().into_iter().filter(|_| named) {
            pen.text(
                &words::number(peak.x, 0),
                plot.at(peak.x, peak.y) - vec2(0.0, 11.0),
                Align::Centre,
                Ink::Text,
            );
        }
    }
}
