//! The panes under the room.

use glam::{Vec2, vec2};
use sproing_core::dsp::hermite;

use super::costs::Costs;
use crate::diagram::layers::{Plot, Scope, aside, pane};
use crate::diagram::{Align, Ink, Model, Pen, Rect, Track};
use crate::format;

const SAMPLES_SHOWN_SECONDS: f32 = 0.004;
const CURVE_POINTS_PER_SAMPLE: usize = 6;

pub fn ears(pen: &Pen, rect: Rect, model: &Model) {
    let room = Scope::room(pen, rect, "Left ear", Ink::Wave);
    aside(pen, rect, "Right", Ink::OtherWave);
    for (track, ink) in [(Track::Right, Ink::OtherWave), (Track::Left, Ink::Wave)] {
        Scope { gain: 3.0, ..Scope::of(track, ink) }.draw(pen, room, model);
    }
}

/// The samples of the object last struck, and the curve that the scene draws through them.
pub fn samples(pen: &Pen, rect: Rect, model: &Model, object: usize) {
    let room = pane(pen, rect, "Samples", Ink::Force);
    let samples = &model.snapshot.scene.samples;
    let Some(state) = model.snapshot.scene.objects.get(object) else { return };
    if samples.is_empty() {
        return;
    }
    let rate = format!("{} a second", format::number((state.hz / 100.0).round() * 100.0, 0));
    aside(pen, rect, &rate, Ink::Quiet);
    let count = ((SAMPLES_SHOWN_SECONDS * state.hz) as usize).clamp(8, 44);
    // Starting where the wave rises through zero holds the picture still.
    let latest = samples.len() - count - 3;
    let first = (1..latest).rfind(|&at| samples[at] <= 0.0 && samples[at + 1] > 0.0).unwrap_or(latest);
    // The curve needs one more sample before those shown, and two after.
    let shown = &samples[first - 1..first + count + 2];
    let peak = shown.iter().fold(f32::MIN_POSITIVE, |most, sample| sample.abs().max(most));
    let plot = Plot::new(room, Vec2::ZERO, vec2(1000.0 * count as f32 / state.hz, 1.0));
    plot.mark(pen, 0.0, "0");
    plot.mark(pen, plot.high.x, &format::amount(plot.high.x, 1, "ms"));
    let room = plot.rect;
    let point = |step: f32, value: f32| room.at(step / count as f32, 0.5 - 0.46 * value / peak);

    let sample = |step: usize| {
        [vec2(1000.0 * step as f32 / state.hz, shown[step + 1] / peak), point(step as f32, shown[step + 1])]
    };
    pen.offer(["Time of sample (ms)", "Sample (of the peak)"], room, &mut (0..count).map(sample));

    let mut curve: Vec<Vec2> = Vec::new();
    for (step, near) in shown.windows(4).enumerate() {
        for part in 0..CURVE_POINTS_PER_SAMPLE {
            let share = part as f32 / CURVE_POINTS_PER_SAMPLE as f32;
            curve.push(point(step as f32 + share, hermite([near[0], near[1], near[2], near[3]], share)));
        }
    }
    pen.line(&curve, 1.6, Ink::Force);
    let radius = (0.3 * room.size.x / count as f32).clamp(1.2, 2.8);
    for step in 0..count {
        pen.disc(point(step as f32, shown[step + 1]), radius, Ink::Text);
    }
}

pub fn costs(pen: &Pen, rect: Rect, costs: Option<Costs>) {
    let room = pane(pen, rect, "Cost when all ring", Ink::Quiet);
    let Some(Costs { with_detail, without_detail }) = costs else { return };
    for (down, name, cost, ink) in
        [(0.25, "With", with_detail, Ink::Wave), (0.75, "Without", without_detail, Ink::Spring)]
    {
        let start = room.at(0.0, down);
        let length = ((room.size.x - 94.0) * (cost / without_detail).min(1.0) as f32).max(3.0);
        pen.text(name, start, Align::Left, Ink::Text);
        pen.rounded(Rect { corner: start + vec2(56.0, -5.0), size: vec2(length, 10.0) }, 3.0, ink);
        pen.text(&format::amount(100.0 * cost, 0, "%"), start + vec2(61.0 + length, 0.0), Align::Left, ink);
    }
}
