use glam::Vec2;
use sproing_core::{Command, presets};

use super::strings::{COUNT, Strings, note_of};
use super::tune::greensleeves;
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Pen, Piano, Rect, Spec, Step, Touch,
};

const VOICES: usize = 12;
/// Fingers on the strings have a channel of their own, so that they never take over one of the piano's keys.
const CHANNEL: u8 = 15;
/// The tune waits this long for sound to come on.
const PATIENCE_SECONDS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Play,
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Finger,
}

#[derive(Clone, Copy, PartialEq)]
enum Tune {
    Silent,
    WaitingForSound {
        seconds_left: f64,
    },
    /// The engine has been told, but has not yet reported it.
    Starting,
    Playing,
}

pub struct Harp {
    strings: Strings,
    /// The string that the handle is on.
    string: usize,
    /// Where among the strings a finger was last, while it is down.
    finger: Option<f32>,
    /// Where it came down, until it moves.
    landing: Option<f32>,
    tune: Tune,
}

impl Default for Harp {
    fn default() -> Self {
        Self { strings: Strings::default(), string: 10, finger: None, landing: None, tune: Tune::Silent }
    }
}

impl Harp {
    fn pluck(&mut self, string: usize, velocity: f32, context: &DiagramContext) {
        self.string = string;
        context.send(Command::NoteOn { channel: CHANNEL, note: note_of(string), velocity });
    }

    /// Plucks each string that the finger has passed, in the order in which it passed them.
    fn strum(&mut self, to: f32, context: &DiagramContext) {
        let start = self.landing.take().unwrap_or(self.string as f32 - 0.01 * (to - self.string as f32));
        let from = self.finger.replace(to).unwrap_or(start);
        let mut passed: Vec<usize> =
            (0..COUNT).filter(|&it| (from < it as f32) != (to < it as f32)).collect();
        if to < from {
            passed.reverse();
        }
        for string in passed {
            self.pluck(string, 0.6, context);
        }
    }

    fn follow_tune(&mut self, context: &DiagramContext, seconds: f64) {
        let is_reported = context.model().is_some_and(|model| model.snapshot.score_seconds.is_some());
        self.tune = match self.tune {
            Tune::WaitingForSound { .. } if context.perform(&greensleeves()) => Tune::Starting,
            Tune::WaitingForSound { seconds_left } if seconds_left > 0.0 => {
                Tune::WaitingForSound { seconds_left: seconds_left - seconds }
            }
            Tune::Starting | Tune::Playing if is_reported => Tune::Playing,
            Tune::Starting => Tune::Starting,
            _ => Tune::Silent,
        };
    }
}

impl Diagram for Harp {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            slow_hz: Some(0.7),
            touch: Touch::DragsSideways,
            voices: VOICES,
            piano: Some(Piano { senses_pressure: false, follows_reset: true, range: crate::input::ALL_KEYS }),
            ..Spec::new(
                "A wooden harp of twenty-two strings, which swing as they ring. Under it is a piano that plays them too.",
            )
        }
    }

    fn steps(&self) -> &'static [Step<ControlId>] {
        &[Step::EVERYTHING]
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        vec![match self.tune {
            Tune::Silent => (ControlId::Play, Control::button("Play a tune", "tune")),
            _ => (ControlId::Stop, Control::button("Stop", "stop")),
        }]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        vec![(HandleId::Finger, Handle::roving(HandleKind::Mallet, "Strings").with_hint("Strum me"))]
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn start(&mut self, context: &mut DiagramContext) {
        context.load(presets::harp());
    }

    fn vanish(&mut self, _: &mut DiagramContext) {
        self.tune = Tune::Silent;
    }

    fn set(&mut self, control: ControlId, _: usize, context: &mut DiagramContext) {
        match control {
            ControlId::Play => self.tune = Tune::WaitingForSound { seconds_left: PATIENCE_SECONDS },
            ControlId::Stop => {
                self.tune = Tune::Silent;
                context.stop();
            }
        }
    }

    fn gesture(&mut self, _: HandleId, gesture: Gesture, context: &mut DiagramContext) {
        match gesture {
            Gesture::Drag(at) => self.strum(self.strings.place_of(at), context),
            Gesture::Tap => self.pluck(self.string, 0.75, context),
            Gesture::Rove(by) => self.string = self.string.saturating_add_signed(by).min(COUNT - 1),
            _ => {}
        }
        if !matches!(gesture, Gesture::Drag(_)) {
            self.finger = None;
            self.landing = None;
        }
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        let place = self.strings.place_of(at);
        self.landing = Some(place);
        self.string = (place.round() as usize).min(COUNT - 1);
        Some(HandleId::Finger)
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<HandleId> {
        let Some(model) = context.model() else { return Drawn::default() };
        self.follow_tune(context, seconds);
        self.strings.draw(pen, stage, model);
        let [_, foot] = self.strings.ends(self.string);
        Drawn {
            handles: vec![(HandleId::Finger, foot)],
            announcement: if self.tune == Tune::Silent {
                model.notes_in_words()
            } else {
                "Playing Greensleeves".into()
            },
            is_moving: self.tune != Tune::Silent,
            ..Drawn::default()
        }
    }
}
