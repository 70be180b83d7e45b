use glam::{Vec2, vec2};
use sproing_core::{Patch, Program, analysis};

use super::model::{BODIES, Bodied, VIOLIN};
use super::steps::{ControlId, STEPS};
use crate::diagram::layers::{aside, level_plot, target};
use crate::diagram::{
    Control, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Model, Panels, Pen, Rect, Spec,
    Step, Track, when,
};
use crate::format;
use crate::lessons::part_three::adapter::{InstrumentLesson, play_afresh, playable};
use crate::lessons::part_three::hearing::{Note, decibels};
use crate::lessons::part_three::spectrum::Spectrum;
use crate::lessons::part_three::string::{Span, played_bead, strings_of, usual_swing};
use crate::lessons::part_three::woodwork::{MARGIN, Woodwork};

const RANGE_HZ: [f32; 2] = [70.0, 6000.0];
const CURVE_POINTS: u16 = 400;
/// The body's curve is drawn this far down, so that it lies among the partials.
const CURVE_DB: f32 = -26.0;
/// The first tall peak of the violin's box.
const WANTED_HZ: f32 = 470.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    String,
}

#[derive(Default)]
pub struct BodyLesson {
    instrument: Bodied,
    span: Span,
    spectrum: Spectrum,
    /// The body's gain in dB, at rising frequencies.
    curve: Vec<Vec2>,
    /// The highest level since the latest note began, in dBFS.
    loudest: Option<f32>,
    strikes: u32,
}

impl BodyLesson {
    fn draw_spectrum(&self, pen: &Pen, rect: Rect, shows_target: bool) {
        let plot = level_plot(pen, rect, RANGE_HZ.map(f32::log2), -8.0);
        aside(pen, rect, "The body’s resonances", Ink::Loss);
        for (hz, label) in [(100_f32, "100"), (300.0, "300"), (1000.0, "1,000"), (3000.0, "3,000 Hz")] {
            plot.mark(pen, hz.log2(), if plot.rect.size.x > 230.0 || hz < 2000.0 { label } else { "" });
        }
        if shows_target && self.instrument.body == VIOLIN {
            target::mark(pen, &plot, WANTED_HZ.log2());
        }
        self.spectrum.draw(pen, &plot, &f32::log2);
        let curve: Vec<Vec2> =
            self.curve.iter().map(|gain| plot.at(gain.x.log2(), gain.y + CURVE_DB)).collect();
        pen.line(&curve, 2.0, Ink::Loss);
    }

    /// The wide bridge, which curves away under the string.
    fn draw_curved_bridge(&self, pen: &Pen) {
        let width = 0.07 * self.span.length;
        let top = (-2..=8).map(|step| {
            self.span.bridge + vec2(width * step as f32 / 8.0, 2.0 + 0.003 * width * (step * step) as f32)
        });
        let foot = [1.0, -0.25].map(|share| self.span.bridge + width * vec2(share, 0.55));
        pen.shape(&top.chain(foot).collect::<Vec<_>>(), Ink::Net);
    }
}

impl InstrumentLesson for BodyLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;
    const STEPS: &'static [Step<ControlId>] = STEPS;

    fn spec() -> Spec {
        Spec {
            readouts: vec![("Loudest", Ink::Wave), ("Pitch", Ink::Wave)],
            ..playable(
                "A string over a block or a wooden box. Its spectrum is drawn under the curve of the box’s resonances.",
            )
        }
    }

    fn handles() -> Vec<(HandleId, Handle)> {
        vec![(HandleId::String, Handle::roving(HandleKind::Mallet, "String"))]
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let Bodied { body, is_steel, has_curved_bridge } = self.instrument;
        vec![
            (ControlId::Body, Control::choice("Body", &BODIES, body)),
            (ControlId::Pluck, Control::button("Pluck", "strike")),
            (ControlId::Steel, Control::switch("Steel string", "plus", is_steel)),
            (ControlId::Curved, Control::switch("Curved bridge", "plus", has_curved_bridge)),
        ]
    }

    fn patch(&self) -> Patch {
        self.instrument.patch()
    }

    fn change(&mut self, control: ControlId, value: f64) {
        match control {
            ControlId::Body => self.instrument.body = value as usize,
            ControlId::Steel => self.instrument.is_steel = value > 0.0,
            ControlId::Curved => self.instrument.has_curved_bridge = value > 0.0,
            ControlId::Pluck => {}
        }
    }

    fn sound(&mut self, _: ControlId, context: &DiagramContext) {
        play_afresh(context, 0.9);
    }

    fn loaded(&mut self, program: &Program, _: &DiagramContext) {
        let [low, high] = RANGE_HZ;
        let frequencies = (0..=CURVE_POINTS)
            .map(|point| low * (high / low).powf(f32::from(point) / f32::from(CURVE_POINTS)));
        self.curve = frequencies.map(|hz| vec2(hz, decibels(analysis::body_gain(program, hz)))).collect();
        self.spectrum = Spectrum::default();
        self.loudest = None;
    }

    fn gesture(&mut self, _: HandleId, gesture: Gesture, _: &DiagramContext) -> Option<ControlId> {
        matches!(gesture, Gesture::Tap | Gesture::Release).then_some(ControlId::Pluck)
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        self.span.is_near(at).then_some(HandleId::String)
    }

    fn draw(
        &mut self,
        pen: &Pen,
        stage: Rect,
        model: &Model,
        context: &DiagramContext,
        _: f64,
    ) -> Drawn<HandleId> {
        let (layers, voice) = (context.layers(), model.snapshot.newest);
        let panels = Panels::under(stage, 0.5, layers, &[Layer::Spectrum]);
        let span = Span::across(panels.scene, MARGIN);
        self.span = Span { reach: 0.55 * span.reach, ..span };
        let level = decibels(model.tape.peak(Track::Left, 0.02));
        let woodwork =
            [Woodwork::Block, Woodwork::Guitar, Woodwork::Violin, Woodwork::Gourd][self.instrument.body];
        woodwork.draw(pen, self.span, panels.scene, (1.0 + (level + 10.0) / 40.0).clamp(0.0, 1.0));
        if self.instrument.has_curved_bridge {
            self.draw_curved_bridge(pen);
        }
        self.span.draw(pen, model, voice, &strings_of(&model.patch)[0], usual_swing(model));
        self.spectrum.listen(model);
        if let Some(rect) = panels.of(Layer::Spectrum) {
            self.draw_spectrum(pen, rect, layers.has(Layer::Target));
        }

        let note = Note::newest(model);
        if note.is_some() {
            let is_new = std::mem::replace(&mut self.strikes, model.snapshot.strikes) != self.strikes;
            self.loudest = Some(self.loudest.filter(|_| !is_new).map_or(level, |loudest| loudest.max(level)));
        }
        let hz = self.spectrum.hz.unwrap_or(model.own_pitch_hz as f32);
        let gain = self.curve.iter().find(|gain| gain.x >= hz).map_or(f32::NAN, |gain| gain.y);
        Drawn {
            handles: vec![(HandleId::String, self.span.at(vec2(played_bead(&model.patch).place, 0.0)))],
            readouts: vec![
                self.loudest.map_or("–".into(), |level| format::amount(level, 0, "dB")),
                format::hertz(hz),
            ],
            numbers: vec![
                ("played", when(self.instrument.body == VIOLIN && self.spectrum.hz.is_some(), hz)),
                ("pitch", hz),
                ("gain", gain),
            ],
            announcement: model.notes_in_words(),
            ..Drawn::default()
        }
    }
}
