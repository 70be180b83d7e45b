use glam::{Vec2, vec2};

use super::patches::hanging;
use crate::diagram::layers::{Scope, scope};
use crate::diagram::single_patch::{PatchLesson, Picture, Setup};
use crate::diagram::{Align, Ink, Model, Pen, Rect, Track};
use crate::format;

/// At full speed the ribbon is caught a little later in each swing, as by a strobe, and so seems to flow
/// by this many wiggles a second.
const STROBE_HZ: f32 = 0.9;
const FADES: usize = 8;

#[derive(Default)]
pub struct Sound;

impl PatchLesson for Sound {
    fn setup(&self) -> Setup {
        Setup {
            handles: vec![hanging::handle()],
            readouts: vec![("Swings each second", Ink::Wave), ("You hear", Ink::Text)],
            ..Setup::sounding(
                "A light ball on a stiff spring. A ribbon flows out of it, tracing its height as a wave.",
                hanging::patch("A first sound", 9.0),
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, model: &Model) -> Picture {
        let (scene, strip) = stage.above(if stage.is_wide() { 76.0 } else { 56.0 });
        let view = hanging::view(scene.beside(if stage.is_wide() { 0.3 } else { 0.34 }).0);
        let start = view.origin;
        let end = scene.at(1.0, 0.0).with_y(start.y);
        pen.line(&[start, end], 1.0, Ink::Rule);
        pen.text("earlier →", vec2(end.x - 4.0, view.point(vec2(0.0, -0.66)).y), Align::Right, Ink::Quiet);

        let period = model.tape.rate / model.pitch_hz(0);
        let mut delay = Scope::of(Track::Left, Ink::Wave).delay(model);
        if model.is_blurred(0) {
            delay += period * (1.0 - (model.seconds * STROBE_HZ).fract());
        }
        let points = FADES * 24;
        let wiggles = if stage.is_wide() { 4.0 } else { 3.0 };
        let point = |step: usize| {
            let share = step as f32 / points as f32;
            let height = model.tape.at(Track::Left, delay + share * wiggles * period) * model.full_scale;
            start.lerp(end, 0.99 * share) - vec2(0.0, height * view.scale)
        };
        let ribbon: Vec<Vec2> = (0..=points).map(point).collect();
        // Ever shorter strokes on top of each other fade it towards its far end.
        for fade in 0..FADES {
            pen.line(&ribbon[..=points - fade * points / (2 * FADES)], 3.0, Ink::Wave.faded(0.3));
        }

        hanging::LOOK.draw(pen, view, model, 0);
        if model.snapshot.is_moving() {
            pen.disc(ribbon[0], 6.5, Ink::Card);
            pen.disc(ribbon[0], 4.5, Ink::Wave);
        }
        scope(pen, strip, model);

        let hz = model.heard_hz(0);
        let heard = match format::nearest_note(hz) {
            _ if !model.snapshot.is_moving() || model.snapshot.gripped => "Nothing yet".into(),
            Some(_) if !model.is_heard => "Sound is off".into(),
            Some(note) => format!("The note {}", format::note_name(note)),
            None => "Nothing: too slow".into(),
        };
        Picture::new(view, [format::hertz(hz), heard])
    }
}
