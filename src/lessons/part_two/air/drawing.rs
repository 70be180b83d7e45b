//! The box of particles, and the traces under it.

use glam::{Vec2, vec2};
use sproing_core::sim::air::{Piston, SPACING};
use sproing_jobs::air::Dot;

use super::model::{Air, MIC_NAMES};
use crate::diagram::layers::{Plot, aside, mic_at, pane};
use crate::diagram::{Align, Ink, Layer, Layers, Pen, Rect};
use crate::format;

const MIC_INKS: [Ink; 2] = [Ink::Wave, Ink::OtherWave];
/// The room that each end is drawn with to move in, in the air's own units.
const END_ROOM: f32 = 1.7;

/// Draws the box, and returns where its inside is. `pixels` is a buffer that is kept from frame to frame.
pub fn air_box(pen: &Pen, rect: Rect, layers: Layers, air: &Air, pixels: &mut Vec<u8>) -> Rect {
    let size = air.size();
    let room = rect.inset(14.0, if layers.has(Layer::Microphone) { 44.0 } else { 6.0 }, 6.0, 6.0);
    let scale = (room.size / (size + vec2(2.0 * END_ROOM, 0.0))).min_element();
    let inside = Rect { corner: room.at(0.5, 0.5) - scale * size / 2.0, size: scale * size };
    let tube = inside.inset(-END_ROOM * scale, 0.0, -END_ROOM * scale, 0.0);
    let point = |at: Vec2| inside.corner + scale * at;
    let radius = (0.33 * SPACING * scale).max(0.62);
    let near_end = air.picture.shifts[0].max(-END_ROOM);
    let far_end = size.x + air.picture.shifts[1].min(END_ROOM);

    let dot = |&Dot { position, squeeze }| {
        // A wall's own give is enlarged too, and would be drawn as a leak.
        (point(position.with_x(position.x.max(near_end + 0.3).min(far_end))), squeeze)
    };
    pen.stipple(tube, air.picture.dots.iter().map(dot), radius, [Ink::Mass, Ink::Force], pixels);

    let walls = tube.inset(-12.0, -2.0, -4.0, -2.0);
    for side in [0.0, 1.0] {
        pen.line(&[walls.at(0.0, side), walls.at(1.0, side)], 4.0, Ink::Spring);
    }
    let far_wall = point(vec2(far_end, 0.0)) + vec2(radius.min(4.0), 0.0);
    pen.line(&[far_wall, far_wall + vec2(0.0, inside.size.y)], 5.0, Ink::Loss);
    piston(pen, walls.at(0.0, 0.5), point(vec2(near_end, 0.0)), inside.size.y);

    if layers.has(Layer::Marks) {
        let marked = point(air.picture.marked);
        let home = point(air.picture.marked_home);
        pen.line(&[home - vec2(0.0, 13.0), home + vec2(0.0, 13.0)], 1.5, Ink::Text);
        pen.disc(marked, radius.max(4.0) + 3.0, Ink::Card);
        pen.disc(marked, radius.max(4.0) + 1.0, Ink::Net);
    }
    if !layers.has(Layer::Microphone) {
        return inside;
    }

    for (mic, ink) in MIC_INKS.into_iter().enumerate() {
        let top = inside.at(air.mics[mic], 0.0);
        pen.line(&[top, inside.at(air.mics[mic], 1.0)], 2.0, ink);
        mic_at(pen, top - vec2(0.0, 21.0), top, 9.5, ink);
        pen.text(MIC_NAMES[mic], top + vec2(-20.0, -18.0), Align::Centre, ink);
    }
    inside
}

fn piston(pen: &Pen, rod_start: Vec2, face_top: Vec2, height: f32) {
    pen.line(&[rod_start, rod_start.with_x(face_top.x - 4.0)], 6.0, Ink::MalletText);
    let head = Rect { corner: face_top - vec2(9.0, -1.0), size: vec2(9.0, height - 2.0) };
    pen.rounded(head, 3.0, Ink::MalletText);
    pen.rounded(head.inset(1.5, 1.5, 1.5, 1.5), 2.0, Ink::Mallet);
}

pub fn traces(pen: &Pen, rect: Rect, air: &Air) {
    let room = pane(pen, rect, "What the microphones trace", Ink::Quiet);
    let steps_across = (1.5 * air.crossing_steps()).max(160.0) as usize;
    // A pulse's first pass stays to be looked at. Anything else scrolls.
    let shown = if air.piston == Piston::Pulse && air.is_cold() {
        &air.trace[..steps_across.min(air.trace.len())]
    } else {
        &air.trace[air.trace.len().saturating_sub(steps_across)..]
    };
    let peak = shown.as_flattened().iter().fold(1.15, |most, speed| speed.abs().max(most));
    let plot = Plot::new(room.inset(18.0, 0.0, 0.0, 0.0), Vec2::ZERO, vec2(steps_across as f32, 1.0));
    plot.axis(pen, 50.0, "steps");
    for (mic, lane) in plot.rect.grid(1, 2).into_iter().enumerate() {
        pen.text(MIC_NAMES[mic], lane.at(0.0, 0.5) - vec2(18.0, 0.0), Align::Left, MIC_INKS[mic]);
        pen.line(&[lane.at(0.0, 0.5), lane.at(1.0, 0.5)], 1.0, Ink::Rule);
        let point =
            |step: usize| lane.at(step as f32 / steps_across as f32, 0.5 - 0.56 * shown[step][mic] / peak);
        let name = ["Speed at A (of the wall’s)", "Speed at B (of the wall’s)"][mic];
        let measured = |step: usize| [vec2(step as f32, shown[step][mic]), point(step)];
        pen.offer(["Time (steps)", name], lane, &mut (0..shown.len()).map(measured));
        let points: Vec<Vec2> = (0..shown.len()).step_by(1 + steps_across / 500).map(point).collect();
        pen.line(&points, 2.0, MIC_INKS[mic]);
    }
    if air.picture.magnify >= 1.5 && rect.is_wide() {
        let words = format!("Motion is drawn {} times too large", format::number(air.picture.magnify, 0));
        aside(pen, rect, &words, Ink::Quiet);
    }
}

pub fn recording_label(pen: &Pen, inside: Rect, mic: usize, share_done: f64) {
    let label = Rect { corner: inside.at(0.5, 0.5) - vec2(84.0, 16.0), size: vec2(168.0, 32.0) };
    let words = format!("Recording {}: {}", MIC_NAMES[mic], format::amount(100.0 * share_done, 0, "%"));
    pen.rounded(label, 16.0, Ink::Text);
    pen.text(&words, label.at(0.5, 0.5), Align::Centre, Ink::Card);
}
