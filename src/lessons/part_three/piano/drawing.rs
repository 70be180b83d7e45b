//! The strings, the hammer, the dampers, and the lesson's two graphs.

use glam::{Vec2, vec2};

use super::model::NEIGHBOURS;
use crate::diagram::layers::{Plot, pane};
use crate::diagram::{Align, Ink, Model, Pen, Rect};
use crate::format;
use crate::lessons::part_three::adapter::MIDDLE_C;
use crate::lessons::part_three::string::{Span, played_bead, strings_of, usual_swing};

pub const TRACE_SECONDS: f32 = 4.0;

/// The metres that are drawn as a string's full reach. The fainter its blur, the more it is enlarged, or a neighbour's answer
/// could not be seen.
fn full_swing(model: &Model, voice: usize) -> f32 {
    let usual = usual_swing(model) / 3.0;
    if !model.is_blurred(voice) {
        return usual;
    }
    let widest = model.poses(voice).flatten().fold(1e-12, |widest: f32, moved| widest.max(moved[1].abs()));
    (usual * widest).sqrt().max(widest)
}

/// The voice that sounds a note, if any does.
fn voice_of(model: &Model, note: u8) -> Option<usize> {
    model.snapshot.voices.iter().position(|voice| voice.ringing && voice.note == Some(note))
}

/// Draws the struck strings in the `voice`, with the neighbours over them if the pedal is known. Returns where the hammer is.
pub fn strings(pen: &Pen, scene: Rect, model: &Model, voice: usize, is_pedal_down: Option<bool>) -> Vec2 {
    let scene = scene.fitting(scene.size.with_y(scene.size.y.min(0.55 * scene.size.x)));
    let rows = if is_pedal_down.is_some() { 5.2 } else { 2.2 };
    let row = scene.size.y / rows;
    let (left, length) = (scene.corner.x + 34.0, scene.size.x - 48.0);
    let span_at = |y: f32, length: f32, reach: f32| Span { bridge: vec2(left, y), length, reach };
    pen.rounded(
        Rect { corner: vec2(left - 7.0, scene.corner.y + 4.0), size: vec2(8.0, scene.size.y - 8.0) },
        3.0,
        Ink::Loss,
    );
    let strings = strings_of(&model.patch);
    let finish = |span: Span, is_damped: bool| {
        pen.disc(span.at(Vec2::X), 4.0, Ink::Spring);
        let size = vec2(26.0, (0.25 * row).clamp(5.0, 11.0));
        let lift = if is_damped { 0.0 } else { (0.3 * row).min(14.0) };
        pen.rounded(
            Rect { corner: span.at(vec2(0.86, 0.0)) - vec2(13.0, size.y + lift), size },
            2.5,
            Ink::OtherWave,
        );
    };
    let name =
        |note: u8, y: f32| pen.text(&format::note_name(note), vec2(left - 10.0, y), Align::Right, Ink::Quiet);

    if let Some(is_pedal_down) = is_pedal_down {
        for (index, note) in NEIGHBOURS.into_iter().rev().enumerate() {
            let shorter = (f32::from(MIDDLE_C) / 12.0 - f32::from(note) / 12.0).exp2();
            let span = span_at(scene.corner.y + row * (index as f32 + 0.6), length * shorter, 0.4 * row);
            match voice_of(model, note) {
                Some(own) => drop(span.draw(pen, model, own, &strings[0], full_swing(model, own))),
                None => pen.line(&[span.bridge, span.at(Vec2::X)], 2.2, Ink::Mass),
            }
            finish(span, !is_pedal_down);
            name(note, span.bridge.y);
        }
    }

    let middle = scene.at(0.0, 1.0).y - 1.25 * row;
    let state = &model.snapshot.voices[voice];
    let gap = if strings.len() > 1 { 0.5 * row } else { 0.0 };
    for (index, beads) in strings.iter().enumerate() {
        let span =
            span_at(middle + gap * (index as f32 - 0.5), length, if gap > 0.0 { 0.26 } else { 0.45 } * row);
        span.draw(pen, model, voice, beads, full_swing(model, voice));
        pen.disc(span.at(Vec2::X), 4.0, Ink::Spring);
        if index == 0 {
            finish(span, !(state.ringing && state.held));
        }
    }
    name(state.note.unwrap_or(MIDDLE_C), middle);
    let head = vec2(left + length * played_bead(&model.patch).place, middle + 0.52 * row);
    hammer(pen, head, (0.5 * row).clamp(12.0, 40.0));
    head + vec2(0.0, 0.2 * row)
}

fn hammer(pen: &Pen, top: Vec2, height: f32) {
    let felt = Rect { corner: top - vec2(0.36 * height, 0.0), size: vec2(0.72, 1.0) * height };
    pen.line(
        &[felt.at(0.5, 0.45), felt.at(0.5, 1.1), felt.at(4.5, 1.1)],
        (0.13 * height).max(2.5),
        Ink::Loss,
    );
    pen.rounded(felt.inset(-1.2, -1.2, -1.2, -1.2), height, Ink::MalletText);
    pen.rounded(felt, height, Ink::Mallet);
    pen.line(&[felt.at(0.5, 0.45), felt.at(0.5, 1.0)], (0.13 * height).max(2.5), Ink::Loss);
}

/// The hammer's push against its squeeze, with a dot where a blow of this strength would end against a wall.
pub fn felt(pen: &Pen, rect: Rect, exponent: f32, blow: f32) {
    let plot = Plot::new(pane(pen, rect, "Hammer’s push", Ink::MalletText), Vec2::ZERO, Vec2::splat(1.05));
    plot.level(pen, 0.0);
    pen.text("Squeeze", plot.rect.at(1.0, 1.0) + vec2(0.0, 11.0), Align::Right, Ink::Quiet);
    let values = plot.sample(0.0, &|squeeze| squeeze.powf(exponent));
    let within = values.iter().take_while(|value| value.y <= plot.high.y).copied().collect::<Vec<_>>();
    pen.line(
        &plot.points(pen, ["Squeeze (of the most)", "Push (of the most)"], &within),
        2.5,
        Ink::MalletText,
    );
    let squeeze = blow.powf(2.0 / (exponent + 1.0));
    pen.disc(plot.at(squeeze, squeeze.powf(exponent)), 5.5, Ink::MalletText);
}

/// `trace` has the fundamental's amplitude at rising times.
pub fn loudness(pen: &Pen, rect: Rect, trace: &[Vec2]) {
    let loudest = trace.iter().fold(0.01, |loudest: f32, level| loudest.max(level.y));
    let plot = Plot::new(pane(pen, rect, "Loudness", Ink::Wave), Vec2::ZERO, vec2(TRACE_SECONDS, loudest));
    plot.axis(pen, 1.0, "s");
    plot.area(
        pen,
        &plot.points(pen, ["Time (s)", "Amplitude (of full scale)"], trace),
        plot.low.y,
        Ink::Wave,
    );
}
