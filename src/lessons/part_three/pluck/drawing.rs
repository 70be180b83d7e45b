//! What is drawn round the string.

use glam::{Vec2, vec2};

use crate::diagram::layers::{arrow, target};
use crate::diagram::{Align, Ink, Pen, Rect};
use crate::lessons::bars::Bars;
use crate::lessons::part_three::hearing::decibels;
use crate::lessons::part_three::string::Span;

pub const HARMONICS: usize = 12;
/// The bars reach from this level up to -10 dB.
const FLOOR_DB: f32 = -62.0;
const RANGE_DB: f32 = 52.0;

/// Two arrows under the string, which pull its ends apart.
pub fn tension(pen: &Pen, span: Span, tension: f32) {
    let length = 0.11 * span.length * tension;
    for (place, way) in [(0.0, -1.0), (1.0, 1.0)] {
        let tip = span.at(vec2(place, 0.0)) + vec2(0.0, 1.3 * span.reach.max(22.0));
        arrow(pen, tip - vec2(way * length, 0.0), vec2(way * length, 0.0), 5.0, Ink::Force);
    }
}

/// A tick at each simple fraction of the length.
pub fn fractions(pen: &Pen, span: Span) {
    for parts in 2..=5 {
        let on_string = span.at(vec2(1.0 / parts as f32, 0.0));
        let foot = on_string + vec2(0.0, 1.1 * span.reach);
        pen.dashed(&[on_string, foot], 1.0, Ink::Spring.faded(0.6));
        // It is labelled only if that leaves room for the label before it.
        if span.length > 24.0 * (parts * (parts - 1)) as f32 {
            pen.text(&format!("1/{parts}"), foot + vec2(0.0, 9.0), Align::Centre, Ink::Quiet);
        }
    }
}

/// Its tip is at the point.
pub fn plectrum(pen: &Pen, tip: Vec2) {
    let outline = [
        [0.0, 0.0],
        [8.0, -10.0],
        [11.0, -19.0],
        [7.0, -24.0],
        [0.0, -25.5],
        [-7.0, -24.0],
        [-11.0, -19.0],
        [-8.0, -10.0],
        [0.0, 0.0],
    ]
    .map(|point| tip + Vec2::from(point));
    pen.shape(&outline, Ink::Mallet);
    pen.line(&outline, 1.5, Ink::MalletText);
}

/// It reaches up to the string from below. Returns its middle.
pub fn finger(pen: &Pen, on_string: Vec2, is_touching: bool) -> Vec2 {
    let tip = on_string + vec2(0.0, if is_touching { 0.0 } else { 12.0 });
    let strength = if is_touching { 1.0 } else { 0.35 };
    pen.rounded(
        Rect { corner: tip - vec2(8.0, 0.0), size: vec2(16.0, 30.0) },
        8.0,
        Ink::OtherWave.faded(strength),
    );
    pen.rounded(Rect { corner: tip + vec2(-4.5, 3.5), size: vec2(9.0, 11.0) }, 4.0, Ink::Card.faded(0.6));
    on_string + vec2(0.0, 22.0)
}

/// `at_first` stays behind them, faintly.
pub fn harmonics(pen: &Pen, rect: Rect, now: &[f32], at_first: &[f32], wanted: Option<usize>) {
    let heights = |amplitudes: &[f32]| -> Vec<f32> {
        amplitudes.iter().map(|&amplitude| ((decibels(amplitude) - FLOOR_DB) / RANGE_DB).max(0.0)).collect()
    };
    let bars = Bars::frame(pen, rect, "Harmonics", HARMONICS, 0.0);
    if let Some(number) = wanted {
        target::line(pen, &[bars.tip(number - 1, 0.0), bars.tip(number - 1, 1.0)]);
    }
    bars.draw(pen, &heights(at_first), 0.22);
    bars.draw(pen, &heights(now), 1.0);
    bars.offer(pen, "Level (dB)", &heights(now), |height| FLOOR_DB + RANGE_DB * height);
}
