use glam::vec2;
use sproing_core::presets;

use super::instrument_figure::InstrumentFigure;
use super::voice_panel;
use crate::diagram::layers::{Scope, clock};
use crate::diagram::single_patch::{ControlId, PatchLesson, Picture, Setup, Steps};
use crate::diagram::{Align, Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, Track};

const VOICES: usize = 4;

const STEPS: Steps = &[
    Step::showing(&[Layer::Piano, Layer::Clock]),
    Step::showing(&[Layer::Piano, Layer::Wave, Layer::Mix]),
    Step::showing(&[Layer::Piano, Layer::Wave, Layer::Mix]),
    Step::showing(&[Layer::Piano, Layer::Clock]),
    Step::showing(&[Layer::Piano]).with(&[ControlId::Instrument]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct Synth {
    figure: Option<InstrumentFigure>,
}

impl PatchLesson for Synth {
    fn setup(&self) -> Setup {
        Setup {
            steps: STEPS,
            patches: vec![
                presets::harp(),
                presets::marimba(),
                presets::bell(),
                presets::pipe(),
                presets::drum(),
            ],
            voices: VOICES,
            has_piano: true,
            slow_hz: Some(0.7),
            ..Setup::sounding(
                "Four panels, each with its own copy of the instrument, a clock and a wave. Under them is the sum \
                 of the four waves, and a piano.",
                presets::harp(),
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let layout = Panels::under(stage, 0.22, layers, &[Layer::Mix]);
        let is_low = layout.scene.size.x > 3.5 * layout.scene.size.y;
        let panels = if is_low { layout.scene.grid(VOICES, 1) } else { layout.scene.grid(2, VOICES / 2) };
        self.figure.take_if(|figure| figure.name != model.patch.name);
        let figure = self.figure.get_or_insert_with(|| InstrumentFigure::of(model));
        for (voice, &panel) in panels.iter().enumerate() {
            let mut scene = panel.inset(8.0, (0.2 * panel.size.y).min(28.0), 8.0, 4.0);
            if layers.has(Layer::Wave) {
                let wave;
                (scene, wave) = scene.inset(0.0, 0.0, 0.0, -4.0).above(0.22 * panel.size.y);
                voice_panel::draw_wave(pen, wave.inset(0.0, -4.0, 0.0, 4.0), model, voice);
            }
            figure.draw(pen, scene, model, voice);
            if layers.has(Layer::Clock) {
                draw_clock(pen, panel, model, voice);
            }
        }
        if let Some(rect) = layout.of(Layer::Mix) {
            draw_mix(pen, rect, model);
        }
        let [first, second] = latest_two_pitches(model);
        let (lower, higher) = if first < second { (first, second) } else { (second, first) };
        let numbers = vec![("lower", lower), ("higher", higher), ("beats", higher - lower)];
        Picture { panels, numbers, announcement: Some(model.notes_in_words()), ..Picture::default() }
    }
}

/// The pitches of the two ringing voices that were struck last. One that is missing is not a number.
fn latest_two_pitches(model: &Model) -> [f32; 2] {
    // Each with the real time since it was struck.
    let mut latest = [(f32::MAX, f32::NAN); 2];
    for voice in model.snapshot.voices.iter().filter(|voice| voice.ringing) {
        let this = (voice.clock_seconds as f32 / voice.dilation, voice.pitch_hz);
        if this.0 < latest[0].0 {
            latest = [this, latest[0]];
        } else if this.0 < latest[1].0 {
            latest[1] = this;
        }
    }
    latest.map(|(_, hz)| hz)
}

fn draw_clock(pen: &Pen, panel: Rect, model: &Model, voice: usize) {
    let dial = panel.at(1.0, 0.0) + vec2(-17.0, 16.0);
    clock(pen, dial, 11.5, model, voice);
    if model.snapshot.voices[voice].ringing && panel.size.x > 120.0 {
        pen.text(&voice_panel::speed(model, voice), dial - vec2(17.0, 0.0), Align::Right, Ink::Quiet);
    }
}

fn draw_mix(pen: &Pen, rect: Rect, model: &Model) {
    let room = Scope::room(pen, rect, "Mix", Ink::Quiet);
    // A chord has no one period, so its lowest note is the one that stands still.
    let ringing = (0..VOICES).filter(|&voice| model.snapshot.voices[voice].ringing);
    let voice = ringing.min_by(|&a, &b| model.pitch_hz(a).total_cmp(&model.pitch_hz(b))).unwrap_or(0);
    let gain = (0.55 / model.tape.peak(Track::Left, 0.04).max(0.004)).sqrt();
    for (track, ink, label, from_right) in
        [(Track::Right, Ink::OtherWave, "right", 10.0), (Track::Left, Ink::Wave, "left", 48.0)]
    {
        Scope { voice, gain, ..Scope::of(track, ink) }.draw(pen, room, model);
        pen.text(label, rect.at(1.0, 0.0) + vec2(-from_right, 12.0), Align::Right, ink);
    }
}
