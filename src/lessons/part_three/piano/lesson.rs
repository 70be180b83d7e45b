use glam::{Vec2, vec2};
use sproing_core::{Command, Patch};

use super::drawing::{self, TRACE_SECONDS};
use super::model::{LAST_PIN, NEIGHBOURS, Piano, exponent};
use super::steps::{ControlId, STEPS};
use crate::diagram::layers::level_plot;
use crate::diagram::{
    Control, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Model, Panels, Pen, Reading,
    Rect, Spec, Step, Unit, when,
};
use crate::format;
use crate::lessons::part_three::adapter::{CHANNEL, InstrumentLesson, MIDDLE_C, play_afresh, playable};
use crate::lessons::part_three::hearing::Note;
use crate::lessons::part_three::spectrum::{Spectrum, mark_multiples};

/// The spectrum reaches this many times the note.
const MOST_MULTIPLE: f32 = 16.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Hammer,
}

pub struct PianoLesson {
    piano: Piano,
    /// In percent.
    blow: f64,
    is_pedal_down: bool,
    /// The keys that have been let up while the pedal was down, as the commands that will end them.
    sustained: Vec<Command>,
    /// The key that was struck last.
    struck: u8,
    hammer: Vec2,
    spectrum: Spectrum,
    trace: Vec<Vec2>,
}

impl Default for PianoLesson {
    fn default() -> Self {
        Self {
            piano: Piano::default(),
            blow: 60.0,
            is_pedal_down: false,
            sustained: Vec::new(),
            struck: MIDDLE_C,
            hammer: Vec2::ZERO,
            spectrum: Spectrum::default(),
            trace: Vec::new(),
        }
    }
}

impl PianoLesson {
    /// Lifts the neighbours' dampers without striking them, or lets all dampers fall.
    fn work_pedal(&mut self, context: &DiagramContext) {
        for note in NEIGHBOURS {
            let channel = CHANNEL;
            context.send(if self.is_pedal_down {
                Command::NoteOn { channel, note, velocity: 0.0 }
            } else {
                Command::NoteOff { channel, note }
            });
        }
        if !self.is_pedal_down {
            self.sustained.drain(..).for_each(|command| context.send(command));
        }
    }

    /// The voice of the key that was struck last. Under the pedal the newest may be a neighbour's.
    fn struck_voice(&self, model: &Model) -> usize {
        let voices = &model.snapshot.voices;
        let on_key = (0..voices.len()).filter(|&voice| voices[voice].note == Some(self.struck));
        on_key.max_by(|&a, &b| voices[a].energy.total_cmp(&voices[b].energy)).unwrap_or(voices.len() - 1)
    }

    fn follow_loudness(&mut self, note: Option<Note>) {
        let Some(note) = note.filter(|note| note.seconds < TRACE_SECONDS) else { return };
        self.trace.retain(|level| level.x < note.seconds);
        self.trace.push(vec2(note.seconds, note.harmonics(1)[0]));
    }
}

impl InstrumentLesson for PianoLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;
    const STEPS: &'static [Step<ControlId>] = STEPS;

    fn spec() -> Spec {
        Spec {
            readouts: vec![("Brightness", Ink::Wave)],
            voices: 8,
            ..playable(
                "A felt hammer under one or two piano strings, beside three shorter strings with dampers. Graphs show the spectrum and the loudness.",
            )
        }
    }

    fn handles() -> Vec<(HandleId, Handle)> {
        vec![(HandleId::Hammer, Handle::roving(HandleKind::Mallet, "Hammer"))]
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let Piano { has_felt, is_stiff, has_second_string, pin } = self.piano;
        let notches = Reading::count(format::number(pin, 0), format!("Notch {}", format::number(pin, 0)));
        vec![
            (
                ControlId::Blow,
                Control::quantity("Blow", Ink::MalletText, self.blow, Unit::PERCENT, 2..=10, &|position| {
                    10.0 * position
                }),
            ),
            (ControlId::Pin, Control::slider("Tuning pin", Ink::Spring, pin as usize, 0..=LAST_PIN, notches)),
            (ControlId::Strike, Control::button("Strike", "strike")),
            (ControlId::Damp, Control::button("Damp", "close")),
            (ControlId::Felt, Control::switch("Felt", "plus", has_felt)),
            (ControlId::Stiff, Control::switch("Stiff wire", "plus", is_stiff)),
            (ControlId::Second, Control::switch("Two strings", "plus", has_second_string)),
            (ControlId::Pedal, Control::switch("Pedal", "plus", self.is_pedal_down)),
        ]
    }

    fn patch(&self) -> Patch {
        self.piano.patch()
    }

    fn change(&mut self, control: ControlId, value: f64) {
        match control {
            ControlId::Blow => self.blow = value,
            ControlId::Pin => self.piano.pin = value.round(),
            ControlId::Felt => self.piano.has_felt = value > 0.0,
            ControlId::Stiff => self.piano.is_stiff = value > 0.0,
            ControlId::Second => self.piano.has_second_string = value > 0.0,
            ControlId::Pedal => self.is_pedal_down = value > 0.0,
            ControlId::Strike | ControlId::Damp => {}
        }
    }

    fn sound(&mut self, control: ControlId, context: &DiagramContext) {
        match control {
            ControlId::Pedal => self.work_pedal(context),
            ControlId::Damp => {
                context.send(Command::NoteOff { channel: CHANNEL, note: MIDDLE_C });
                self.sustained.drain(..).for_each(|command| context.send(command));
            }
            _ => {
                self.struck = MIDDLE_C;
                self.trace.clear();
                play_afresh(context, self.blow as f32 / 100.0);
                self.work_pedal(context);
            }
        }
    }

    fn gesture(&mut self, _: HandleId, gesture: Gesture, _: &DiagramContext) -> Option<ControlId> {
        matches!(gesture, Gesture::Tap | Gesture::Release).then_some(ControlId::Strike)
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        (at.distance(self.hammer) < 40.0).then_some(HandleId::Hammer)
    }

    fn play(&mut self, command: Command, context: &DiagramContext) {
        match command {
            Command::NoteOff { channel, note } if self.is_pedal_down => {
                self.sustained.push(command);
                context.send(Command::Sustain { channel, note });
            }
            Command::NoteOn { channel, note, .. } => {
                self.struck = note;
                self.trace.clear();
                self.sustained.retain(|&other| other != Command::NoteOff { channel, note });
                self.work_pedal(context);
                context.send(command);
            }
            _ => context.send(command),
        }
    }

    fn draw(
        &mut self,
        pen: &Pen,
        stage: Rect,
        model: &Model,
        context: &DiagramContext,
        _: f64,
    ) -> Drawn<HandleId> {
        // With everything on, the felt's graph makes way for the loudness.
        let layers = context.layers();
        let layers = if layers.has(Layer::Energy) { layers.without(Layer::Graph) } else { layers };
        let is_roomy = stage.size.y > 300.0 || !layers.has(Layer::Energy);
        let layers = if is_roomy { layers } else { layers.without(Layer::Spectrum) };
        let panels = Panels::under(
            stage,
            if layers.has(Layer::Mesh) { 0.36 } else { 0.55 },
            layers,
            &[Layer::Spectrum, Layer::Graph, Layer::Energy],
        );
        let voice = self.struck_voice(model);
        let shows_neighbours = layers.has(Layer::Mesh) && panels.scene.size.y > 80.0;
        self.hammer =
            drawing::strings(pen, panels.scene, model, voice, shows_neighbours.then_some(self.is_pedal_down));

        self.spectrum.listen(model);
        self.follow_loudness(Note::of(model, voice));
        let hz = model.pitch_hz(voice);
        if let Some(rect) = panels.of(Layer::Spectrum) {
            let plot = level_plot(pen, rect, [0.0, MOST_MULTIPLE], -10.0);
            mark_multiples(pen, &plot, 1.0);
            self.spectrum.draw(pen, &plot, &|other| other / hz);
        }
        if let Some(rect) = panels.of(Layer::Graph) {
            drawing::felt(pen, rect, exponent(&model.patch), self.blow as f32 / 100.0);
        }
        if let Some(rect) = panels.of(Layer::Energy) {
            drawing::loudness(pen, rect, &self.trace);
        }

        let cents = self.piano.cents_apart().abs() as f32;
        let beats = hz * ((cents / 1200.0).exp2() - 1.0);
        Drawn {
            handles: vec![(HandleId::Hammer, self.hammer)],
            readouts: vec![self.spectrum.brightness_hz().map_or("–".into(), format::hertz)],
            numbers: vec![
                ("heard", when(self.piano.has_second_string && model.snapshot.voices[voice].ringing, beats)),
                ("beats", beats),
                ("cents", cents),
                ("pitch", hz),
            ],
            announcement: model.notes_in_words(),
            ..Drawn::default()
        }
    }
}
