//! Which pitches are in the sound, over the whole range of hearing, with a tick at each true mode.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use sproing_core::solids::modal::ModalSolid;

use crate::diagram::layers::{Plot, SPECTRUM_AXES, aside, level_plot, target};
use crate::diagram::{Ink, Model, Pen, Rect, Track};

const FFT_LENGTH: usize = 4096;
const RANGE_HZ: [f32; 2] = [60.0, 20_000.0];
/// The pitch that the task asks for.
const TARGET_HZ: f32 = 330.0;

pub fn draw(pen: &Pen, rect: Rect, model: &Model, solid: &ModalSolid, shows_target: bool) {
    let plot = level_plot(pen, rect, RANGE_HZ.map(f32::log2), -10.0);
    let Plot { low, high, .. } = plot;
    aside(pen, rect, "True modes", Ink::Force);
    for (hz, label, short) in
        [(100_f32, "100", ""), (1000.0, "1,000", "1,000 Hz"), (10_000.0, "10,000 Hz", "")]
    {
        plot.mark(pen, hz.log2(), if plot.rect.size.x > 170.0 { label } else { short });
    }
    if shows_target {
        target::mark(pen, &plot, TARGET_HZ.log2());
    }
    let levels = levels(model);
    let point = |level: &Vec2| plot.at(level.x.log2(), level.y);
    pen.offer(SPECTRUM_AXES, plot.rect, &mut levels.iter().map(|level| [*level, point(level)]));
    plot.area(pen, &outline(levels.iter().map(point)), low.y, Ink::Wave);

    let octaves = solid.partials().iter().map(|partial| (partial.hz as f32).log2());
    let tops =
        octaves.filter(|octaves| (low.x..high.x).contains(octaves)).map(|octaves| plot.at(octaves, high.y));
    let ticks: Vec<[Vec2; 2]> = tops.map(|top| [top - vec2(0.0, 2.0), top + vec2(0.0, 5.0)]).collect();
    pen.lines(ticks.iter().map(|tick| &tick[..]), 1.2, Ink::Force);
}

/// Each frequency within the range, and its level in dB.
fn levels(model: &Model) -> Vec<Vec2> {
    let Some(samples) = model.tape.samples(Track::Left).last_chunk::<FFT_LENGTH>() else {
        return RANGE_HZ.map(|hz| vec2(hz, -120.0)).into();
    };
    let mut windowed: [f32; FFT_LENGTH] = std::array::from_fn(|index| {
        // Blackman's window, scaled so that a full-scale sine reads 0 dB.
        let cos = (TAU * index as f32 / FFT_LENGTH as f32).cos();
        samples[index] * (0.34 - 0.5 * cos + 0.16 * cos * cos) / (0.21 * FFT_LENGTH as f32)
    });
    let transform = microfft::real::rfft_4096(&mut windowed);
    let level = |bin: usize| {
        vec2(
            bin as f32 * model.tape.rate / FFT_LENGTH as f32,
            10.0 * transform[bin].norm_sqr().max(1e-12).log10(),
        )
    };
    (4..transform.len()).map(level).take_while(|level| level.x <= RANGE_HZ[1]).collect()
}

/// Where several points fall in one pixel, the highest is kept.
fn outline(all: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut points: Vec<Vec2> = Vec::new();
    for point in all {
        match points.last_mut() {
            Some(last) if point.x - last.x < 1.0 => last.y = last.y.min(point.y),
            _ => points.push(point),
        }
    }
    points
}
