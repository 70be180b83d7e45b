use glam::vec2;

use super::patches::little_string;
use super::voice_panel;
use crate::diagram::layers::{Scope, clock};
use crate::diagram::single_patch::{PatchLesson, Picture, Setup, Steps};
use crate::diagram::{Align, Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, when};
use crate::format;

const MIDDLE_C_HZ: f64 = 261.625_565;

const STEPS: Steps = &[
    Step::showing(&[Layer::Piano]),
    Step::showing(&[Layer::Piano, Layer::Clock]),
    Step::showing(&[Layer::Piano, Layer::Clock, Layer::Wave]),
    Step::showing(&[Layer::Piano, Layer::Clock, Layer::Readouts]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct TimeDilation;

impl PatchLesson for TimeDilation {
    fn setup(&self) -> Setup {
        Setup {
            steps: STEPS,
            has_piano: true,
            readouts: vec![("Speed of time", Ink::Mass), ("Pitch", Ink::Wave)],
            ..Setup::sounding(
                "One string of beads, its wave, and a clock that shows the time in its world. Higher notes on the \
                 piano make the clock run faster.",
                little_string("Time dilation", MIDDLE_C_HZ),
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let panels = Panels::under(stage, 0.3, layers, &[Layer::Wave]);
        let mut scene = panels.scene.inset(8.0, 8.0, 8.0, 8.0);
        let speed = voice_panel::speed(model, 0);
        if layers.has(Layer::Clock) {
            let dial;
            (scene, dial) = scene.beside(0.72);
            let radius = (dial.size / 2.0 - vec2(0.0, 12.0)).min_element();
            let centre = dial.at(0.5, 0.5) - vec2(0.0, 9.0);
            clock(pen, centre, radius, model, 0);
            pen.text(&speed, centre + vec2(0.0, radius + 12.0), Align::Centre, Ink::Mass);
        }
        voice_panel::draw_beads(pen, scene, model, 0);
        if let Some(rect) = panels.of(Layer::Wave) {
            voice_panel::draw_wave(pen, Scope::room(pen, rect, "Wave", Ink::Wave), model, 0);
        }

        let announcement = model.snapshot.is_moving().then(|| {
            format!(
                "{}. Time runs at {} times its speed",
                model.state_in_words(true),
                speed.trim_start_matches('×')
            )
        });
        let voice = &model.snapshot.voices[0];
        Picture {
            numbers: vec![
                ("speed", when(voice.ringing, voice.dilation)),
                ("keys", when(voice.ringing, f32::from(voice.note.unwrap_or(60)) - 60.0)),
            ],
            panels: vec![panels.scene],
            announcement,
            readouts: vec![speed, format::hertz(model.heard_hz(0))],
            ..Picture::default()
        }
    }
}
