//! Which pitches are in the sound, over the whole range of hearing, with a tick at each true mode.

use glam::{Vec2, vec2};
use sproing_core::solids::modal::ModalSolid;

use crate::diagram::layers::{Plot, SPECTRUM_AXES, aside, level_plot, target, transform};
use crate::diagram::{Ink, Model, Pen, Rect, Track};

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
    let mut levels = transform::levels(&[model.tape.samples(Track::Left)], model.tape.rate);
    levels.retain(|level| (RANGE_HZ[0]..=RANGE_HZ[1]).contains(&level.x));
    let point = |level: &Vec2| plot.at(level.x.log2(), level.y);
    pen.offer(SPECTRUM_AXES, plot.rect, &mut levels.iter().map(|level| [*level, point(level)]));
    plot.area(pen, &transform::outline(levels.iter().map(point)), low.y, Ink::Wave);

    let octaves = solid.partials().iter().map(|partial| (partial.hz as f32).log2());
    let tops =
        octaves.filter(|octaves| (low.x..high.x).contains(octaves)).map(|octaves| plot.at(octaves, high.y));
    let ticks: Vec<[Vec2; 2]> = tops.map(|top| [top - vec2(0.0, 2.0), top + vec2(0.0, 5.0)]).collect();
    pen.lines(ticks.iter().map(|tick| &tick[..]), 1.2, Ink::Force);
}
