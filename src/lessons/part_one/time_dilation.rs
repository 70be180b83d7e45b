use glam::vec2;

use super::patches::little_string;
use super::voice_panel;
use crate::diagram::layers::clock;
use crate::diagram::single_patch::{PatchLesson, Picture, Setup};
use crate::diagram::{Align, Ink, Model, Pen, Rect};
use crate::format;

const MIDDLE_C_HZ: f64 = 261.625_565;

#[derive(Default)]
pub struct TimeDilation;

impl PatchLesson for TimeDilation {
    fn setup(&self) -> Setup {
        Setup {
            has_piano: true,
            readouts: vec![("Speed of time", Ink::Mass), ("Pitch", Ink::Wave)],
            ..Setup::sounding(
                "One string of beads, its wave, and a clock that shows the time in its world. Higher notes on the \
                 piano make the clock run faster.",
                little_string("Time dilation", MIDDLE_C_HZ),
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, model: &Model) -> Picture {
        let (upper, strip) = stage.inset(10.0, 12.0, 10.0, 8.0).above(0.2 * stage.size.y);
        let (dial, scene) = upper.above(0.52 * upper.size.y);
        voice_panel::draw_wave(pen, strip, model, 0);
        voice_panel::draw_beads(pen, scene, model, 0);

        let centre = dial.at(0.5, 0.5);
        let radius = dial.size.y / 2.0 - 2.0;
        let speed = voice_panel::speed(model, 0);
        clock(pen, centre, radius, model, 0);
        pen.text(&speed, centre + vec2(radius + 12.0, 0.0), Align::Left, Ink::Mass);

        let announcement = model.snapshot.is_moving().then(|| {
            format!(
                "{}. Time runs at {} times its speed",
                model.state_in_words(true),
                speed.trim_start_matches('×')
            )
        });
        Picture {
            panels: vec![stage],
            announcement,
            readouts: vec![speed, format::hertz(model.heard_hz(0))],
            ..Picture::default()
        }
    }
}
