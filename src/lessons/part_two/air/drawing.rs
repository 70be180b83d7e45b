//! The box of particles, and the traces under it.

use glam::{Vec2, vec2};
use sproing_core::host::air::{Piston, SPACING};

use super::model::{Air, MIC_NAMES};
use crate::diagram::layers::{mic_at, pane};
use crate::diagram::{Align, Ink, Pen, Rect};
use crate::format;

const MIC_INKS: [Ink; 2] = [Ink::Wave, Ink::OtherWave];
/// The room that each end is drawn with to move in, in the air's own units.
const END_ROOM: f32 = 1.7;
/// A particle is three little-endian floats: its x, its y and the value that tints it.
const PARTICLE_BYTES: usize = 12;

/// Draws the box, and returns where its inside is. `pixels` is a buffer that is kept from frame to frame.
pub fn air_box(pen: &Pen, rect: Rect, air: &Air, particles: &[u8], pixels: &mut Vec<u8>) -> Rect {
    let size = Vec2::from(air.state.size);
    let room = rect.inset(14.0, 50.0, 6.0, 8.0);
    let scale = (room.size / (size + vec2(2.0 * END_ROOM, 0.0))).min_element();
    let inside = Rect { corner: room.at(0.5, 0.5) - scale * size / 2.0, size: scale * size };
    let tube = inside.inset(-END_ROOM * scale, 0.0, -END_ROOM * scale, 0.0);
    let point = |at: [f32; 2]| inside.corner + scale * Vec2::from(at);
    let radius = (0.33 * SPACING * scale).max(0.62);
    let near_end = air.state.shifts[0].max(-END_ROOM);
    let far_end = size.x + air.state.shifts[1].min(END_ROOM);

    let dot = |bytes: &[u8]| {
        let [x, y, value] = [0, 1, 2].map(|part| f32::from_le_bytes(bytes.as_chunks().0[part]));
        // A wall's own give is enlarged too, and would be drawn as a leak.
        (point([x.max(near_end + 0.3).min(far_end), y]), value)
    };
    pen.stipple(
        tube,
        particles.chunks_exact(PARTICLE_BYTES).map(dot),
        radius,
        [Ink::Mass, Ink::Force],
        pixels,
    );

    let walls = tube.inset(-12.0, -2.0, -4.0, -2.0);
    for side in [0.0, 1.0] {
        pen.line(&[walls.at(0.0, side), walls.at(1.0, side)], 4.0, Ink::Spring);
    }
    let far_wall = point([far_end, 0.0]) + vec2(radius.min(4.0), 0.0);
    pen.line(&[far_wall, far_wall + vec2(0.0, inside.size.y)], 5.0, Ink::Loss);
    piston(pen, walls.at(0.0, 0.5), point([near_end, 0.0]), inside.size.y);

    let [marked, home] = air.state.marked.map(point);
    pen.line(&[home - vec2(0.0, 13.0), home + vec2(0.0, 13.0)], 1.5, Ink::Text);
    pen.disc(marked, radius.max(4.0) + 3.0, Ink::Card);
    pen.disc(marked, radius.max(4.0) + 1.0, Ink::Net);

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
    for (mic, lane) in room.inset(18.0, 0.0, 0.0, 0.0).grid(1, 2).into_iter().enumerate() {
        pen.text(MIC_NAMES[mic], lane.at(0.0, 0.5) - vec2(18.0, 0.0), Align::Left, MIC_INKS[mic]);
        pen.line(&[lane.at(0.0, 0.5), lane.at(1.0, 0.5)], 1.0, Ink::Rule);
        let point =
            |step: usize| lane.at(step as f32 / steps_across as f32, 0.5 - 0.56 * shown[step][mic] / peak);
        let points: Vec<Vec2> = (0..shown.len()).step_by(1 + steps_across / 500).map(point).collect();
        pen.line(&points, 2.0, MIC_INKS[mic]);
    }
    if air.state.magnify >= 1.5 && rect.is_wide() {
        let words = format!("Motion is drawn {} times too large", format::number(air.state.magnify, 0));
        pen.text(&words, rect.at(1.0, 0.0) + vec2(-10.0, 15.0), Align::Right, Ink::Quiet);
    }
}

pub fn recording_label(pen: &Pen, inside: Rect, mic: usize, share_done: f64) {
    let label = Rect { corner: inside.at(0.5, 0.5) - vec2(84.0, 16.0), size: vec2(168.0, 32.0) };
    let words = format!("Recording {}: {}", MIC_NAMES[mic], format::amount(100.0 * share_done, 0, "%"));
    pen.rounded(label, 16.0, Ink::Text);
    pen.text(&words, label.at(0.5, 0.5), Align::Centre, Ink::Card);
}
