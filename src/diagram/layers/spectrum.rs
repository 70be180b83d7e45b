//! Which pitches are in the left channel, and how strongly.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use sproing_core::dsp::strength_at;

use super::plot::{Plot, pane};
use crate::diagram::canvas::{Align, Ink, Pen, Rect};
use crate::diagram::model::Model;
use crate::diagram::tape::Track;
use crate::format;

/// Frames of tape are averaged in groups of this many, since only low frequencies are shown.
const GROUP: usize = 6;
const GROUPS: usize = 1024;
/// The spectrum is read off at this spacing, whatever the sample rate.
const BIN_HZ: f32 = 5.0;
/// A peak's skirt reaches this many bins to each side.
const SKIRT: usize = 5;
const FLOOR_DB: f32 = -75.0;
/// The window's side lobes are lower than this, so none can pass for a partial.
const PEAK_RANGE_DB: f32 = 50.0;

pub const SPECTRUM_AXES: [&str; 2] = ["Frequency (Hz)", "Level (dB)"];

#[derive(Clone, Copy)]
pub struct Peak {
    pub hz: f32,
    pub decibels: f32,
}

pub struct Spectrum {
    /// The level of each bin, in dBFS.
    levels: Vec<f32>,
    top_hz: f32,
}

impl Spectrum {
    /// Frequencies are those at full speed, up to `top_hz`.
    pub fn of(model: &Model, top_hz: f32) -> Self {
        let samples = if model.snapshot.gripped { &[] } else { model.tape.samples(Track::Left) };
        Self::of_samples(samples, model.tape.rate, top_hz)
    }

    fn of_samples(samples: &[f32], rate: f32, top_hz: f32) -> Self {
        let mut levels = vec![FLOOR_DB; (top_hz / BIN_HZ) as usize + 1];
        if samples.is_empty() {
            return Self { levels, top_hz };
        }
        let groups = samples.rchunks_exact(GROUP).take(GROUPS).enumerate();
        let windowed: Vec<f32> =
            groups.map(|(index, group)| group.iter().sum::<f32>() * window(index)).collect();
        let radians_per_bin = TAU * BIN_HZ * GROUP as f32 / rate;
        // The lowest bins hold only the skirt of a steady displacement, and are left at the floor.
        for (bin, level) in levels.iter_mut().enumerate().skip(2 * SKIRT) {
            let radians = bin as f32 * radians_per_bin;
            if radians < PI {
                *level = (20.0 * strength_at(&windowed, radians).log10()).max(FLOOR_DB);
            }
        }
        Self { levels, top_hz }
    }

    /// Each clear peak, lowest first.
    pub fn peaks(&self) -> Vec<Peak> {
        let highest = self.levels.iter().copied().fold(FLOOR_DB, f32::max);
        let least = (highest - PEAK_RANGE_DB).max(FLOOR_DB + 10.0);
        let mut peaks = Vec::new();
        for (first, near) in self.levels.windows(2 * SKIRT + 1).enumerate() {
            let [before, level, after] = [near[SKIRT - 1], near[SKIRT], near[SKIRT + 1]];
            let is_highest = near.iter().all(|&other| other <= level);
            let stands_out = near[0].max(near[2 * SKIRT]) < level - 10.0;
            if level > least && is_highest && stands_out {
                // The top of a parabola through the three bins.
                let offset = (before - after) / (2.0 * (before - 2.0 * level + after));
                peaks.push(Peak { hz: ((first + SKIRT) as f32 + offset) * BIN_HZ, decibels: level });
            }
        }
        peaks
    }

    /// With a mark at each multiple of a pitch.
    pub fn draw_against(&self, pen: &Pen, rect: Rect, pitch_hz: f32) -> Plot {
        let plot = level_plot(pen, rect, [0.0, self.top_hz], -10.0);
        let every = (22.0 * self.top_hz / pitch_hz / plot.rect.size.x).ceil() as usize;
        for times in 1..=(self.top_hz / pitch_hz) as usize {
            let label = if times % every == 0 { format!("×{times}") } else { String::new() };
            plot.mark(pen, times as f32 * pitch_hz, &label);
        }
        self.fill(pen, &plot);
        plot
    }

    fn fill(&self, pen: &Pen, plot: &Plot) {
        let values: Vec<Vec2> =
            (0..).zip(&self.levels).map(|(bin, &level)| vec2(bin as f32 * BIN_HZ, level)).collect();
        plot.area(pen, &plot.points(pen, SPECTRUM_AXES, &values), FLOOR_DB, Ink::Wave);
    }

    /// With a mark every `step_hz`. With `named`, each peak shows its frequency.
    pub fn draw(&self, pen: &Pen, rect: Rect, step_hz: f32, named: bool) -> Plot {
        let plot = level_plot(pen, rect, [0.0, self.top_hz], if named { 12.0 } else { -10.0 });
        plot.axis(pen, step_hz, "Hz");
        self.fill(pen, &plot);
        if named {
            for peak in self.peaks() {
                let above = plot.at(peak.hz, peak.decibels) - vec2(0.0, 11.0);
                pen.text(&format::number(peak.hz, 0), above, Align::Centre, Ink::Text);
            }
        }
        plot
    }
}

/// Draws a spectrum's pane and its axis of levels, up to `top_db`.
pub fn level_plot(pen: &Pen, rect: Rect, [left, right]: [f32; 2], top_db: f32) -> Plot {
    let room = pane(pen, rect, "Spectrum, in dB", Ink::Wave).inset(24.0, 0.0, 0.0, 0.0);
    let plot = Plot::new(room, vec2(left, FLOOR_DB), vec2(right, top_db));
    for level in [-20.0, -60.0, -40.0].into_iter().take(if plot.rect.size.y > 70.0 { 3 } else { 2 }) {
        plot.labelled_level(pen, level, &format::number(level, 0));
    }
    plot
}

/// Blackman's window, scaled so that a full-scale sine reads 0 dB.
fn window(group: usize) -> f32 {
    let cos = (TAU * group as f32 / GROUPS as f32).cos();
    (0.34 - 0.5 * cos + 0.16 * cos * cos) / (0.21 * (GROUP * GROUPS) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What theory says is lost of a sine's level at the bin nearest to it, in dB.
    fn expected_loss(hz: f32, rate: f32) -> f32 {
        // Blackman's window is 1.1 dB down at half its resolution from a peak, and is a parabola there.
        let resolution_hz = rate / (GROUP * GROUPS) as f32;
        let off_bin_hz = hz - BIN_HZ * (hz / BIN_HZ).round();
        let of_window = 1.1 * (2.0 * off_bin_hz / resolution_hz).powi(2);
        // A mean of several frames is a gentle low-pass filter.
        let half_angle = TAU / 2.0 * hz / rate;
        let gain = (GROUP as f32 * half_angle).sin() / (GROUP as f32 * half_angle.sin());
        of_window - 20.0 * gain.log10()
    }

    /// The transform has four points to the window's resolution, so reading between them loses 1.1 / 16 dB.
    #[test]
    fn a_sine_is_one_peak_at_its_own_frequency_and_level() {
        for rate in [44_100.0, 48_000.0] {
            for hz in [110.0, 221.3, 382.5, 468.9] {
                let samples: Vec<f32> =
                    (0..8192).map(|frame| 0.1 * (TAU * hz * frame as f32 / rate).sin()).collect();
                let [peak] = Spectrum::of_samples(&samples, rate, 700.0).peaks()[..] else {
                    panic!("{hz} Hz")
                };
                assert!((peak.hz - hz).abs() < 0.1, "{hz} Hz reads as {}", peak.hz);
                let error = peak.decibels - (-20.0 - expected_loss(hz, rate));
                assert!(error.abs() < 0.07, "{hz} Hz reads {error} dB too high");
            }
        }
    }
}
