use glam::vec2;
use sproing_core::dsp::doubled;

use super::patches::{A3_STIFFNESS, BALL, GRAM, hanging};
use crate::diagram::layers::{Plot, aside, pane, scope, target};
use crate::diagram::single_patch::{ControlId, PatchLesson, Picture, Setup, Slider, Steps};
use crate::diagram::{Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, Unit, when};
use crate::format;

/// The ruler starts at A1.
const A1_NOTE: u8 = 33;
const A1_HZ: f32 = 55.0;

const STEPS: Steps = &[
    Step::showing(&[Layer::Wave]).with(&[ControlId::Slider(0)]),
    Step::showing(&[Layer::Wave]).with(&[ControlId::Slider(1)]),
    Step::showing(&[Layer::Wave]),
    Step::showing(&[Layer::Wave, Layer::Pitch, Layer::Readouts])
        .with(&[ControlId::Slider(0), ControlId::Slider(1)]),
    Step::showing(&[Layer::Wave, Layer::Readouts]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct StiffnessMass;

/// From a quarter to four times, in steps that each move the pitch by half a semitone.
fn factor(position: f64) -> f64 {
    doubled((position - 24.0) / 12.0)
}

impl PatchLesson for StiffnessMass {
    fn setup(&self) -> Setup {
        let stiffness = Slider {
            label: "Stiffness",
            ink: Ink::Spring,
            value_at: |position| A3_STIFFNESS * factor(position),
            last: 48,
            start: 24,
            unit: Unit::NEWTONS_PER_METRE,
            apply: |patch, stiffness| patch.springs[0].stiffness = stiffness,
        };
        let mass = Slider {
            label: "Mass",
            ink: Ink::Mass,
            value_at: factor,
            unit: Unit::GRAMS,
            apply: |patch, grams| patch.masses[BALL].mass = Some(grams * GRAM),
            ..stiffness
        };
        Setup {
            steps: STEPS,
            handles: vec![hanging::handle()],
            sliders: vec![stiffness, mass],
            readouts: vec![("Pitch", Ink::Wave), ("Nearest note", Ink::Text)],
            ..Setup::sounding(
                "A ball on a spring. The spring thickens with stiffness and the ball grows with mass. A ruler of \
                 four octaves shows the pitch.",
                hanging::patch("Stiffness and mass", 12.0),
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let panels = Panels::beside(stage, 0.34, layers, &[Layer::Wave, Layer::Pitch]);
        let view = hanging::stand(pen, panels.scene);
        hanging::LOOK.draw(pen, view, model, 0);
        if let Some(rect) = panels.of(Layer::Wave) {
            scope(pen, rect, model);
        }
        if let Some(rect) = panels.of(Layer::Pitch) {
            draw_ruler(pen, rect, layers, model.pitch_hz(0));
        }

        let hz = model.heard_hz(0);
        let note = format::nearest_note(hz).map_or("Too low to hear".into(), format::note_name);
        Picture::new(view, [format::hertz(hz), note]).with_numbers(&[
            ("pitch", when(model.is_ringing(), model.pitch_hz(0))),
            ("kilograms", model.patch.masses[BALL].mass.unwrap_or(0.0) as f32),
            ("frequency", model.own_pitch_hz as f32),
        ])
    }
}

fn draw_ruler(pen: &Pen, rect: Rect, layers: Layers, hz: f32) {
    let plot = Plot::new(
        pane(pen, rect, "Octaves", Ink::Quiet).inset(10.0, 8.0, 10.0, 0.0),
        vec2(-0.01, 0.0),
        vec2(4.01, 1.0),
    );
    if layers.has(Layer::Target) {
        target::mark(pen, &plot, 2.0);
    }
    for semitone in 0..=48_u8 {
        let octaves = f32::from(semitone) / 12.0;
        let is_octave = semitone.is_multiple_of(12);
        if is_octave {
            plot.mark(pen, octaves, &format::note_name(A1_NOTE + semitone));
        }
        let ticks = [plot.at(octaves, 0.0), plot.at(octaves, if is_octave { 0.5 } else { 0.15 })];
        pen.line(&ticks, 1.0, Ink::Spring);
    }
    let octaves = (hz / A1_HZ).log2();
    let foot = plot.at(octaves, 0.0);
    let head = plot.at(octaves, 1.0);
    pen.line(&[foot, head], 3.0, Ink::Wave);
    pen.disc(head, 6.0, Ink::Wave);
    aside(pen, rect, &format::hertz(hz), Ink::Wave);
}
