use glam::vec2;
use sproing_core::presets;

use super::instrument_figure::InstrumentFigure;
use super::voice_panel;
use crate::diagram::layers::{Scope, clock};
use crate::diagram::single_patch::{PatchLesson, Picture, Setup};
use crate::diagram::{Align, Ink, Model, Pen, Rect, Track};

const VOICES: usize = 4;

#[derive(Default)]
pub struct Synth {
    played: bool,
    figure: Option<InstrumentFigure>,
}

impl PatchLesson for Synth {
    fn setup(&self) -> Setup {
        Setup {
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

    fn draw(&mut self, pen: &Pen, stage: Rect, model: &Model) -> Picture {
        let (upper, strip) = stage.above(if stage.is_wide() { 60.0 } else { 44.0 });
        let panels = if stage.size.x > 840.0 { upper.grid(VOICES, 1) } else { upper.grid(2, VOICES / 2) };
        self.figure.take_if(|figure| figure.name != model.patch.name);
        let figure = self.figure.get_or_insert_with(|| InstrumentFigure::of(model));
        for (voice, &panel) in panels.iter().enumerate() {
            let (scene, wave) = panel.inset(8.0, 30.0, 8.0, 4.0).above(0.22 * panel.size.y);
            voice_panel::draw_wave(pen, wave, model, voice);
            figure.draw(pen, scene.inset(0.0, 0.0, 0.0, -6.0), model, voice);
            let dial = panel.at(1.0, 0.0) + vec2(-19.0, 18.0);
            clock(pen, dial, 11.5, model, voice);
            if model.snapshot.voices[voice].ringing {
                pen.text(&voice_panel::speed(model, voice), dial - vec2(17.0, 0.0), Align::Right, Ink::Quiet);
            }
        }
        self.draw_mix(pen, strip, model);
        Picture { panels, announcement: Some(voice_panel::notes_in_words(model)), ..Picture::default() }
    }
}

impl Synth {
    fn draw_mix(&mut self, pen: &Pen, rect: Rect, model: &Model) {
        let room = Scope::room(pen, rect, "Mix", Ink::Quiet);
        self.played |= model.snapshot.is_moving();
        if !self.played {
            pen.text("Play a few keys together", rect.at(0.5, 0.5), Align::Centre, Ink::Text);
            return;
        }
        // A chord has no one period, so its lowest note is the one that stands still.
        let ringing = (0..VOICES).filter(|&voice| model.snapshot.voices[voice].ringing);
        let voice = ringing.min_by(|&a, &b| model.pitch_hz(a).total_cmp(&model.pitch_hz(b))).unwrap_or(0);
        let gain = (0.55 / model.tape.peak(Track::Left, 0.04).max(0.004)).sqrt();
        for (track, ink, label, across) in
            [(Track::Right, Ink::OtherWave, "R", 24.0), (Track::Left, Ink::Wave, "L", 10.0)]
        {
            Scope { voice, gain, ..Scope::of(track, ink) }.draw(pen, room, model);
            pen.text(label, rect.corner + vec2(across, 32.0), Align::Left, ink);
        }
    }
}
