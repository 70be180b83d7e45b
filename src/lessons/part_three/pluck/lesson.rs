use glam::{Vec2, vec2};
use sproing_core::{Command, Patch};

use super::drawing::{self, HARMONICS};
use super::model::{KINDS, Plucked, lowest_harmonic, pull_and_weight};
use super::steps::{ControlId, STEPS};
use crate::diagram::{
    Control, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Model, Panels, Pen, Reading,
    Rect, Spec, Step, Unit,
};
use crate::format;
use crate::lessons::part_three::adapter::{InstrumentLesson, play_afresh, playable};
use crate::lessons::part_three::hearing::Note;
use crate::lessons::part_three::string::{Span, bead_near, strings_of, usual_swing};
use crate::lessons::part_three::woodwork::{MARGIN, Woodwork};

/// Places are counted in sixtieths of the length, which land on every simple fraction.
const PARTS: f32 = 60.0;
const PLACES: std::ops::RangeInclusive<usize> = 3..=57;
/// The friction at 100%, in seconds. It goes as the cube of the percentage.
const MOST_FRICTION: f64 = 5e-7;
/// By this age in seconds, a finger has stopped the harmonics that it touches.
const SETTLED_SECONDS: f32 = 0.15;
const WANTED_HARMONIC: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Plectrum,
    Finger,
}

#[derive(Default)]
pub struct PluckLesson {
    string: Plucked,
    span: Span,
    shows_finger: bool,
    /// Where the string was last picked, until that is dragged or tapped.
    picked: Option<f32>,
    /// The place and the height to which it is pulled.
    pull: Option<Vec2>,
    /// The bead that the engine has been told to hold.
    held: Option<u32>,
    harmonics_at_first: Vec<f32>,
}

fn snapped(place: f32) -> f32 {
    (place * PARTS).round().clamp(*PLACES.start() as f32, *PLACES.end() as f32) / PARTS
}

fn place_slider(label: &'static str, ink: Ink, place: f32) -> Control {
    let percent_at = |position| 100.0 * position / f64::from(PARTS);
    let slider = Control::quantity(label, ink, f64::from(100.0 * place), Unit::PERCENT, PLACES, &percent_at);
    let Some(parts) = (2..=6).find(|&parts| (place * parts as f32 - 1.0).abs() < 0.004) else {
        return slider;
    };
    slider.reading(Reading::new(format!("1/{parts}"), format!("1 in {parts} of the way")))
}

impl PluckLesson {
    fn hold(&mut self, pull: Vec2, context: &DiagramContext) {
        let Some(model) = context.model() else { return };
        let mass = bead_near(&model.patch, pull.x).mass as u32;
        match self.held.replace(mass) {
            None => context.send(Command::Silence),
            Some(other) if other != mass => context.send(Command::LetGo { mass: other }),
            Some(_) => {}
        }
        context.send(Command::Hold { mass, displacement: [0.0, pull.y * usual_swing(model), 0.0] });
    }
}

impl InstrumentLesson for PluckLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;
    const STEPS: &'static [Step<ControlId>] = STEPS;

    fn spec() -> Spec {
        Spec {
            readouts: vec![("Pull", Ink::Force), ("Pitch", Ink::Wave)],
            ..playable(
                "A long string with a plectrum and a finger on it. Bars show its first twelve harmonics.",
            )
        }
    }

    fn handles() -> Vec<(HandleId, Handle)> {
        vec![
            (HandleId::Plectrum, Handle::roving(HandleKind::Mass, "Plectrum").with_hint("Pull me")),
            (HandleId::Finger, Handle::roving(HandleKind::Anchor, "Fingertip").in_layers(&[Layer::Anchors])),
        ]
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let Plucked { kind, tension, place, friction, finger_place, is_touched } = self.string;
        let tension_at = |position: f64| 25.0 * (position / 6.0).exp2();
        let friction = 100.0 * (friction / MOST_FRICTION).cbrt();
        vec![
            (ControlId::Kind, Control::choice("String", &KINDS, kind)),
            (
                ControlId::Tension,
                Control::quantity("Tension", Ink::Force, 100.0 * tension, Unit::PERCENT, 0..=24, &tension_at),
            ),
            (ControlId::Place, place_slider("Pluck at", Ink::MalletText, place)),
            (ControlId::FingerPlace, place_slider("Finger at", Ink::OtherWave, finger_place)),
            (
                ControlId::Friction,
                Control::quantity("Friction", Ink::Loss, friction, Unit::PERCENT, 0..=20, &|position| {
                    5.0 * position
                }),
            ),
            (ControlId::Pluck, Control::button("Pluck", "strike")),
            (ControlId::Finger, Control::switch("Finger", "plus", is_touched)),
        ]
    }

    fn patch(&self) -> Patch {
        self.string.patch()
    }

    fn change(&mut self, control: ControlId, value: f64) {
        let (string, share) = (&mut self.string, value / 100.0);
        match control {
            ControlId::Kind => string.choose(value as usize),
            ControlId::Tension => string.tension = share,
            ControlId::Place => string.place = share as f32,
            ControlId::FingerPlace => string.finger_place = share as f32,
            ControlId::Friction => string.friction = MOST_FRICTION * share.powi(3),
            ControlId::Finger => string.is_touched = value > 0.0,
            ControlId::Pluck => {}
        }
    }

    fn sound(&mut self, _: ControlId, context: &DiagramContext) {
        self.harmonics_at_first.clear();
        let Some(pull) = self.pull.take() else { return play_afresh(context, 1.0) };
        // A new patch may have come since the last drag, and a new engine has nothing in hand.
        self.hold(pull, context);
        if let Some(mass) = self.held.take() {
            context.send(Command::LetGo { mass });
        }
    }

    fn gesture(&mut self, handle: HandleId, gesture: Gesture, context: &DiagramContext) -> Option<ControlId> {
        let (string, picked) = (&mut self.string, self.picked.take());
        match (handle, gesture) {
            (HandleId::Plectrum, Gesture::Drag(at)) => {
                let pull = self.span.under(at);
                let pull = vec2(snapped(pull.x), pull.y.clamp(-1.3, 1.3));
                self.pull = Some(pull);
                self.hold(pull, context);
                return None;
            }
            (HandleId::Plectrum, Gesture::Rove(by)) => {
                string.place = snapped(string.place + by as f32 / PARTS)
            }
            (HandleId::Plectrum, _) => {
                string.place = self.pull.map(|pull| pull.x).or(picked).unwrap_or(string.place)
            }
            (HandleId::Finger, Gesture::Drag(at)) => {
                string.finger_place = snapped(self.span.under(at).x);
                string.is_touched = true;
                return None;
            }
            (HandleId::Finger, Gesture::Rove(by)) => {
                string.finger_place = snapped(string.finger_place + by as f32 / PARTS)
            }
            (HandleId::Finger, Gesture::Tap) => string.is_touched = !string.is_touched,
            (HandleId::Finger, _) => {}
        }
        Some(ControlId::Pluck)
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        let finger = self.span.at(vec2(self.string.finger_place, 0.0)) + vec2(0.0, 22.0);
        if self.shows_finger && at.distance(finger) < 22.0 {
            return Some(HandleId::Finger);
        }
        self.picked = Some(snapped(self.span.under(at).x));
        self.span.is_near(at).then_some(HandleId::Plectrum)
    }

    fn vanish(&mut self) {
        self.pull = None;
        self.held = None;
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
        let panels = Panels::under(stage, 0.38, layers, &[Layer::Bars]);
        let woodwork =
            [None, Some(Woodwork::Harp), Some(Woodwork::Guitar), Some(Woodwork::Guitar)][self.string.kind];
        self.span = Span::across(panels.scene, if woodwork.is_some() { MARGIN } else { 0.05 });
        let span = self.span;
        match woodwork {
            Some(woodwork) => woodwork.draw(pen, span, panels.scene, 0.0),
            None => span.draw_posts(pen),
        }
        if layers.has(Layer::Bars) {
            drawing::fractions(pen, span);
        } else if layers.has(Layer::Forces) {
            drawing::tension(pen, span, self.string.tension as f32);
        }
        let shape = span.draw(pen, model, voice, &strings_of(&model.patch)[0], usual_swing(model));
        if layers.has(Layer::Marks) && model.is_ringing() && !model.is_blurred(voice) {
            span.ring_corners(pen, &shape, 2);
        }
        let tip = span.at(self.pull.unwrap_or(vec2(self.string.place, 0.0)));
        drawing::plectrum(pen, tip);
        let mut handles = vec![(HandleId::Plectrum, tip)];
        self.shows_finger = layers.has(Layer::Anchors);
        if self.shows_finger || self.string.is_touched {
            let on_string = span.at(vec2(self.string.finger_place, 0.0));
            handles.push((HandleId::Finger, drawing::finger(pen, on_string, self.string.is_touched)));
        }

        let note = Note::newest(model);
        let harmonics = note.map_or(vec![0.0; HARMONICS], |note| note.harmonics(HARMONICS));
        if note.is_some_and(|note| note.seconds < SETTLED_SECONDS / 2.0) {
            self.harmonics_at_first.clone_from(&harmonics);
        }
        if let Some(rect) = panels.of(Layer::Bars) {
            let wanted = layers.has(Layer::Target).then_some(WANTED_HARMONIC);
            drawing::harmonics(pen, rect, &harmonics, &self.harmonics_at_first, wanted);
        }

        let lowest =
            lowest_harmonic(&harmonics).filter(|_| note.is_some_and(|note| note.seconds > SETTLED_SECONDS));
        let hz = model.pitch_hz(voice) * lowest.unwrap_or(1) as f32;
        let [newtons, grams] = pull_and_weight(&model.patch);
        Drawn {
            handles,
            readouts: vec![format::amount(newtons, 0, "N"), format::hertz(hz)],
            numbers: vec![
                ("lowest", lowest.map_or(f32::NAN, |number| number as f32)),
                ("newtons", newtons as f32),
                ("grams", grams as f32),
                ("open", model.own_pitch_hz as f32),
            ],
            announcement: if lowest.is_some() { format::ringing_at(hz) } else { model.state_in_words(false) },
            ..Drawn::default()
        }
    }
}
