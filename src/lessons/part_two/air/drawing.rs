//! The box of particles, and the traces under it.

use glam::{Vec2, vec2};
use sproing_core::host::air::SPACING;

use super::{Air, NAMES};
use crate::diagram::layers::{mic_at, pane};
use crate::diagram::{Align, Ink, Pen, Rect};
use crate::format;

const INKS: [Ink; 2] = [Ink::Wave, Ink::OtherWave];
/// The room that the ends are drawn with, to move in.
const PLAY: f32 = 1.7;

impl Air {
    pub(super) fn draw_box(&mut self, pen: &Pen, room: Rect, picture: &[u8]) -> [Vec2; 2] {
        let (size, room) = (Vec2::from(self.news.size), room.inset(14.0, 50.0, 6.0, 8.0));
        let scale = (room.size / (size + vec2(2.0 * PLAY, 0.0))).min_element();
        let inside = Rect { corner: room.at(0.5, 0.5) - scale * size / 2.0, size: scale * size };
        let tube = inside.inset(-PLAY * scale, 0.0, -PLAY * scale, 0.0);
        let (point, radius) =
            (|at: [f32; 2]| inside.corner + scale * Vec2::from(at), (0.33 * SPACING * scale).max(0.62));
        let number = |bytes: &[u8], part: usize| f32::from_le_bytes(bytes.as_chunks().0[part]);
        let (near, far) = (self.news.shifts[0].max(-PLAY), size.x + self.news.shifts[1].min(PLAY));
        // A wall's own give is enlarged too, and would be drawn as a leak.
        let across = |dot: &[u8]| number(dot, 0).max(near + 0.3).min(far);
        let dots = picture.chunks_exact(12).map(|dot| (point([across(dot), number(dot, 1)]), number(dot, 2)));
        pen.stipple(tube, dots, radius, [Ink::Mass, Ink::Force], &mut self.pixels);
        self.inside = inside;

        let tube = tube.inset(-12.0, -2.0, -4.0, -2.0);
        [0.0, 1.0]
            .into_iter()
            .for_each(|side| pen.line(&[tube.at(0.0, side), tube.at(1.0, side)], 4.0, Ink::Spring));
        let end = point([far, 0.0]) + vec2(radius.min(4.0), 0.0);
        pen.line(&[end, end + vec2(0.0, inside.size.y)], 5.0, Ink::Loss);
        let face = point([near, 0.0]);
        pen.line(&[tube.at(0.0, 0.5), vec2(face.x - 4.0, tube.at(0.0, 0.5).y)], 6.0, Ink::MalletText);
        let piston = Rect { corner: face - vec2(9.0, -1.0), size: vec2(9.0, inside.size.y - 2.0) };
        pen.rounded(piston, 3.0, Ink::MalletText);
        pen.rounded(piston.inset(1.5, 1.5, 1.5, 1.5), 2.0, Ink::Mallet);

        let [marked, home] = self.news.marked.map(point);
        pen.line(&[home - vec2(0.0, 13.0), home + vec2(0.0, 13.0)], 1.5, Ink::Text);
        pen.disc(marked, radius.max(4.0) + 3.0, Ink::Card);
        pen.disc(marked, radius.max(4.0) + 1.0, Ink::Net);
        [0, 1].map(|mic| {
            let (top, ink) = (inside.at(self.mics[mic], 0.0), INKS[mic]);
            pen.line(&[top, inside.at(self.mics[mic], 1.0)], 2.0, ink);
            mic_at(pen, top - vec2(0.0, 21.0), top, 9.5, ink);
            pen.text(NAMES[mic], top + vec2(-20.0, -18.0), Align::Centre, ink);
            top - vec2(0.0, 24.0)
        })
    }

    pub(super) fn draw_traces(&self, pen: &Pen, rect: Rect) {
        let (room, window) = (
            pane(pen, rect, "What the microphones trace", Ink::Quiet),
            (1.5 * self.crossing_steps()).max(160.0) as usize,
        );
        // A pulse's first pass stays to be looked at.
        let is_kept = self.piston == 0 && self.temperature == 0;
        let shown = if is_kept {
            &self.trace[..window.min(self.trace.len())]
        } else {
            &self.trace[self.trace.len().saturating_sub(window)..]
        };
        let peak = shown.as_flattened().iter().fold(1.15, |most, speed| speed.abs().max(most));
        for (mic, lane) in room.inset(18.0, 0.0, 0.0, 0.0).grid(1, 2).into_iter().enumerate() {
            pen.text(NAMES[mic], lane.at(0.0, 0.5) - vec2(18.0, 0.0), Align::Left, INKS[mic]);
            pen.line(&[lane.at(0.0, 0.5), lane.at(1.0, 0.5)], 1.0, Ink::Rule);
            let point = |(step, heard): (usize, &[f32; 2])| {
                lane.at(step as f32 / window as f32, 0.5 - 0.56 * heard[mic] / peak)
            };
            pen.line(
                &shown.iter().enumerate().step_by(1 + window / 500).map(point).collect::<Vec<_>>(),
                2.0,
                INKS[mic],
            );
        }
        if self.news.magnify >= 1.5 && rect.is_wide() {
            let words = format!("Motion is drawn {} times too large", format::number(self.news.magnify, 0));
            pen.text(&words, rect.at(1.0, 0.0) + vec2(-10.0, 15.0), Align::Right, Ink::Quiet);
        }
    }
}
