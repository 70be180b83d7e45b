//! Draws the spectrum of both channels together, with the octaves evenly spaced.

use glam::vec2;

use crate::diagram::layers::{Plot, transform};
use crate::diagram::{Ink, Pen, Rect, Tape, Track};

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
    let levels = transform::levels(&[tape.samples(Track::Left), tape.samples(Track::Right)], tape.rate);
    let points = transform::outline(levels.iter().map(|level| plot.at(level.x.log2(), level.y)));
    plot.area(pen, &points, FLOOR_DB, Ink::Wave);
    plot
}
