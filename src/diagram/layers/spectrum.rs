//! Which pitches are in the left channel, and how strongly.

use std::f32::consts::{LOG10_2, TAU};

use glam::{Vec2, vec2};

use super::plot::{Plot, pane};
use crate::diagram::{Align, Ink, Model, Pen, Rect, Track};
use crate::format;

/// Frames of tape are averaged in groups of this many, since only low frequencies are shown.
const GROUP: usize = 6;
const GROUPS: usize = 1024;
const BIN_HZ: f32 = 5.0;
/// A peak's skirt reaches this many bins to each side.
const SKIRT: usize = 5;
const FLOOR_DB: f32 = -75.0;
/// The window's side lobes are lower than this, so none can pass for a partial.
const PEAK_RANGE_DB: f32 = 50.0;

pub struct Spectrum {
    /// The level of each bin, in dBFS.
    levels: Vec<f32>,
    top_hz: f32,
}

impl Spectrum {
    /// Frequencies are those at full speed, up to `top_hz`.
    pub fn of(model: &Model, top_hz: f32) -> Self {
        let samples = if model.snapshot.gripped { &[] } else { model.tape.samples(Track::Left) };
        let windowed = |(index, group): (usize, &[f32])| {
            // Blackman's window, scaled so that a full-scale sine reads 0 dB.
            let cos = (TAU * index as f32 / GROUPS as f32).cos();
            group.iter().sum::<f32>() * (0.34 - 0.5 * cos + 0.16 * cos * cos)
                / (0.21 * (GROUP * GROUPS) as f32)
        };
        let latest: Vec<f32> = samples.rchunks_exact(GROUP).take(GROUPS).enumerate().map(windowed).collect();
        // Goertzel's recurrence, which for so few bins is about as quick as an FFT and far smaller.
        let level = |bin: usize| {
            let turn = Vec2::from_angle(TAU * bin as f32 * BIN_HZ * GROUP as f32 / model.tape.rate);
            let (now, before) =
                latest.iter().fold((0.0, 0.0), |(now, before), x| (x - before + 2.0 * turn.x * now, now));
            let magnitude = vec2(now - before * turn.x, before * turn.y).length();
            if bin < 2 * SKIRT { FLOOR_DB } else { (20.0 * LOG10_2 * magnitude.log2()).max(FLOOR_DB) }
        };
        Self { levels: (0..=(top_hz / BIN_HZ) as usize).map(level).collect(), top_hz }
    }

    /// The frequency and level of each clear peak, lowest first.
    pub fn peaks(&self) -> Vec<Vec2> {
        let floor =
            (self.levels.iter().copied().fold(FLOOR_DB, f32::max) - PEAK_RANGE_DB).max(FLOOR_DB + 10.0);
        let peak = |(first, near): (usize, &[f32])| {
            let (before, level, after) = (near[SKIRT - 1], near[SKIRT], near[SKIRT + 1]);
            let stands_out =
                near.iter().all(|&other| other <= level) && near[0].max(near[2 * SKIRT]) < level - 10.0;
            let offset = (before - after) / (2.0 * (before - 2.0 * level + after));
            (level > floor && stands_out).then(|| vec2(((first + SKIRT) as f32 + offset) * BIN_HZ, level))
        };
        self.levels.windows(2 * SKIRT + 1).enumerate().filter_map(peak).collect()
    }

    /// With a mark at each multiple of a pitch.
    pub fn draw_against(&self, pen: &Pen, rect: Rect, pitch_hz: f32) {
        let plot =
            Plot::new(pane(pen, rect, "Spectrum", Ink::Wave), vec2(0.0, FLOOR_DB), vec2(self.top_hz, -10.0));
        (1..=(self.top_hz / pitch_hz) as u8)
            .for_each(|times| plot.mark(pen, f32::from(times) * pitch_hz, &format!("×{times}")));
        self.fill(pen, &plot);
    }

    fn fill(&self, pen: &Pen, plot: &Plot) {
        let point = |(bin, &level): (usize, &f32)| plot.at(bin as f32 * BIN_HZ, level);
        plot.area(pen, &self.levels.iter().enumerate().map(point).collect::<Vec<_>>(), FLOOR_DB, Ink::Wave);
    }

    /// `marks` are in hertz. With `named`, each peak shows its frequency.
    pub fn draw(&self, pen: &Pen, rect: Rect, marks: &[f32], named: bool) {
        let room = pane(pen, rect, "Spectrum", Ink::Wave);
        let plot = Plot::new(room, vec2(0.0, FLOOR_DB), vec2(self.top_hz, if named { 8.0 } else { -10.0 }));
        for (index, &hz) in marks.iter().enumerate() {
            plot.mark(
                pen,
                hz,
                &if index + 1 == marks.len() { format::hertz(hz) } else { format::number(hz, 0) },
            );
        }
        self.fill(pen, &plot);
        for peak in self.peaks().into_iter().filter(|_| named) {
            pen.text(
                &format::number(peak.x, 0),
                plot.at(peak.x, peak.y) - vec2(0.0, 11.0),
                Align::Centre,
                Ink::Text,
            );
        }
    }
}
